// Turns CUDA's pointers, which are numbers that may lead to any memory, into OpenCL's, which have
// one address space and come from an argument or a variable. Shared variables are laid out in one
// array for the block, the arena. Local variables whose addresses escape go in one for the thread,
// the frame.
//
// A CUDA pointer has up to three faces, each built only if something needs it. Its number is what
// the host sees, or for shared and local memory a tag and an offset. Its real pointer is the OpenCL
// one, to its one space or else to global memory. Its tag says which space it leads to, and a
// pointer with several is followed by branching on that.
//
// Needs bound parameters and exposed integers. Leaves only global, shared or private (address space
// 0) pointers, each derived from an argument, the arena, the frame or a variable.
#include "ir2cl/analysis/sync.h"
#include "ir2cl/ir/primitives.h"
#include "ir2cl/pointers/list_strides.h"
#include "ir2cl/pointers/origins.h"
#include "ir2cl/pointers/passes.h"

enum { FRAME_ALIGNMENT = 16, SHARED_ALIGNMENT = 16 };

typedef enum { NUMBER, REAL, TAG, FACE_COUNT } Face;

typedef struct {
    Value old, new;
    Face face;
} Remade;

typedef struct {
    Origins origins;
    Kernel *kernel;
    Map faces[FACE_COUNT];
    Map offsets; // variable in the arena or the frame -> its offset, plus 1
    Values framed;
    VECTOR(Remade) open_phis;
    VECTOR(Remade) replaced; // last of all, because a face may be one of the old values
} Lowering;

static unsigned llvm_space(unsigned spaces) {
    return spaces == IN_SHARED ? SPACE_SHARED : spaces == IN_PRIVATE ? SPACE_GENERIC : SPACE_GLOBAL;
}

static unsigned real_space(unsigned spaces) {
    return is_mixed((Origin){.spaces = spaces}) ? IN_GLOBAL : spaces;
}

static Value tag_of(unsigned space) {
    return int64((space == IN_SHARED ? SHARED_TAG : space == IN_PRIVATE ? PRIVATE_TAG : 0) >> 56);
}

static Value build_base(Value function, unsigned space) {
    return build_primitive(at_entry(function),
                           space == IN_SHARED ? PRIMITIVE_ARENA : PRIMITIVE_FRAME,
                           pointer_type(llvm_space(space)), NO_ARGUMENTS);
}

static Value offset_by(Value pointer, uint64_t bytes) {
    return bytes ? build_offset(after(pointer), pointer, int64(bytes)) : pointer;
}

// The real pointer for a number that is known to lead to this space. It is built after `place`.
static Value locate(Lowering *lowering, Value number, unsigned space, Value place) {
    Value function = lowering->kernel->function;
    if (space == IN_GLOBAL) {
        Value context = build_context(lowering->kernel, function);
        return build_primitive(before(place), PRIMITIVE_LOOK_UP, pointer_type(SPACE_GLOBAL),
                               ARGUMENTS(context, number));
    }
    lowering->kernel->has_shared |= space == IN_SHARED;
    Value base = build_base(function, space);
    Builder builder = before(place);
    Value offset = LLVMBuildIntCast2(builder, number, I32, true, "");
    return build_offset(builder, base, LLVMBuildSExt(builder, offset, I64, ""));
}

static uint64_t reserve(const Kernel *kernel, uint32_t *size, uint32_t *most_alignment,
                        uint64_t bytes, unsigned alignment) {
    uint64_t offset = round_up(*size, alignment);
    if (offset + bytes > INT32_MAX)
        fail_at(LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(kernel->function)),
                "a kernel's variables can take at most 2 GiB");
    *size = (uint32_t)(offset + bytes);
    if (alignment > *most_alignment) *most_alignment = alignment;
    return offset;
}

