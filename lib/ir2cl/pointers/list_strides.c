// Lists a kernel's strides: the numbers that it scales and adds to each of its pointers. A program
// can't know where its allocations lie, so the distance between two of them reaches a kernel in a
// parameter, through memory, or as the value of a pointer. Each offset is therefore followed back
// to those three. The runtime tests a parameter at each launch, and assumes the worst of the rest.
#include "ir2cl/pointers/list_strides.h"

#include "ir2cl/analysis/flow.h"

#include <math.h>
#include <string.h>

// A loop that doubles a number would give it scales without end.
enum { MOST_SCALES = 6 };
// The scale of the upper half of a 64-bit number.
#define UPPER_HALF 0x1p32
// A larger factor makes a hash, unless it is a power of 2.
#define LARGEST_FACTOR 0x1p24
#define LARGEST_SCALE 0x1p46

// A number on its way into an offset.
typedef struct {
    Value value;
    double scale;
    const ImageArgument *factor; // an integer parameter that it is also multiplied by, or NULL
    uint32_t size;               // the bytes of it that get there
    uint32_t base_index;         // as in ImageStride
} StrideTerm;
typedef VECTOR(StrideTerm) Terms;
typedef VECTOR(ImageStride) ImageStrides;

// The search from the offsets of one pointer.
typedef struct {
    Origins *origins;
    Terms work;
    Map seen;  // value -> its Terms
    Map bases; // the numbers of pointers that are only taken away again
    ImageStride model;
    ImageStrides strides;
} StrideSearch;

static void add(StrideSearch *search, StrideTerm term, Value value, double by) {
    Type type = LLVMTypeOf(value);
    term.value = value;
    term.scale *= by;
    if (LLVMGetTypeKind(type) != LLVMIntegerTypeKind) {
        if (LLVMGetTypeKind(type) != LLVMVectorTypeKind) return;
    } else if (fabs(term.scale) < UPPER_HALF && LLVMGetIntTypeWidth(type) / 8 < term.size) {
        term.size = LLVMGetIntTypeWidth(type) / 8;
    }
    if (LLVMIsConstant(value) || term.size < 2 || fabs(term.scale) > LARGEST_SCALE) return;
    Terms *seen = map_get(&search->seen, value);
    if (!seen) map_put(&search->seen, value, seen = NEW(Terms, 1));
    size_t alike = 0;
    EACH(old, *seen) {
        if ((old.scale < 0) != (term.scale < 0) || old.size < term.size) continue;
        if (old.scale == term.scale && old.factor == term.factor) return;
        alike++;
    }
    if (alike == MOST_SCALES) return;
    PUSH(*seen, term);
    PUSH(search->work, term);
}

static void note(StrideSearch *search, StrideTerm term, uint32_t index, uint32_t size) {
    ImageStride stride = search->model;
    stride.index = index;
    stride.base_index = term.base_index;
    stride.size = size < term.size ? size : term.size;
    if (index != STRIDE_UNKNOWN) {
        stride.scale = (int64_t)(term.scale * STRIDE_UNIT);
        if (term.factor) stride.factor_index = term.factor->index;
        if (term.factor) stride.factor_size = term.factor->size;
    }
    // A kernel with stored pointers is never restricted, and 32 bits can't leave a slab.
    if (stride.pointer == STRIDE_UNKNOWN && stride.size < sizeof(uint64_t)) return;
    EACH(old, search->strides)
        if (old.index == stride.index && old.size == stride.size && old.scale == stride.scale &&
            old.base_index == stride.base_index && old.factor_index == stride.factor_index &&
            old.factor_size == stride.factor_size)
            return;
    PUSH(search->strides, stride);
}

static const ImageArgument *parameter_of(const StrideSearch *search, Value value) {
    while (LLVMIsASExtInst(value) || LLVMIsAZExtInst(value)) value = operand(value, 0);
    const Argument *argument = argument_of(search->origins->kernel, value);
    if (!argument || !(argument->abi.flags & ARGUMENT_FIXABLE)) return NULL;
    return &argument->abi;
}

static void add_product(StrideSearch *search, StrideTerm term, Value value, Value other) {
    if (!LLVMIsAConstantInt(other)) {
        if (!term.factor) term.factor = parameter_of(search, other);
        add(search, term, value, 1);
        return;
    }
    double by = (double)LLVMConstIntGetSExtValue(other);
    int exponent;
    if (fabs(by) <= LARGEST_FACTOR || fabs(frexp(by, &exponent)) == 0.5)
        add(search, term, value, by);
}

typedef VECTOR(uint32_t) Indices;

