// Keeps code working that relies on lockstep: on NVIDIA's GPUs the lanes of a converged warp run
// each instruction together, and old code uses that to pass data with no barrier. This pass finds
// the arrays that lanes exchange data through.
//
// Nearly any two accesses could conflict, so an array counts only on evidence: a race in a
// simulation of the warp, or a store and then a load of what may be another lane's element, where
// the code says that their order matters. It says so with volatile, a fence, or in shared memory an
// -arch below sm_70.
//
// Needs inlined kernels whose loads and stores are as the user wrote them. Leaves the lanes meeting
// before each access to those arrays that could conflict with an earlier one.
#include "ir2cl/analysis/races.h"
#include "ir2cl/analysis/sync.h"
#include "ir2cl/ir/expression.h"
#include "ir2cl/kernels/passes.h"

#include <string.h>

enum { FIRST_ARCH_WITHOUT_LOCKSTEP = 70, MOST_DEPTH = 8, MOST_PENDING = 128 };

typedef enum { PRIVATE, SHARED, VARIABLE, ARGUMENT, UNKNOWN } ArrayKind;
typedef struct {
    ArrayKind kind;
    bool is_exchanged;
    bool is_exchanged_plainly; // and not only by volatile accesses
} AccessedArray;

// A copy makes two of these.
typedef struct Access {
    Value instruction, address;
    AccessedArray *array;
    bool reads, writes, is_volatile;
    struct Access *next; // of the same instruction
} Access;

typedef struct {
    const Flow *flow;
    bool is_old, has_volatile, has_fence;
    bool shared_escapes; // a pointer to shared memory is stored, so an unknown one may lead there
    Map accesses;        // instruction -> its first Access
    Map arrays;          // pointer, or integer made from one -> its AccessedArray
    AccessedArray private, unknown;
    AccessedArray dynamic; // every extern array, and pointers that may reach several shared ones
} LockstepSearch;

static AccessedArray *new_array(ArrayKind kind) {
    AccessedArray *array = NEW(AccessedArray, 1);
    array->kind = kind;
    return array;
}

static AccessedArray *merge(LockstepSearch *search, AccessedArray *a, AccessedArray *b) {
    if (!a || !b || a == b) return a ? a : b;
    if (a->kind == PRIVATE || b->kind == PRIVATE) return a->kind == PRIVATE ? b : a;
    if (a->kind == SHARED && b->kind == SHARED) return &search->dynamic;
    search->shared_escapes |= a->kind == SHARED || b->kind == SHARED;
    return &search->unknown;
}

static AccessedArray *derive_array(LockstepSearch *search, Value value);

static AccessedArray *array_of(LockstepSearch *search, Value value) {
    AccessedArray *array = map_get(&search->arrays, value);
    if (array || LLVMIsAInstruction(value)) return array;
    if (LLVMIsAGlobalVariable(value) && space_of(value) == SPACE_SHARED)
        array = LLVMIsDeclaration(value) ? &search->dynamic : new_array(SHARED);
    else if (LLVMIsAGlobalVariable(value))
        array = new_array(VARIABLE);
    else if (LLVMIsAArgument(value) && is_pointer(value))
        array = new_array(ARGUMENT);
    else if (LLVMIsAConstantExpr(value))
        array = derive_array(search, value);
    if (array) map_put(&search->arrays, value, array);
    return array;
}

static AccessedArray *derive_array(LockstepSearch *search, Value value) {
    AccessedArray *found = NULL;
    switch (opcode_of(value)) {
    case LLVMAlloca: return &search->private;
    case LLVMGetElementPtr:
    case LLVMAddrSpaceCast:
    case LLVMFreeze:
    case LLVMPtrToInt: return array_of(search, operand(value, 0));
    case LLVMIntToPtr:
        found = array_of(search, operand(value, 0));
        return found ? found : &search->unknown;
    case LLVMPHI:
    case LLVMSelect:
    case LLVMAdd:
    case LLVMAnd:
        for (unsigned i = 0; i < operand_count(value); i++)
            found = merge(search, found, array_of(search, operand(value, i)));
        return found;
    default:
        if (is_call_to(value, "__cocl_shared_pointer")) return &search->dynamic;
        return is_pointer(value) ? &search->unknown : NULL;
    }
}