static uint64_t frame_offset(Lowering *lowering, Value alloca) {
    if (!map_get_number(&lowering->offsets, alloca)) {
        Kernel *kernel = lowering->kernel;
        uint64_t offset = reserve(kernel, &kernel->info->frame_bytes, &kernel->frame_alignment,
                                  alloca_bytes(alloca), LLVMGetAlignment(alloca));
        map_put_number(&lowering->offsets, alloca, offset + 1);
        PUSH(lowering->framed, alloca);
    }
    return map_get_number(&lowering->offsets, alloca) - 1;
}

// Programs read shared arrays as wider types than they declare, so every array is well aligned.
static void place_in_arena(Lowering *lowering, Value variable) {
    Kernel *kernel = lowering->kernel;
    Type type = LLVMGlobalGetValueType(variable);
    uint64_t size = LLVMIsDeclaration(variable) ? 0 : size_of(type);
    unsigned alignment = LLVMGetAlignment(variable);
    if (!alignment) alignment = LLVMABIAlignmentOfType(data_layout(), type);
    if (alignment < SHARED_ALIGNMENT && size % SHARED_ALIGNMENT == 0) alignment = SHARED_ALIGNMENT;
    uint64_t offset =
        reserve(kernel, &kernel->info->shared_bytes, &kernel->shared_alignment, size, alignment);
    map_put_number(&lowering->offsets, variable, offset + 1);
    kernel->has_shared = true;
}

static void lay_out_arena(Lowering *lowering, Values instructions) {
    Values dynamic = {0};
    EACH(instruction, instructions) {
        for (unsigned i = 0; i < operand_count(instruction); i++) {
            Value variable = operand(instruction, i);
            if (!LLVMIsAGlobalVariable(variable) || space_of(variable) != SPACE_SHARED) continue;
            if (LLVMIsDeclaration(variable))
                PUSH(dynamic, variable);
            else if (!map_get_number(&lowering->offsets, variable))
                place_in_arena(lowering, variable);
        }
    }
    // Every extern array starts at the same place, which suits the most aligned.
    ImageKernel *info = lowering->kernel->info;
    EACH(variable, dynamic) place_in_arena(lowering, variable);
    EACH(variable, dynamic) map_put_number(&lowering->offsets, variable, info->shared_bytes + 1);
    if (dynamic.count) info->flags |= KERNEL_DYNAMIC_SHARED;
}

// The stack has no size until the kernel is built, so it goes after everything else.
static void lay_out_stack(Lowering *lowering, Values instructions) {
    Kernel *kernel = lowering->kernel;
    EACH(call, instructions) {
        if (!is_call_to(call, "__cocl_stack")) continue;
        kernel->info->flags |= KERNEL_USES_STACK;
        EACH(alloca, instructions)
            if (LLVMIsAAllocaInst(alloca)) frame_offset(lowering, alloca);
        uint64_t offset = reserve(kernel, &kernel->info->frame_bytes, &kernel->frame_alignment, 0,
                                  FRAME_ALIGNMENT);
        map_put_number(&lowering->offsets, call, offset + 1);
    }
}

static Value build_parameter_block(Kernel *kernel) {
    Argument argument = {.abi = {.kind = ARGUMENT_PARAMETERS}, .is_restrict = true};
    if (!kernel->indexed_by_value)
        return build_argument(kernel->function, find_argument(kernel, argument),
                              pointer_type(SPACE_GLOBAL));
    argument = (Argument){.abi = {.kind = ARGUMENT_VALUE,
                                  .index = kernel->indexed_begin,
                                  .size = kernel->indexed_end - kernel->indexed_begin},
                          .type = pointer_type(SPACE_GENERIC)};
    Value part = build_argument(kernel->function, find_argument(kernel, argument), argument.type);
    return offset_by(part, -(uint64_t)kernel->indexed_begin);
}

