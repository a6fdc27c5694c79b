// Splits loads and stores for legalise_types.c, since OpenCL C can express only naturally aligned
// ones of its own types. It builds the accesses that stand for a larger one, and splits scalar
// accesses that are of i1 or are not aligned.
#include "ir2cl/legalise/types/types.h"

#include <string.h>

enum { WIDEST = 16 };

static bool is_store(Value access) { return opcode_of(access) == LLVMStore; }

static Value address_at(Value access, uint64_t offset) {
    Value pointer = address_of(access);
    return offset ? build_offset(the_builder(), pointer, int64(offset)) : pointer;
}

static Value modelled_on(Value model, uint64_t offset, Value access) {
    LLVMSetAlignment(access, align_at(LLVMGetAlignment(model), offset));
    LLVMSetVolatile(access, LLVMGetVolatile(model));
    LLVMSetOrdering(access, LLVMGetOrdering(model));
    unsigned invariant = LLVMGetMDKindID("invariant.load", (unsigned)strlen("invariant.load"));
    LLVMSetMetadata(access, invariant, LLVMGetMetadata(model, invariant));
    return access;
}

// How many of the elements that are left the next access takes.
static unsigned run_length(Value access, uint64_t offset, Type element, size_t left) {
    unsigned width = bits_in(element), length = 1;
    bool is_plain = width >= 8 && width <= 64 && !(width & (width - 1));
    if (!is_plain || is_kind(element, LLVMPointerTypeKind)) return 1;
    unsigned bytes = align_at(align_at(LLVMGetAlignment(access), offset), WIDEST);
    while (length * 2 <= left && length * 2 * width / 8 <= bytes) length *= 2;
    return length;
}

// No step after the first sees vectors, so their halves are integers from the start.
static Type lane_type(Type element) { return is_half(element) ? I16 : element; }

Values load_run(Value load, uint64_t offset, Type element, size_t count) {
    Values elements = {0};
    while (elements.count < count) {
        unsigned length = run_length(load, offset, element, count - elements.count);
        Type type = length > 1 ? LLVMVectorType(lane_type(element), length) : element;
        Value value = LLVMBuildLoad2(the_builder(), type, address_at(load, offset), "");
        modelled_on(load, offset, value);
        for (unsigned i = 0; i < length; i++)
            PUSH(elements, length > 1 ? reinterpret(element_of(value, i), element) : value);
        offset += length * store_size_of(element);
    }
    return elements;
}

void store_run(Value store, uint64_t offset, Values elements) {
    for (size_t done = 0; done < elements.count;) {
        Type element = LLVMTypeOf(elements.items[0]);
        unsigned length = run_length(store, offset, element, elements.count - done);
        Value value = elements.items[done], lanes[WIDEST];
        if (length > 1) {
            for (unsigned i = 0; i < length; i++)
                lanes[i] = reinterpret(elements.items[done + i], lane_type(element));
            value = vector_of(lanes, length);
        }
        modelled_on(store, offset, LLVMBuildStore(the_builder(), value, address_at(store, offset)));
        offset += length * store_size_of(element);
        done += length;
    }
}

static Type piece_type(Value access, uint64_t offset, uint64_t bytes) {
    return LLVMIntType(8 * align_at(LLVMGetAlignment(access), offset | bytes | 8));
}

Values load_bytes(Value load, uint64_t offset, uint64_t bytes) {
    Type piece = piece_type(load, offset, bytes);
    return load_run(load, offset, piece, bytes / size_of(piece));
}

void store_bytes(Value store, uint64_t offset, uint64_t bytes, Values bits) {
    Type piece = piece_type(store, offset, bytes);
    store_run(store, offset, regroup(bits, piece, bytes / size_of(piece)));
}

void align_accesses(Value kernel) {
    Values instructions = instructions_of(kernel);
    EACH(access, instructions) {
        if (opcode_of(access) != LLVMLoad && !is_store(access)) continue;
        Type type = LLVMTypeOf(is_store(access) ? operand(access, 0) : access);
        uint64_t bytes = store_size_of(type);
        if (type != I1 && LLVMGetAlignment(access) >= bytes) continue;
        if (type != I1 && LLVMGetOrdering(access) != LLVMAtomicOrderingNotAtomic)
            report_at(access, "an atomic access must be aligned to its size");
        before(access);
        if (is_store(access)) {
            store_bytes(access, 0, bytes, one_value(operand(access, 0)));
            replace(access, NULL);
        } else {
            replace(access, regroup(load_bytes(access, 0, bytes), type, 1).items[0]);
        }
    }
}