static void find_arrays(LockstepSearch *search) {
    for (bool changed = true; changed;) {
        changed = false;
        EACH(node, search->flow->nodes)
            FOR_INSTRUCTIONS(value, node->block) {
                AccessedArray *old = map_get(&search->arrays, value);
                AccessedArray *new = merge(search, old, derive_array(search, value));
                if (new != old) map_put(&search->arrays, value, new);
                changed |= new != old;
                AccessedArray *stored =
                    LLVMIsAStoreInst(value) ? array_of(search, operand(value, 0)) : NULL;
                search->shared_escapes |= stored && stored->kind == SHARED;
            }
    }
}

static bool may_be_shared(const LockstepSearch *search, const AccessedArray *array) {
    return array->kind == SHARED || (array->kind == UNKNOWN && search->shared_escapes);
}

static bool may_overlap(const LockstepSearch *search, const AccessedArray *a,
                        const AccessedArray *b) {
    if (a == b) return true;
    if (a->kind == SHARED && b->kind == SHARED)
        return a == &search->dynamic || b == &search->dynamic;
    if (a->kind == SHARED || b->kind == SHARED)
        return may_be_shared(search, a) && may_be_shared(search, b);
    return a->kind != VARIABLE || b->kind != VARIABLE;
}

// Nothing has merged equal expressions yet.
static bool is_same(Value a, Value b, unsigned depth) {
    if (a == b) return true;
    if (!depth || !LLVMIsAInstruction(a) || opcode_of(a) != opcode_of(b) ||
        LLVMTypeOf(a) != LLVMTypeOf(b) || operand_count(a) != operand_count(b))
        return false;
    if (LLVMIsAGetElementPtrInst(a)
            ? LLVMGetGEPSourceElementType(a) != LLVMGetGEPSourceElementType(b)
            : !LLVMIsABinaryOperator(a) && !LLVMIsACastInst(a) && !is_pure_call(a))
        return false;
    for (unsigned i = 0; i < operand_count(a); i++)
        if (!is_same(operand(a, i), operand(b, i), depth - 1)) return false;
    return true;
}

static bool loses_lane(Value instruction) {
    LLVMOpcode opcode = opcode_of(instruction);
    if (opcode == LLVMCall) return !is_pure_call(instruction);
    if (opcode == LLVMAnd && LLVMIsAConstantInt(operand(instruction, 1)))
        return LLVMConstIntGetZExtValue(operand(instruction, 1)) % WARP_LANES == 0;
    return address_of(instruction) || opcode == LLVMLShr || opcode == LLVMAShr ||
           opcode == LLVMUDiv || opcode == LLVMSDiv;
}

// Whether an address follows the lane, as tile[threadIdx.x] does and slots[threadIdx.x / 32]
// doesn't.
static bool follows_lane(Value value, Map *answers) {
    enum { NO = 1, YES };
    if (!LLVMIsAInstruction(value)) return false;
    if (map_get_number(answers, value)) return map_get_number(answers, value) == YES;
    if (is_call_to(value, REGISTER_PREFIX "tid.x") || is_call_to(value, "__cocl_lane")) return true;
    map_put_number(answers, value, NO);
    if (loses_lane(value)) return false;
    unsigned following = 0;
    for (unsigned i = 0; i < operand_count(value); i++)
        following += follows_lane(operand(value, i), answers);
    // A thread's index less its lane is the same for the whole warp.
    if (!following || (opcode_of(value) == LLVMSub && following == 2)) return false;
    map_put_number(answers, value, YES);
    return true;
}

