// Lays out a module's __device__ and __constant__ variables in one buffer, its segment, because
// OpenCL 1.2 has no global variables that a kernel can write. The read-only ones come first.
//
// Needs optimised kernels, so that only the variables in use are placed. Leaves each with a
// Placement, and the image with the segment's first contents and the pointers among them.
//
// A module that is split into batches (batches.c) has its variables placed and pinned first. A
// batch then places only those that it has made itself, after all the others.
#include "ir2cl/pointers/passes.h"

#include <string.h>

enum { LEAST_GAP = 64 }; // of zeros that ends a run of data

typedef struct {
    Translation *translation;
    Value variable;
    unsigned char *bytes; // of this variable
    VECTOR(ImageData) data;
    VECTOR(ImageRelocation) relocations;
} DataWriter;

static _Noreturn void refuse(const DataWriter *writer) {
    die("cocl can't translate the initialiser of '%s'", demangle(name_of(writer->variable)));
}

static void write_bits(DataWriter *writer, Value bits, uint64_t at) {
    uint64_t size = store_size_of(LLVMTypeOf(bits));
    if (size > 8) {
        unsigned width = LLVMGetIntTypeWidth(LLVMTypeOf(bits));
        Builder folder = LLVMCreateBuilder();
        Value rest = LLVMBuildLShr(folder, bits, LLVMConstInt(LLVMTypeOf(bits), 64, false), "");
        write_bits(writer, LLVMConstTrunc(rest, LLVMIntType(width - 64)), at + 8);
        LLVMDisposeBuilder(folder);
        bits = LLVMConstTrunc(bits, I64);
        size = 8;
    }
    uint64_t number = LLVMConstIntGetZExtValue(bits);
    for (uint64_t i = 0; i < size; i++) writer->bytes[at + i] = (unsigned char)(number >> 8 * i);
}

static void write_address(DataWriter *writer, Value address, uint64_t at) {
    uint64_t addend = 0;
    for (;; address = operand(address, 0)) {
        address = strip_offsets(address, &addend);
        LLVMOpcode opcode = opcode_of(address);
        if (opcode == LLVMAdd && LLVMIsAConstantInt(operand(address, 1)))
            addend += LLVMConstIntGetZExtValue(operand(address, 1));
        else if (opcode != LLVMPtrToInt && opcode != LLVMIntToPtr)
            break;
    }
    if (LLVMIsAConstantInt(address) || LLVMIsNull(address)) {
        if (!LLVMIsNull(address)) addend += LLVMConstIntGetZExtValue(address);
        write_bits(writer, int64(addend), at);
        return;
    }
    const Placement *target = map_get(&writer->translation->variables, address);
    const Placement *own = map_get(&writer->translation->variables, writer->variable);
    if (!target) refuse(writer);
    if (target->source == SOURCE_SEGMENT) addend += target->offset;
    PUSH(writer->relocations,
         (ImageRelocation){own->offset + at, target->source, target->index, (int64_t)addend});
}

static void write_constant(DataWriter *writer, Value constant, uint64_t at) {
    if (LLVMIsNull(constant) || LLVMIsUndef(constant)) return;
    Type type = LLVMTypeOf(constant);
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind == LLVMStructTypeKind) {
        for (unsigned i = 0; i < LLVMCountStructElementTypes(type); i++)
            write_constant(writer, LLVMGetAggregateElement(constant, i),
                           at + LLVMOffsetOfElement(data_layout(), type, i));
    } else if (kind == LLVMArrayTypeKind || kind == LLVMVectorTypeKind) {
        uint64_t count =
            kind == LLVMArrayTypeKind ? LLVMGetArrayLength2(type) : LLVMGetVectorSize(type);
        for (unsigned i = 0; i < count; i++)
            write_constant(writer, LLVMGetAggregateElement(constant, i),
                           at + i * size_of(LLVMGetElementType(type)));
    } else if (LLVMIsAConstantInt(constant) || LLVMIsAConstantFP(constant)) {
        Type bits = LLVMIntType((unsigned)LLVMSizeOfTypeInBits(data_layout(), type));
        write_bits(writer, LLVMConstBitCast(constant, bits), at);
    } else if (size_of(type) == 8) {
        write_address(writer, constant, at);
    } else {
        refuse(writer);
    }
}