static Value build_root(Lowering *lowering, Value root, Face face, unsigned space) {
    Kernel *kernel = lowering->kernel;
    PointerArgument argument;
    uint64_t offset = 0;
    if (find_pointer_argument(&lowering->origins, root, &argument, &offset)) {
        if (face == REAL) return offset_by(build_buffer_pointer(kernel, argument), offset);
        Value address = build_buffer_address(kernel, argument);
        return offset ? LLVMBuildAdd(after(address), address, int64(offset), "") : address;
    }
    if (LLVMIsAAllocaInst(root))
        return face == REAL ? root : int64(PRIVATE_TAG + frame_offset(lowering, root));
    if (map_get_number(&lowering->offsets, root)) {
        offset = map_get_number(&lowering->offsets, root) - 1;
        if (face == REAL) return offset_by(build_base(kernel->function, space), offset);
        return int64((space == IN_SHARED ? SHARED_TAG : PRIVATE_TAG) + offset);
    }
    if (is_call_to(root, "__cocl_shared_pointer")) {
        if (face == REAL) return locate(lowering, operand(root, 0), IN_SHARED, root);
        Value low = LLVMBuildZExt(before(root), operand(root, 0), I64, "");
        return LLVMBuildAdd(before(root), low, int64(SHARED_TAG), "");
    }
    if (face == REAL && is_call_to(root, "__cocl_context"))
        return build_context(kernel, kernel->function);
    if (face == REAL && is_call_to(root, "__cocl_parameters")) return build_parameter_block(kernel);
    if (!LLVMIsAInstruction(root)) die("cocl can't translate %s", LLVMPrintValueToString(root));
    fail_at(root, "cocl can't translate this use of the pointer from '%s'",
            demangle(callee_name(root)));
}

// Each index is a step of its own, which leaves the constant last, where it can join an access.
static Value build_steps(Value gep, Value from, Face face, unsigned space) {
    Steps steps = steps_of(gep);
    bool is_in_bounds = LLVMIsInBounds(gep);
    Builder builder = before(gep);
    if (steps.bytes) PUSH(steps.varying, (Step){int64(steps.bytes), 1});
    EACH(step, steps.varying) {
        // A GPU's shared addresses have 32 bits, so there an unsigned index can step backwards.
        bool wraps = space == IN_SHARED && opcode_of(step.index) == LLVMZExt &&
                     LLVMTypeOf(operand(step.index, 0)) == I32;
        Value bytes =
            LLVMBuildIntCast2(builder, wraps ? operand(step.index, 0) : step.index, I64, true, "");
        if (step.scale != 1)
            bytes = is_in_bounds ? LLVMBuildNSWMul(builder, bytes, int64(step.scale), "")
                                 : LLVMBuildMul(builder, bytes, int64(step.scale), "");
        from = face == REAL ? build_offset(builder, from, bytes)
                            : LLVMBuildAdd(builder, from, bytes, "");
    }
    return from;
}

static Value face_of(Lowering *lowering, Value pointer, Face face, unsigned space, Value place);

// One of the pointers that a select or phi chooses from. It may be null and never followed.
static Value choice_of(Lowering *lowering, Value pointer, Face face, unsigned space, Value place) {
    unsigned own = origin_of(&lowering->origins, pointer).spaces;
    if (face == REAL && !(own & space)) return LLVMConstNull(pointer_type(llvm_space(space)));
    if (face == TAG && real_space(own) == own) return tag_of(own);
    return face_of(lowering, pointer, face, face == REAL ? space : own, place);
}

static bool is_only_passed_to(Value pointer, Value phi) {
    for (LLVMUseRef use = LLVMGetFirstUse(pointer); use; use = LLVMGetNextUse(use))
        if (LLVMGetUser(use) != phi && !LLVMIsAICmpInst(LLVMGetUser(use))) return false;
    return true;
}

// As in `for (p = head; p; p = p->next)`, where one look-up after the phi serves for two before it.
static bool joins_found_pointers(Value phi) {
    if (!LLVMIsAPHINode(phi)) return false;
    for (unsigned i = 0; i < operand_count(phi); i++) {
        Value from = operand(phi, i);
        if (!LLVMIsAInstruction(from) || !is_found(from) || !is_only_passed_to(from, phi))
            return false;
    }
    return true;
}

