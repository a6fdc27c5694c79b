// Lowers the loads, stores, atomics, fences and address conversions of inline PTX. In every space
// but shared memory, an address is its generic pointer. A cache operator that bypasses the first
// level is how threads see each other's writes, so it makes the access volatile; the others are
// only hints.
#include "ir2cl/dialects/ptx/ptx.h"

// In the order of __cocl_space_of.
#define SPACES "global shared local const shared::cta"
enum { SHARED = 1, SHARED_IN_BLOCK = 4 };

enum { RELAXED, ACQUIRE, RELEASE, ACQUIRE_AND_RELEASE };

static int take_space(Ptx *ptx) {
    int space = take_choice(ptx, SPACES);
    return space == SHARED_IN_BLOCK ? SHARED : space;
}

static const char *take_fence(Ptx *ptx) {
    static const char *const fences[] = {"block", "system", "device", "device", "device"};
    int scope = take_choice(ptx, "cta sys gpu gl cluster");
    return format("__cocl_fence_%s", scope < 0 ? "device" : fences[scope]);
}

static void lower_fence(Ptx *ptx, int variant) {
    (void)variant;
    take_choice(ptx, "sc acq_rel acquire release");
    build_call(the_builder(), take_fence(ptx), VOID, NO_ARGUMENTS);
}

typedef struct {
    Value pointer;
    const char *fence;
    bool is_volatile, is_atomic, acquires;
} PtxAccess;

// A cache policy is one more operand, the last.
static void take_cache_hints(Ptx *ptx) {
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

static unsigned take_length(Ptx *ptx) { return 1U << (take_choice(ptx, "v2 v4 v8") + 1); }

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
}

#define ATOMIC_OPERATIONS "add min max and or xor exch cas inc dec"
enum { ADD, MINIMUM, MAXIMUM, SWAP_IF_EQUAL = 7, INCREMENT, DECREMENT };

// An atomic of the whole system is a volatile one.
static Value update(Ptx *ptx, int operation, const PtxType *type, Value pointer, Value value,
                    bool is_system) {
    static const LLVMAtomicRMWBinOp on_unsigned[] = {
        LLVMAtomicRMWBinOpAdd,  LLVMAtomicRMWBinOpUMin, LLVMAtomicRMWBinOpUMax,
        LLVMAtomicRMWBinOpAnd,  LLVMAtomicRMWBinOpOr,   LLVMAtomicRMWBinOpXor,
        LLVMAtomicRMWBinOpXchg,
    };
    if (is_real(type) && operation != ADD) reject_instruction(ptx);
    if (operation >= INCREMENT) {
        if (!equal(type->name, "u32")) reject_instruction(ptx);
        const char *name = operation == INCREMENT ? "__cocl_atomic_inc" : "__cocl_atomic_dec";
        return build_call(the_builder(), format("%s%s", name, is_system ? "_system" : ""), I32,
                          ARGUMENTS(pointer, value));
    }
    LLVMAtomicRMWBinOp opcode = is_real(type) ? LLVMAtomicRMWBinOpFAdd : on_unsigned[operation];
    if (is_signed(type) && operation == MINIMUM) opcode = LLVMAtomicRMWBinOpMin;
    if (is_signed(type) && operation == MAXIMUM) opcode = LLVMAtomicRMWBinOpMax;
    if (type->lanes > 1) value = reinterpret(value, LLVMVectorType(lane_type(type), type->lanes));
    Value atomic = LLVMBuildAtomicRMW(the_builder(), opcode, pointer, value,
                                      LLVMAtomicOrderingMonotonic, false);
    LLVMSetVolatile(atomic, is_system);
    return atomic;
}

// The elements of a vector are atomic one by one.
static void lower_atomic(Ptx *ptx, int has_result) {
    unsigned first = (unsigned)has_result;
    int operation = require_choice(ptx, ATOMIC_OPERATIONS);
    const PtxType *type = take_stored_type(ptx);
    take(ptx, "noftz");
    Values values = inputs(ptx, first + 1, whole_type(type), take_length(ptx)), old = {0};
    PtxAccess access = begin_access(ptx, first);
    bool is_system = ends_with(access.fence, "_system");
    EACH(value, values) {
        Value pointer =
            build_offset(the_builder(), access.pointer, int64(value_index * width_of(value) / 8));
        if (operation == SWAP_IF_EQUAL) {
            Value swap = LLVMBuildAtomicCmpXchg(the_builder(), pointer, bits_of(value),
                                                bits_of(input(ptx, first + 2, whole_type(type))),
                                                LLVMAtomicOrderingMonotonic,
                                                LLVMAtomicOrderingMonotonic, false);
            LLVMSetVolatile(swap, is_system);
            PUSH(old, field_of(swap, 0));
        } else {
            PUSH(old, update(ptx, operation, type, pointer, value, is_system));
        }
    }
    end_access(access);
    if (has_result) outputs(ptx, old, false);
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

// cp.async copies at once, which leaves nothing to wait for. What it does not read is zero.
static void lower_copy(Ptx *ptx, int variant) {
    (void)variant;
    require_choice(ptx, "async");
    if (take_choice(ptx, "commit_group wait_all wait_group") >= 0) {
        if (has_operand(ptx, 0)) operand_at(ptx, 0);
        return;
    }
    require_choice(ptx, "ca cg");
    take_cache_hints(ptx);
    require_choice(ptx, "shared shared::cta");
    require_choice(ptx, "global");
    if (operand_at(ptx, 2)->kind != OPERAND_INTEGER) reject_instruction(ptx);
    Value to = address_at(ptx, 0, true), from = address_at(ptx, 1, false),
          size = input(ptx, 2, I32), used = size;
    if (has_operand(ptx, 3) && !(ptx->used_operands >> 3 & 1)) {
        used = input(ptx, 3, I32);
        if (is_predicate(ptx, operand_at(ptx, 3))) used = choose(is_zero(used), size, int32(0));
    }
    unsigned align = align_at(16, operand_at(ptx, 2)->integer);
    Block rest = begin_if(ptx, compare(LLVMIntEQ, used, size));
    LLVMBuildMemCpy(the_builder(), to, align, from, align, size);
    continue_at(rest);
    rest = begin_if(ptx, compare(LLVMIntNE, used, size));
    LLVMBuildMemSet(the_builder(), to, LLVMConstNull(I8), size, align);
    LLVMBuildMemCpy(the_builder(), to, 1, from, 1, used);
    continue_at(rest);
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
    {"cp", lower_copy, 0},
    {0},
};