static void write_variable(DataWriter *writer, Value variable, uint64_t offset) {
    Value contents = LLVMGetInitializer(variable);
    if (LLVMIsNull(contents) || LLVMIsUndef(contents)) return;
    uint64_t size = size_of(LLVMTypeOf(contents));
    writer->variable = variable;
    writer->bytes = NEW(unsigned char, size);
    write_constant(writer, contents, 0);
    for (uint64_t start = 0; start < size; start++) {
        if (!writer->bytes[start]) continue;
        uint64_t end = start + 1;
        for (uint64_t i = end; i < size && i < end + LEAST_GAP; i++)
            if (writer->bytes[i]) end = i + 1;
        if (end < size) end++; // A string keeps its NUL.
        PUSH(writer->data, (ImageData){offset + start, end - start, writer->bytes + start});
        start = end - 1;
    }
}

static bool is_read_only(Value variable) {
    return LLVMIsGlobalConstant(variable) || space_of(variable) == SPACE_CONSTANT;
}

// Programs cast arrays to wider types, and nvcc happens to align them well enough.
static unsigned alignment_of(Value variable) {
    return (unsigned)larger(LLVMGetAlignment(variable), 16);
}

typedef VECTOR(ImageVariable) ImageVariables;

static void place(Translation *translation, Value variable, ImageVariables *listed) {
    Image *image = translation->image;
    Type type = LLVMGlobalGetValueType(variable);
    const char *name = format("%s", name_of(variable));
    Placement *placement = NEW(Placement, 1);
    *placement = (Placement){.source = SOURCE_SEGMENT,
                             .offset = round_up(image->segment_bytes, alignment_of(variable)),
                             .is_read_only = is_read_only(variable)};
    image->segment_bytes = placement->offset + (size_of(type) ? size_of(type) : 1);
    map_put(&translation->variables, variable, placement);
    if (LLVMGetLinkage(variable) != LLVMExternalLinkage) return;

    uint32_t flags = space_of(variable) == SPACE_CONSTANT ? VARIABLE_CONSTANT : 0;
    if (map_get_text(&translation->managed, name)) {
        flags |= VARIABLE_MANAGED;
        placement->source = SOURCE_VARIABLE;
        placement->index = (uint32_t)listed->count;
    }
    PUSH(*listed, (ImageVariable){name, placement->offset, size_of(type), flags});
}

static Values variables_of(LLVMModuleRef module) {
    Values globals = globals_of(module), variables = {0};
    EACH(global, globals) {
        if (!LLVMIsDeclaration(global) && space_of(global) != SPACE_SHARED &&
            !starts_with(name_of(global), "llvm."))
            PUSH(variables, global);
    }
    return variables;
}

// This linkage tells the optimiser that other code may use the variable, yet lets a batch drop it.
void pin_variables(Translation *translation) {
    Values variables = variables_of(translation->module);
    EACH(variable, variables) {
        if (!*name_of(variable)) set_name(variable, "variable");
        LLVMSetLinkage(variable, LLVMLinkOnceODRLinkage);
        LLVMSetAlignment(variable, alignment_of(variable));
        map_put_text(&translation->pinned, format("%s", name_of(variable)),
                     map_get(&translation->variables, variable));
    }
}

void place_variables(Translation *translation) {
    Values all = variables_of(translation->module), variables = {0};
    translation->variables = (Map){0};
    EACH(variable, all) {
        if (LLVMGetLinkage(variable) == LLVMLinkOnceODRLinkage)
            map_put(&translation->variables, variable,
                    map_get_text(&translation->pinned, name_of(variable)));
        else
            PUSH(variables, variable);
    }
    Image *image = translation->image;
    ImageVariables listed = {0};
    bool is_first = !image->segment_bytes;
    EACH(variable, variables)
        if (is_read_only(variable)) place(translation, variable, &listed);
    if (is_first) translation->read_only_bytes = image->segment_bytes;
    EACH(variable, variables)
        if (!is_read_only(variable)) place(translation, variable, &listed);

    DataWriter writer = {.translation = translation};
    for (int read_only = 1; read_only >= 0; read_only--) {
        EACH(variable, variables) {
            const Placement *placement = map_get(&translation->variables, variable);
            if (placement->is_read_only == read_only)
                write_variable(&writer, variable, placement->offset);
        }
    }
    EXTEND(image->variables, image->variable_count, listed.items, listed.count);
    EXTEND(image->data, image->data_count, writer.data.items, writer.data.count);
    EXTEND(image->relocations, image->relocation_count, writer.relocations.items,
           writer.relocations.count);
}