static Value build_face(Lowering *lowering, Value pointer, Face face, unsigned space) {
    Type type = face == REAL ? pointer_type(llvm_space(space)) : I64;
    if (is_found(pointer) && face == REAL)
        return locate(lowering, face_of(lowering, pointer, NUMBER, space, pointer), space, pointer);
    if (face == REAL && space == IN_GLOBAL && joins_found_pointers(pointer)) {
        Value place = pointer;
        while (LLVMIsAPHINode(place)) place = LLVMGetNextInstruction(place);
        return locate(lowering, face_of(lowering, pointer, NUMBER, space, place), space, place);
    }
    switch (opcode_of(pointer)) {
    case LLVMIntToPtr:
        return LLVMBuildIntCast2(before(pointer), operand(pointer, 0), I64, false, "");
    case LLVMAddrSpaceCast:
    case LLVMBitCast:
    case LLVMFreeze: return face_of(lowering, operand(pointer, 0), face, space, pointer);
    case LLVMGetElementPtr: {
        Value from = face_of(lowering, operand(pointer, 0), face, space, pointer);
        return face == TAG ? from : build_steps(pointer, from, face, space);
    }
    case LLVMSelect: {
        Value yes = choice_of(lowering, operand(pointer, 1), face, space, pointer);
        Value no = choice_of(lowering, operand(pointer, 2), face, space, pointer);
        return LLVMBuildSelect(before(pointer), operand(pointer, 0), yes, no, "");
    }
    case LLVMPHI: {
        Value phi = LLVMBuildPhi(before(pointer), type, "");
        PUSH(lowering->open_phis, (Remade){pointer, phi, face});
        return phi;
    }
    default: return build_root(lowering, pointer, face, space);
    }
}

// `place` is the instruction that needs it.
static Value face_of(Lowering *lowering, Value pointer, Face face, unsigned space, Value place) {
    if (LLVMIsAConstantExpr(pointer) && is_found(pointer)) {
        Value number = LLVMBuildIntCast2(before(place), operand(pointer, 0), I64, false, "");
        return face == REAL ? locate(lowering, number, space, place) : number;
    }
    // A pointer that leads nowhere is null, or undefined.
    if (!origin_of(&lowering->origins, pointer).spaces && (face == REAL || LLVMIsConstant(pointer)))
        return face == REAL ? locate(lowering, int64(0), space, place) : int64(0);
    Value built = map_get(&lowering->faces[face], pointer);
    if (built) return built;
    built = build_face(lowering, pointer, face, space);
    if (LLVMIsAInstruction(built) && !*name_of(built)) set_name(built, name_of(pointer));
    map_put(&lowering->faces[face], pointer, built);
    return built;
}

static Value number_of(Lowering *lowering, Value pointer, Value place) {
    return face_of(lowering, pointer, NUMBER, origin_of(&lowering->origins, pointer).spaces, place);
}

static void close_phis(Lowering *lowering) {
    EACH(phi, lowering->open_phis) {
        unsigned space = real_space(origin_of(&lowering->origins, phi.old).spaces);
        for (unsigned i = 0; i < LLVMCountIncoming(phi.old); i++)
            add_incoming(phi.new, LLVMGetPoison(LLVMTypeOf(phi.new)),
                         LLVMGetIncomingBlock(phi.old, i));
        for (unsigned i = 0; i < LLVMCountIncoming(phi.old); i++) {
            Value place = place_of_use(phi.old, i);
            set_use(phi.new, i, choice_of(lowering, operand(phi.old, i), phi.face, space, place));
        }
    }
}

static Value build_tag(Builder builder, Value number) {
    return LLVMBuildLShr(builder, number, int64(56), "");
}

static Value build_is_in(Builder builder, Value tag, unsigned space) {
    return LLVMBuildICmp(builder, LLVMIntEQ, tag, tag_of(space), "");
}

