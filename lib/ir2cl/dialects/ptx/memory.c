// Lowers the loads, stores, atomics, fences and address conversions of inline PTX. In every space
// but shared memory, an address is its generic pointer. A cache operator that bypasses the first
// level is how threads see each other's writes, so it makes the access volatile; the others are
// only hints.
#include "ir2cl/dialects/ptx/ptx.h"

enum { SHARED = 1 };

enum { RELAXED, ACQUIRE, RELEASE, ACQUIRE_AND_RELEASE };

// These are numbered as __cocl_space_of does, which finds a parameter in local memory.
static int take_space(Ptx *ptx) {
    return take_shared(ptx) ? SHARED : take_choice(ptx, "global shared local const param");
}

static const char *take_fence(Ptx *ptx) {
    static const char *const fences[] = {"block", "block", "system", "device", "device"};
    int scope = take_choice(ptx, "cta cluster sys gpu gl");
    return format("__cocl_fence_%s", scope < 0 ? "device" : fences[scope]);
}

// A proxy is a way to memory other than loads and stores. cocl has none, so a fence between proxies
// orders only this thread's accesses. But two mappings of one memory agree only between launches.
static void lower_fence(Ptx *ptx, int variant) {
    (void)variant;
    if (take(ptx, "proxy")) {
        if (take(ptx, "alias")) reject_instruction(ptx);
        take_rest(ptx);
        build_call(the_builder(), "__cocl_fence_block", VOID, NO_ARGUMENTS);
        return;
    }
    take_hints(ptx, "mbarrier_init sync_restrict::");
    take_choice(ptx, "sc acq_rel acquire release");
    build_call(the_builder(), take_fence(ptx), VOID, NO_ARGUMENTS);
}

typedef struct {
    Value pointer;
    const char *fence;
    bool is_volatile, is_atomic, acquires;
} PtxAccess;

// A cache policy is one more operand, the last.
void take_cache_hints(Ptx *ptx) {
    if (take(ptx, "L2::cache_hint")) operand_at(ptx, (unsigned)ptx->statement->operands.count - 1);
    take_hints(ptx, "L1:: L2::");
}

static PtxAccess begin_access(Ptx *ptx, unsigned index) {
    int order = take_choice(ptx, "relaxed acquire release acq_rel");
    PtxAccess access = {.pointer = address_at(ptx, index, take_space(ptx) == SHARED)};
    access.fence = take_fence(ptx);
    access.is_atomic = order >= 0;
    access.is_volatile = take_choice(ptx, "volatile mmio cg cv wt") >= 0 || order >= 0;
    access.acquires = order == ACQUIRE || order == ACQUIRE_AND_RELEASE;
    if (order >= RELEASE) build_call(the_builder(), access.fence, VOID, NO_ARGUMENTS);
    take(ptx, "weak");
    take_choice(ptx, "ca cs lu wb");
    take_cache_hints(ptx);
    return access;
}

static void end_access(PtxAccess access) {
    if (access.acquires) build_call(the_builder(), access.fence, VOID, NO_ARGUMENTS);
}

// Predicates exist only in registers.
static const PtxType *take_stored_type(Ptx *ptx) {
    const PtxType *type = take_type(ptx);
    if (type->bits < 8) reject_instruction(ptx);
    return type;
}

// A device may need a lock to keep 64 bits together. A narrower access is atomic if it is volatile.
static Value aligned(Value instruction, Type type, PtxAccess access) {
    LLVMSetAlignment(instruction, (unsigned)store_size_of(type));
    LLVMSetVolatile(instruction, access.is_volatile);
    if (access.is_atomic && (type == I64 || type == F64))
        LLVMSetOrdering(instruction, LLVMAtomicOrderingMonotonic);
    return instruction;
}