// The parameters that a pointer's number may come from. Gives false if it may come from elsewhere.
static bool find_parameters(const StrideSearch *search, Value number, Indices *indices) {
    Origins *origins = search->origins;
    if (!LLVMIsAPtrToIntInst(number)) return false;
    uint64_t buffers = origin_of(origins, operand(number, 0)).buffers;
    EACH(argument, origins->buffers) {
        const ImageArgument *buffer = &origins->kernel->arguments.items[argument].abi;
        if (!(buffers & buffer_bit(argument_index))) continue;
        if (buffer->source != SOURCE_PARAMETER) return false;
        PUSH(*indices, buffer->index);
    }
    return !(buffers & THROUGH_SLABS);
}

// Gives false unless the runtime can work the difference out, as it can for `end - begin`.
static bool note_difference(StrideSearch *search, StrideTerm term, Value a, Value b) {
    if (!LLVMIsAPtrToIntInst(a) || !LLVMIsAPtrToIntInst(b)) return false;
    Value root = origin_of(search->origins, operand(a, 0)).root;
    if (root && root == origin_of(search->origins, operand(b, 0)).root) return true;
    Indices ends = {0}, begins = {0};
    if (!find_parameters(search, a, &ends) || !find_parameters(search, b, &begins)) return false;
    EACH(end, ends)
        EACH(begin, begins) {
            term.base_index = begin;
            if (end != begin) note(search, term, end, sizeof(uint64_t));
        }
    return true;
}

static bool holds_pointer(const StrideSearch *search, uint32_t index) {
    EACH(number, search->origins->buffers) {
        const ImageArgument *buffer = &search->origins->kernel->arguments.items[number].abi;
        if (buffer->source == SOURCE_PARAMETER && index - buffer->index < sizeof(uint64_t))
            return true;
    }
    return false;
}

// A double has the digits to hold a distance, and scripting languages keep all numbers in one.
static void add_operands(StrideSearch *search, StrideTerm term) {
    for (unsigned i = 0; i < operand_count(term.value); i++) {
        if (LLVMTypeOf(operand(term.value, i)) == F64)
            note(search, term, STRIDE_UNKNOWN, sizeof(uint64_t));
        add(search, term, operand(term.value, i), 1);
    }
}

static void follow_operator(StrideSearch *search, StrideTerm term) {
    Value a = operand(term.value, 0), b = operand(term.value, 1);
    bool is_constant = LLVMIsAConstantInt(b);
    long long number = is_constant ? LLVMConstIntGetSExtValue(b) : 0;
    switch (opcode_of(term.value)) {
    case LLVMSub:
        if (note_difference(search, term, a, b)) break;
        add(search, term, a, 1);
        add(search, term, b, -1);
        break;
    case LLVMMul:
        add_product(search, term, a, b);
        add_product(search, term, b, a);
        break;
    case LLVMShl: add(search, term, a, ldexp(1, (int)(number & 63))); break;
    case LLVMLShr:
    case LLVMAShr: add(search, term, a, ldexp(1, -(int)(number & 63))); break;
    case LLVMUDiv:
    case LLVMSDiv: add(search, term, a, number ? 1 / (double)number : 1); break;
    case LLVMURem:
    case LLVMSRem: break;
    case LLVMAnd:
        if (is_constant && number >= 0 && number < INT32_MAX / 256) break;
        if (is_constant && number >= 0 && number <= UINT32_MAX && term.size > 4) term.size = 4;
        add_operands(search, term);
        break;
    default: add_operands(search, term);
    }
}

// A parameter that is not an argument is loaded from the block, which may be indexed. What the
// context holds is the runtime's own.
static void follow_load(StrideSearch *search, StrideTerm term) {
    const Kernel *kernel = search->origins->kernel;
    Value root = origin_of(search->origins, address_of(term.value)).root;
    uint32_t size = (uint32_t)size_of(LLVMTypeOf(term.value));
    uint64_t offset = 0;
    if (root && is_call_to(root, "__cocl_context")) return;
    if (!root || !is_call_to(root, "__cocl_parameters") || size > sizeof(uint64_t)) {
        note(search, term, STRIDE_UNKNOWN, sizeof(uint64_t));
    } else if (strip_offsets(address_of(term.value), &offset) == root) {
        note(search, term, (uint32_t)offset, size);
    } else if (kernel->indexed_by_value) {
        for (uint32_t at = kernel->indexed_begin; at + size <= kernel->indexed_end; at += size)
            if (!holds_pointer(search, at)) note(search, term, at, size);
    } else {
        note(search, term, STRIDE_UNKNOWN, size);
    }
}