// Whether a value is certainly the same for the whole block.
static bool is_common(Value value, unsigned depth) {
    if (!LLVMIsAInstruction(value)) return true;
    if (LLVMIsACallInst(value))
        return starts_with(callee_name(value), REGISTER_PREFIX) &&
               !starts_with(callee_name(value), REGISTER_PREFIX "tid");
    if (!depth || address_of(value) || LLVMIsAPHINode(value)) return false;
    for (unsigned i = 0; i < operand_count(value); i++)
        if (!is_common(operand(value, i), depth - 1)) return false;
    return true;
}

// Whether lanes could read each other's elements, if two pointers were to one array.
static bool may_cross(Value a, Value b) {
    if (opcode_of(a) != LLVMGetElementPtr || opcode_of(b) != LLVMGetElementPtr) return false;
    return !is_same(operand(a, operand_count(a) - 1), operand(b, operand_count(b) - 1),
                    MOST_DEPTH) &&
           !is_common(a, MOST_DEPTH);
}

// An access since the last synchronisation.
typedef struct {
    const Access *access;
    bool is_from_last_turn, is_fenced;
} PendingAccess;
typedef VECTOR(PendingAccess) Pendings;

static bool conflicts(LockstepSearch *search, PendingAccess pending, const Access *b) {
    const Access *a = pending.access;
    if (!may_overlap(search, a->array, b->array) || (!a->writes && !b->writes)) return false;
    if (a == b && a->reads && a->writes) return false;
    if (LLVMIsConstant(b->address) || !is_same(a->address, b->address, MOST_DEPTH) ||
        (pending.is_from_last_turn && changes_in(search->flow, b->address, NULL, MOST_DEPTH)))
        return true;
    // The element is the thread's own, unless lanes share it. Even then nvcc would pass a plain
    // store's value straight to a load that always follows it.
    bool is_passed_on =
        !a->is_volatile && !b->is_volatile && !pending.is_fenced && a->reads != a->writes &&
        b->reads != b->writes &&
        LLVMGetInstructionParent(a->instruction) == LLVMGetInstructionParent(b->instruction);
    return !is_passed_on && !follows_lane(b->address, &(Map){0});
}

// Whether the code says that two accesses pass data between lanes, if they conflict.
static bool is_exchange(const LockstepSearch *search, PendingAccess pending, const Access *b) {
    const Access *a = pending.access;
    bool passes = a->writes && !b->writes && !LLVMIsAAtomicRMWInst(b->instruction);
    if (may_be_shared(search, a->array) && may_be_shared(search, b->array)) {
        // Volatile says that lanes pass data, even if they only overwrite what others have read.
        if (!a->writes) return b->is_volatile && LLVMIsAStoreInst(b->instruction);
        if (passes && (search->is_old || a->is_volatile || b->is_volatile)) return true;
    }
    // Fences, and volatile global memory, are more often meant for other blocks.
    bool is_marked = pending.is_fenced || (b->is_volatile && a->is_volatile);
    if (!passes || a->reads || !is_marked ||
        is_polling_for(search->flow, b->instruction, b->address, a->instruction))
        return false;
    if (a->array != b->array && !may_cross(a->address, b->address)) return false;
    bool is_one_element = is_same(a->address, b->address, MOST_DEPTH);
    if (is_one_element && pending.is_from_last_turn) return false;
    if (!is_one_element && !is_common(a->address, MOST_DEPTH)) return true;
    // A lane that has itself made the store learns nothing from another, unless their values
    // differ.
    return !dominates(node_holding(search->flow, a->instruction),
                      node_holding(search->flow, b->instruction)) ||
           (LLVMIsAStoreInst(a->instruction) &&
            follows_lane(operand(a->instruction, 0), &(Map){0}));
}

static bool add_pending(Pendings *pendings, PendingAccess new) {
    for (PendingAccess *old = pendings->items; old < pendings->items + pendings->count; old++) {
        if (old->access != new.access) continue;
        bool grows =
            new.is_from_last_turn > old->is_from_last_turn || new.is_fenced > old->is_fenced;
        old->is_from_last_turn |= new.is_from_last_turn;
        old->is_fenced |= new.is_fenced;
        return grows;
    }
    PUSH(*pendings, new);
    return true;
}