static void set_address(Value access, Value pointer) {
    LLVMSetOperand(access, LLVMIsAStoreInst(access) ? 1 : 0, pointer);
}

// Gives the access a copy for each space that its pointer may lead to. A pointer that was only
// chosen among known ones, as in `inside ? tile[i] : image[j]`, needs no look-up.
static void branch_on_space(Lowering *lowering, Value access, Origin origin) {
    Value pointer = address_of(access), number = number_of(lowering, pointer, access);
    unsigned spaces = origin.spaces;
    bool is_chosen = !(origin.buffers & THROUGH_SLABS);
    Value tag = is_chosen ? face_of(lowering, pointer, TAG, spaces, access)
                          : build_tag(before(access), number);
    Value global = is_chosen && spaces & IN_GLOBAL
                       ? face_of(lowering, pointer, REAL, IN_GLOBAL, access)
                       : NULL;
    Block rest = LLVMGetInstructionParent(access), test = split_before(access);
    Value result =
        LLVMTypeOf(access) == VOID ? NULL : LLVMBuildPhi(before(access), LLVMTypeOf(access), "");
    for (unsigned space = IN_PRIVATE; spaces; space >>= 1) {
        if (!(spaces & space)) continue;
        spaces &= ~space;
        Block here = test;
        if (spaces) {
            here = LLVMInsertBasicBlock(rest, space == IN_SHARED ? "in_shared" : "in_private");
            Block next = LLVMInsertBasicBlock(rest, "elsewhere");
            LLVMBuildCondBr(at_end(test), build_is_in(at_end(test), tag, space), here, next);
            test = next;
        }
        Value copy = LLVMInstructionClone(access);
        insert(at_end(here), copy, "");
        LLVMBuildBr(at_end(here), rest);
        set_address(copy,
                    global && space == IN_GLOBAL ? global : locate(lowering, number, space, copy));
        if (result) add_incoming(result, copy, here);
    }
    if (result) PUSH(lowering->replaced, (Remade){access, result, NUMBER});
}

static void lower_access(Lowering *lowering, Value access, Values *dead) {
    Value pointer = address_of(access);
    Origin origin = origin_of(&lowering->origins, pointer);
    unsigned spaces = origin.spaces;
    if (is_mixed(origin)) {
        branch_on_space(lowering, access, origin);
        PUSH(*dead, access);
    } else {
        set_address(access, face_of(lowering, pointer, REAL, spaces ? spaces : IN_GLOBAL, access));
    }
}

// Offsets from one root compare as they are, which spares the kernel their numbers.
static void lower_comparison(Lowering *lowering, Value comparison) {
    Origin a = origin_of(&lowering->origins, operand(comparison, 0));
    Origin b = origin_of(&lowering->origins, operand(comparison, 1));
    for (unsigned i = 0; i < 2; i++) {
        Value pointer = operand(comparison, i);
        LLVMSetOperand(comparison, i,
                       a.root && a.root == b.root
                           ? face_of(lowering, pointer, REAL, a.spaces, comparison)
                           : number_of(lowering, pointer, comparison));
    }
}

static Value build_space_of(Lowering *lowering, Value call) {
    unsigned spaces = origin_of(&lowering->origins, operand(call, 0)).spaces;
    if (spaces == IN_SHARED || spaces == IN_PRIVATE) return int32(spaces == IN_SHARED ? 1 : 2);
    Value number = number_of(lowering, operand(call, 0), call), answer = int32(0);
    uint64_t constant_bytes = lowering->origins.translation->read_only_bytes;
    if (constant_bytes) {
        Value segment = build_buffer_address(lowering->kernel, segment_argument(true));
        Value offset = LLVMBuildSub(before(call), number, segment, "");
        Value inside = LLVMBuildICmp(before(call), LLVMIntULT, offset, int64(constant_bytes), "");
        answer = LLVMBuildSelect(before(call), inside, int32(3), answer, "");
    }
    Builder builder = before(call);
    Value tag = build_tag(builder, number);
    if (spaces & IN_SHARED)
        answer =
            LLVMBuildSelect(builder, build_is_in(builder, tag, IN_SHARED), int32(1), answer, "");
    if (spaces & IN_PRIVATE)
        answer =
            LLVMBuildSelect(builder, build_is_in(builder, tag, IN_PRIVATE), int32(2), answer, "");
    return answer;
}