static void follow(StrideSearch *search, StrideTerm term) {
    Value value = term.value;
    const char *callee = callee_name(value);
    const Argument *argument = argument_of(search->origins->kernel, value);
    if (argument) {
        if (argument->abi.kind == ARGUMENT_VALUE)
            note(search, term, argument->abi.index, argument->abi.size);
    } else if (LLVMIsALoadInst(value)) {
        follow_load(search, term);
    } else if (address_of(value) || LLVMIsAExtractValueInst(value) ||
               (LLVMIsAPtrToIntInst(value) && !map_get(&search->bases, value))) {
        note(search, term, STRIDE_UNKNOWN, sizeof(uint64_t));
    } else if (LLVMIsABinaryOperator(value)) {
        follow_operator(search, term);
    } else if (strstr(callee, "_udiv") || strstr(callee, "_sdiv")) {
        add(search, term, operand(value, 0), 1);
    } else if (!strstr(callee, "_urem") && !strstr(callee, "_srem")) {
        add_operands(search, term);
    }
}

// The getelementptrs that lead to an access of global memory.
static Values find_offsets(Origins *origins, Values instructions) {
    Values pointers = {0}, offsets = {0};
    Map seen = {0};
    EACH(access, instructions)
        if (address_of(access)) PUSH(pointers, address_of(access));
    EACH(pointer, pointers) {
        if (map_get(&seen, pointer) || !LLVMIsAInstruction(pointer) || is_found(pointer) ||
            !origin_of(origins, pointer).buffers)
            continue;
        map_put(&seen, pointer, pointer);
        if (LLVMIsAGetElementPtrInst(pointer)) PUSH(offsets, pointer);
        for (unsigned i = 0; !LLVMIsACallInst(pointer) && i < operand_count(pointer); i++)
            if (is_pointer(operand(pointer, i))) PUSH(pointers, operand(pointer, i));
    }
    return offsets;
}

// A pointer that is aligned as a number becomes `p + (number - p)`.
static void add_offset(StrideSearch *search, Value offset) {
    Steps steps = steps_of(offset);
    EACH(step, steps.varying) {
        Value taken = opcode_of(step.index) == LLVMSub ? operand(step.index, 1) : NULL;
        if (taken && LLVMIsAPtrToIntInst(taken) && operand(taken, 0) == operand(offset, 0))
            map_put(&search->bases, taken, taken);
        add(search,
            (StrideTerm){.scale = 1, .size = sizeof(uint64_t), .base_index = STRIDE_UNKNOWN},
            step.index, (double)step.scale);
    }
}

// A stencil also takes away the row's length that it adds, and is not leaving its array by that.
static bool is_also_added(const StrideSearch *search, const ImageStride *stride) {
    EACH(other, search->strides)
        if (other.index == stride->index && other.scale > 0) return true;
    return false;
}

static void list_for(Origins *origins, Values offsets, uint64_t buffer, ImageStride model,
                     ImageStrides *all) {
    StrideSearch search = {.origins = origins, .model = model};
    EACH(offset, offsets)
        if (origin_of(origins, offset).buffers & buffer) add_offset(&search, offset);
    EACH(term, search.work) follow(&search, term);
    EACH(stride, search.strides)
        if (stride.scale >= 0 || !is_also_added(&search, &stride)) PUSH(*all, stride);
}

static bool stores_last(Origins *origins, Values instructions) {
    Flow flow = analyse_flow(origins->kernel->function);
    Map written = {0}; // the nodes at whose end a thread may have written
    Nodes work = {0};
    EACH(access, instructions) {
        if (!address_of(access) || !origin_of(origins, address_of(access)).buffers) continue;
        FlowNode *node = node_holding(&flow, access);
        if (!node) continue;
        if (map_get(&written, node)) return false;
        if (LLVMIsALoadInst(access)) continue;
        map_put(&written, node, node);
        EACH(next, node->successors) PUSH(work, next);
    }
    Map after = {0};
    EACH(node, work) {
        if (map_get(&after, node)) continue;
        map_put(&after, node, node);
        FOR_INSTRUCTIONS(access, node->block)
            if (address_of(access) && origin_of(origins, address_of(access)).buffers) return false;
        EACH(next, node->successors) PUSH(work, next);
    }
    return true;
}

void list_strides(Origins *origins) {
    Kernel *kernel = origins->kernel;
    Values instructions = instructions_of(kernel->function);
    Values offsets = find_offsets(origins, instructions);
    ImageStrides all = {0};
    EACH(number, origins->buffers) {
        const ImageArgument *buffer = &kernel->arguments.items[number].abi;
        list_for(origins, offsets, buffer_bit(number_index),
                 (ImageStride){.source = buffer->source, .pointer = buffer->index}, &all);
    }
    list_for(origins, offsets, THROUGH_SLABS, (ImageStride){.pointer = STRIDE_UNKNOWN}, &all);
    kernel->info->strides = all.items;
    kernel->info->stride_count = all.count;
    kernel->info->flags |= KERNEL_LISTS_STRIDES;
    EACH(stride, all)
        if (stride.index == STRIDE_UNKNOWN && stride.size == sizeof(uint64_t))
            kernel->info->flags |= KERNEL_LOADS_STRIDES;
    if (stores_last(origins, instructions)) kernel->info->flags |= KERNEL_STORES_LAST;
}