static void lower_load(Ptx *ptx, int variant) {
    (void)variant;
    const PtxType *element = take_stored_type(ptx);
    unsigned length = take_length(ptx);
    // Data that is read only need not be read again, whatever its cache operator.
    bool is_read_only = take(ptx, "nc");
    PtxAccess access = begin_access(ptx, 1);
    Type type = length == 1 ? whole_type(element) : LLVMVectorType(whole_type(element), length);
    access.is_volatile &= !is_read_only;
    Value load = aligned(LLVMBuildLoad2(the_builder(), type, access.pointer, ""), type, access);
    end_access(access);
    Values values = {0};
    for (unsigned i = 0; i < length; i++) PUSH(values, length == 1 ? load : element_of(load, i));
    outputs(ptx, values, is_signed(element));
}

static void lower_store(Ptx *ptx, int variant) {
    (void)variant;
    Values values = inputs(ptx, 1, whole_type(take_stored_type(ptx)), take_length(ptx));
    Value value =
        values.count == 1 ? values.items[0] : vector_of(values.items, (unsigned)values.count);
    PtxAccess access = begin_access(ptx, 0);
    aligned(LLVMBuildStore(the_builder(), value, access.pointer), LLVMTypeOf(value), access);
    if (take(ptx, "async")) take_completion(ptx, 2, int32(width_of(value) / 8));
}

#define ATOMIC_OPERATIONS "add min max and or xor exch cas inc dec"
enum { ADD, MINIMUM, MAXIMUM, SWAP_IF_EQUAL = 7, INCREMENT, DECREMENT };

AtomicOperation take_atomic_operation(Ptx *ptx) {
    take(ptx, "noftz");
    int kind = require_choice(ptx, ATOMIC_OPERATIONS);
    return (AtomicOperation){.kind = kind, .type = take_stored_type(ptx)};
}

// An atomic of the whole system is a volatile one.
static Value swap_if_equal(Value pointer, Value expected, Value value, bool is_system) {
    Value swap =
        LLVMBuildAtomicCmpXchg(the_builder(), pointer, bits_of(expected), bits_of(value),
                               LLVMAtomicOrderingMonotonic, LLVMAtomicOrderingMonotonic, false);
    LLVMSetVolatile(swap, is_system);
    return field_of(swap, 0);
}

// Only a sum is of both halves of a pair at once.
static Value update_lanes(Ptx *ptx, AtomicOperation operation, Value pointer, Value value) {
    PtxType lane = *operation.type;
    Values lanes = regroup(one_value(value), lane_type(&lane), lane.lanes);
    lane.lanes = 1;
    operation.type = &lane;
    EACH(x, lanes) {
        Value place = build_offset(the_builder(), pointer, int64(x_index * lane.bits / 8));
        lanes.items[x_index] = atomic_update(ptx, operation, place, x);
    }
    return regroup(lanes, LLVMTypeOf(value), 1).items[0];
}

Value atomic_update(Ptx *ptx, AtomicOperation operation, Value pointer, Value value) {
    static const LLVMAtomicRMWBinOp on_unsigned[] = {
        LLVMAtomicRMWBinOpAdd,  LLVMAtomicRMWBinOpUMin, LLVMAtomicRMWBinOpUMax,
        LLVMAtomicRMWBinOpAnd,  LLVMAtomicRMWBinOpOr,   LLVMAtomicRMWBinOpXor,
        LLVMAtomicRMWBinOpXchg,
    };
    static const LLVMAtomicRMWBinOp on_signed[] = {LLVMAtomicRMWBinOpAdd, LLVMAtomicRMWBinOpMin,
                                                   LLVMAtomicRMWBinOpMax};
    static const LLVMAtomicRMWBinOp on_reals[] = {LLVMAtomicRMWBinOpFAdd, LLVMAtomicRMWBinOpFMin,
                                                  LLVMAtomicRMWBinOpFMax};
    const PtxType *type = operation.type;
    int kind = operation.kind;
    if (kind == SWAP_IF_EQUAL || (is_real(type) ? kind > MAXIMUM : type->lanes > 1))
        reject_instruction(ptx);
    if (type->lanes > 1 && kind != ADD) return update_lanes(ptx, operation, pointer, value);
    if (kind >= INCREMENT) {
        if (!equal(type->name, "u32")) reject_instruction(ptx);
        const char *name = kind == INCREMENT ? "__cocl_atomic_inc" : "__cocl_atomic_dec";
        return build_call(the_builder(), format("%s%s", name, operation.is_system ? "_system" : ""),
                          I32, ARGUMENTS(pointer, value));
    }
    const LLVMAtomicRMWBinOp *opcodes = is_real(type)                        ? on_reals
                                        : is_signed(type) && kind <= MAXIMUM ? on_signed
                                                                             : on_unsigned;
    if (type->lanes > 1) value = reinterpret(value, LLVMVectorType(lane_type(type), type->lanes));
    Value atomic = LLVMBuildAtomicRMW(the_builder(), opcodes[kind], pointer, value,
                                      LLVMAtomicOrderingMonotonic, false);
    LLVMSetVolatile(atomic, operation.is_system);
    return atomic;
}