// What takes the place of an instruction that turns a pointer into an integer, else NULL.
static Value lower_conversion(Lowering *lowering, Value instruction) {
    if (is_call_to(instruction, "__cocl_space_of")) return build_space_of(lowering, instruction);
    if (!LLVMIsAPtrToIntInst(instruction) && !is_call_to(instruction, "__cocl_shared_offset"))
        return NULL;
    Value number = number_of(lowering, operand(instruction, 0), instruction);
    return LLVMBuildIntCast2(before(instruction), number, LLVMTypeOf(instruction), false, "");
}

// Marks the buffers that the kernel writes, and the global loads that none of its threads can race.
static void note_writes(Origins *origins, Values instructions) {
    uint64_t written = 0, loaded = 0, updated = 0;
    EACH(access, instructions) {
        if (!address_of(access)) continue;
        uint64_t buffers = origin_of(origins, address_of(access)).buffers;
        *(LLVMIsALoadInst(access) ? &loaded : &written) |= buffers;
        if (LLVMIsAAtomicRMWInst(access)) updated |= buffers;
    }
    origins->kernel->loads_atomics = (loaded & updated) != 0;
    EACH(number, origins->buffers) {
        if (written & buffer_bit(number_index))
            origins->kernel->arguments.items[number].abi.flags |= ARGUMENT_WRITTEN;
    }
    if (written & THROUGH_SLABS) origins->kernel->slab_flags |= ARGUMENT_WRITTEN;
    EACH(load, instructions) {
        if (LLVMIsALoadInst(load) && !(origin_of(origins, operand(load, 0)).buffers & written))
            mark_steady(load);
    }
}

static void lower(Translation *translation, Kernel *kernel) {
    Lowering lowering = {.origins = find_origins(translation, kernel), .kernel = kernel};
    Values instructions = instructions_of(kernel->function), dead = {0};
    lay_out_arena(&lowering, instructions);
    lay_out_stack(&lowering, instructions);
    note_writes(&lowering.origins, instructions);
    list_strides(&lowering.origins);
    EACH(instruction, instructions) {
        kernel->has_shared |= starts_with(callee_name(instruction), MATRIX_LOAD_PREFIX);
        Value integer = lower_conversion(&lowering, instruction);
        if (integer) PUSH(lowering.replaced, (Remade){instruction, integer, NUMBER});
        if (LLVMIsAICmpInst(instruction) && is_pointer(operand(instruction, 0)))
            lower_comparison(&lowering, instruction);
        if (integer || (is_pointer(instruction) && !LLVMIsAAllocaInst(instruction)))
            PUSH(dead, instruction);
    }
    EACH(access, instructions)
        if (address_of(access)) lower_access(&lowering, access, &dead);
    close_phis(&lowering);
    EACH(value, lowering.replaced) LLVMReplaceAllUsesWith(value.old, value.new);

    EACH(old, dead) {
        if (LLVMTypeOf(old) != VOID) LLVMReplaceAllUsesWith(old, LLVMGetPoison(LLVMTypeOf(old)));
    }
    EACH(old, dead) replace(old, NULL);
    EACH(alloca, lowering.framed) {
        replace(alloca, offset_by(build_base(kernel->function, IN_PRIVATE),
                                  frame_offset(&lowering, alloca)));
    }
}

void lower_pointers(Translation *translation) {
    for (size_t i = 0; i < translation->kernels.count; i++)
        lower(translation, &translation->details[i]);
}