static void note_exchange(const LockstepSearch *search, const Access *a, const Access *b) {
    bool is_plain =
        (!a->is_volatile && !b->is_volatile) || (search->is_old && a->array->kind == SHARED);
    a->array->is_exchanged = b->array->is_exchanged = true;
    a->array->is_exchanged_plainly |= is_plain;
    b->array->is_exchanged_plainly |= is_plain;
}

static void look_for_exchange(LockstepSearch *search, const Access *access, Pendings *pendings) {
    if (!may_be_shared(search, access->array) && !access->is_volatile && !search->has_fence &&
        !(access->reads && access->writes))
        return;
    EACH(earlier, *pendings) {
        if (access->array->is_exchanged_plainly && earlier.access->array->is_exchanged_plainly)
            continue;
        if (is_exchange(search, earlier, access) && conflicts(search, earlier, access))
            note_exchange(search, earlier.access, access);
    }
    if (pendings->count >= MOST_PENDING)
        memmove(pendings->items, pendings->items + 1, --pendings->count * sizeof(PendingAccess));
    add_pending(pendings, (PendingAccess){.access = access});
}

static void meet_if_needed(LockstepSearch *search, const Access *access, Pendings *pendings) {
    if (!access->array->is_exchanged) return;
    bool must_meet = pendings->count >= MOST_PENDING;
    EACH(earlier, *pendings) {
        if (access->array->is_exchanged_plainly || access->is_volatile ||
            earlier.access->is_volatile)
            must_meet = must_meet || conflicts(search, earlier, access);
    }
    if (must_meet) {
        build_converge(before(access->instruction));
        pendings->count = 0;
    }
    add_pending(pendings, (PendingAccess){.access = access});
}

// A fence in a later loop is there to make that loop's loads repeat.
static void note_fence(const LockstepSearch *search, const FlowNode *node, Pendings pendings) {
    for (PendingAccess *at = pendings.items; at < pendings.items + pendings.count; at++)
        at->is_fenced |=
            !node->loop ||
            is_in_loop(node_holding(search->flow, at->access->instruction), node->loop);
}

// Carries the accesses since the last synchronisation along every path.
static void sweep(LockstepSearch *search,
                  void (*visit)(LockstepSearch *, const Access *, Pendings *), size_t most) {
    Pendings *at_start = NEW(Pendings, search->flow->nodes.count), pendings = {0};
    for (bool changed = true; changed;) {
        changed = false;
        EACH(node, search->flow->nodes) {
            pendings.count = 0;
            EACH(pending, at_start[node->order]) PUSH(pendings, pending);
            FOR_INSTRUCTIONS(instruction, node->block) {
                if (is_ordering_point(instruction)) pendings.count = 0;
                if (is_own_fence(instruction)) note_fence(search, node, pendings);
                const Access *access = map_get(&search->accesses, instruction);
                for (; access; access = access->next) visit(search, access, &pendings);
            }
            EACH(next, node->successors)
                EACH(pending, pendings) {
                    if (at_start[next->order].count >= most) break;
                    pending.is_from_last_turn |= is_back_edge(node, next);
                    changed |=
                        add_pending(&at_start[next->order], pending) && is_back_edge(node, next);
                }
        }
    }
}

static void note_access(LockstepSearch *search, Value instruction, Value address, bool reads,
                        bool writes) {
    AccessedArray *array = array_of(search, address);
    if (!array || array->kind == PRIVATE || LLVMGetMetadata(instruction, never_waits_mark()))
        return;
    bool is_volatile = LLVMIsACallInst(instruction)
                           ? !LLVMIsNull(operand(instruction, 3))
                           : reads != writes && !is_plain_access(instruction);
    Access *access = NEW(Access, 1), *next = map_get(&search->accesses, instruction);
    *access = (Access){instruction, address, array, reads, writes, is_volatile, next};
    map_put(&search->accesses, instruction, access);
    search->has_volatile |= is_volatile;
}