// The elements of a vector are atomic one by one.
static void lower_atomic(Ptx *ptx, int has_result) {
    unsigned first = (unsigned)has_result;
    AtomicOperation operation = take_atomic_operation(ptx);
    Type type = whole_type(operation.type);
    Values values = inputs(ptx, first + 1, type, take_length(ptx)), old = {0};
    PtxAccess access = begin_access(ptx, first);
    operation.is_system = ends_with(access.fence, "_system");
    EACH(value, values) {
        Value pointer =
            build_offset(the_builder(), access.pointer, int64(value_index * width_of(value) / 8));
        PUSH(old,
             operation.kind == SWAP_IF_EQUAL
                 ? swap_if_equal(pointer, value, input(ptx, first + 2, type), operation.is_system)
                 : atomic_update(ptx, operation, pointer, value));
    }
    end_access(access);
    if (has_result)
        outputs(ptx, old, false);
    else if (take(ptx, "async"))
        take_completion(ptx, 2, int32(bits_in(type) / 8));
}

static void lower_address_conversion(Ptx *ptx, int variant) {
    (void)variant;
    Type generic = pointer_type(SPACE_GENERIC);
    bool from_generic = take(ptx, "to");
    take_type(ptx);
    if (take_space(ptx) != SHARED)
        output(ptx, input(ptx, 1, generic));
    else if (from_generic)
        output(ptx, pure_call("__cocl_shared_offset", I32, ARGUMENTS(input(ptx, 1, generic))));
    else
        output(ptx, pure_call("__cocl_shared_pointer", generic, ARGUMENTS(input(ptx, 1, I32))));
}

static void lower_space_test(Ptx *ptx, int variant) {
    (void)variant;
    Value space =
        pure_call("__cocl_space_of", I32, ARGUMENTS(input(ptx, 1, pointer_type(SPACE_GENERIC))));
    output(ptx, compare(LLVMIntEQ, space, int32((uint32_t)take_space(ptx))));
}

// Each block is a cluster of its own, so every shared address is in block 0.
static void lower_cluster_address(Ptx *ptx, int maps) {
    take_shared(ptx);
    Value address = input(ptx, 1, whole_type(take_type(ptx)));
    if (maps) operand_at(ptx, 2);
    output(ptx, maps ? address : int32(0));
}

const Instruction memory_instructions[] = {
    {"ld", lower_load, 0},
    {"ldu", lower_load, 0},
    {"st", lower_store, 0},
    {"atom", lower_atomic, true},
    {"red", lower_atomic, false},
    {"membar", lower_fence, 0},
    {"fence", lower_fence, 0},
    {"cvta", lower_address_conversion, 0},
    {"isspacep", lower_space_test, 0},
    {"mapa", lower_cluster_address, true},
    {"getctarank", lower_cluster_address, false},
    {0},
};