static void note_accesses(LockstepSearch *search, Value kernel) {
    search->accesses = (Map){0};
    Values instructions = instructions_of(kernel);
    EACH(access, instructions) {
        search->has_fence |= is_own_fence(access);
        if (address_of(access))
            note_access(search, access, address_of(access), !LLVMIsAStoreInst(access),
                        !only_reads(access));
        if (LLVMIsAMemIntrinsic(access))
            note_access(search, access, operand(access, 0), false, true);
        if (LLVMIsAMemCpyInst(access) || LLVMIsAMemMoveInst(access))
            note_access(search, access, operand(access, 1), true, false);
    }
}

// In `tile[i] = tile[i + 1]` of structs, lanes must be able to meet in the middle of the copy.
static void split_copies(LockstepSearch *search, Value kernel) {
    Values instructions = instructions_of(kernel);
    EACH(copy, instructions) {
        const Access *read = map_get(&search->accesses, copy);
        uint64_t bytes = 0;
        if (!read || !read->next || !is_number(operand(copy, 2), &bytes) ||
            !read->array->is_exchanged || !read->next->array->is_exchanged)
            continue;
        unsigned alignment = argument_alignment(copy, 1);
        Value held = LLVMBuildAlloca(at_entry(kernel), LLVMArrayType2(I8, bytes), "held");
        LLVMSetAlignment(held, alignment);
        LLVMBuildMemCpy(before(copy), held, alignment, read->address, alignment, operand(copy, 2));
        LLVMBuildMemCpy(before(copy), read->next->address, argument_alignment(copy, 0), held,
                        alignment, operand(copy, 2));
        replace(copy, NULL);
    }
    note_accesses(search, kernel);
}

static bool has_exchange(const LockstepSearch *search, Value kernel) {
    Values instructions = instructions_of(kernel);
    EACH(instruction, instructions)
        for (const Access *at = map_get(&search->accesses, instruction); at; at = at->next)
            if (at->array->is_exchanged) return true;
    return false;
}

static const Access *access_in(const LockstepSearch *search, const Race *race, size_t side) {
    const Access *access = map_get(&search->accesses, race->instructions[side]);
    while (access && access->address != race->addresses[side]) access = access->next;
    return access;
}

static void keep(Value kernel, bool is_old) {
    Flow flow = analyse_flow(kernel);
    LockstepSearch search = {&flow, is_old, .unknown = {.kind = UNKNOWN},
                             .dynamic = {.kind = SHARED}};
    find_arrays(&search);
    note_accesses(&search, kernel);
    if (is_old || search.has_volatile || search.has_fence)
        sweep(&search, look_for_exchange, 2 * (size_t)MOST_PENDING);
    Races races = find_races(&flow);
    EACH(race, races) {
        const Access *a = access_in(&search, &race, 0), *b = access_in(&search, &race, 1);
        if (race.is_signal)
            build_converge(before(race.instructions[1]));
        else if (a && b)
            note_exchange(&search, a, b);
    }
    if (!has_exchange(&search, kernel)) return;
    split_copies(&search, kernel);
    sweep(&search, meet_if_needed, SIZE_MAX);
    // LLVM would take a restrict pointer's data to be untouched while lanes meet.
    for (unsigned i = 0; i < LLVMCountParams(kernel); i++) {
        const AccessedArray *array = array_of(&search, LLVMGetParam(kernel, i));
        if (array && array->is_exchanged)
            LLVMRemoveEnumAttributeAtIndex(kernel, i + 1, attribute_kind("noalias"));
    }
}

void keep_lockstep(Translation *translation) {
    EACH(kernel, translation->kernels)
        keep(kernel, translation->options.arch < FIRST_ARCH_WITHOUT_LOCKSTEP);
}
