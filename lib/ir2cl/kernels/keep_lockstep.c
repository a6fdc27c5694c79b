// Needs inlined kernels whose loads and stores are as the user wrote them. Before sm_70 a warp ran
// in step, and old code passes data through shared memory with no barrier. Where a store is
// followed by a load of what may be another lane's element, with nothing between that orders
// memory, this makes the warp's lanes meet before each access that could conflict with an earlier
// one. It applies to volatile accesses, and below sm_70 to all of those to shared memory.
#include "ir2cl/analysis/flow.h"
#include "ir2cl/analysis/sync.h"
#include "ir2cl/passes.h"

enum { FIRST_ARCH_WITHOUT_LOCKSTEP = 70, MOST_DEPTH = 8 };

// A copy makes two of these.
typedef struct Access {
    Value instruction, address, array;
    bool reads, writes, is_volatile, is_global;
    struct Access *next; // of the same instruction
} Access;

typedef struct {
    const Flow *flow;
    bool is_old, has_volatile;
    Map accesses;  // instruction -> its first Access
    Map exchanged; // arrays that lanes pass data through
    Value dynamic; // stands for every extern array, and for pointers that may reach several
} Search;

static Value array_behind(Search *search, Value pointer, Map *seen) {
    if (map_get(seen, pointer)) return NULL;
    map_put(seen, pointer, pointer);
    if (LLVMIsAGlobalVariable(pointer) && space_of(pointer) == SPACE_SHARED)
        return LLVMIsDeclaration(pointer) ? search->dynamic : pointer;
    if (is_call_to(pointer, "__cocl_shared_pointer")) return search->dynamic;
    LLVMOpcode opcode = opcode_of(pointer);
    if (opcode != LLVMGetElementPtr && opcode != LLVMAddrSpaceCast && opcode != LLVMPHI &&
        opcode != LLVMSelect && opcode != LLVMIntToPtr && opcode != LLVMPtrToInt &&
        opcode != LLVMAdd && opcode != LLVMAnd)
        return NULL;
    Value found = NULL;
    unsigned count = opcode == LLVMGetElementPtr ? 1 : operand_count(pointer);
    for (unsigned i = 0; i < count; i++) {
        Value array = array_behind(search, operand(pointer, i), seen);
        if (array) found = found && found != array ? search->dynamic : array;
    }
    return found;
}

// Outside shared memory, the pointer that an address is computed from stands for its array.
static Value base_of(Value pointer) {
    while (opcode_of(pointer) == LLVMGetElementPtr || opcode_of(pointer) == LLVMAddrSpaceCast)
        pointer = operand(pointer, 0);
    return pointer;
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
        return LLVMConstIntGetZExtValue(operand(instruction, 1)) % 32 == 0;
    return address_of(instruction) || opcode == LLVMLShr || opcode == LLVMAShr ||
           opcode == LLVMUDiv || opcode == LLVMSDiv;
}

// Whether an address follows the lane, as tile[threadIdx.x] does and slots[threadIdx.x / 32]
// doesn't.
static bool follows_lane(Value value, Map *answers) {
    enum { NO = 1, YES };
    if (!LLVMIsAInstruction(value)) return false;
    if (map_get_number(answers, value)) return map_get_number(answers, value) == YES;
    if (is_call_to(value, "llvm.nvvm.read.ptx.sreg.tid.x") || is_call_to(value, "__cocl_lane"))
        return true;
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

typedef struct {
    const Access *access;
    bool is_from_last_turn;
} Pending;
typedef VECTOR(Pending) Pendings;

static bool conflicts(const Search *search, Pending pending, const Access *b) {
    const Access *a = pending.access;
    bool may_overlap = !a->is_global && !b->is_global &&
                       (a->array == search->dynamic || b->array == search->dynamic);
    if (a->array != b->array && !may_overlap) return false;
    if ((!a->writes && !b->writes) || (a->reads && a->writes && b->reads && b->writes))
        return false;
    bool is_volatile = a->is_volatile || b->is_volatile;
    if (!search->is_old && !is_volatile) return false;
    if (LLVMIsConstant(b->address) || !is_same(a->address, b->address, MOST_DEPTH) ||
        (pending.is_from_last_turn && changes_in(search->flow, b->address, NULL, MOST_DEPTH)))
        return true;
    // The element is the thread's own, unless lanes share it. Even then nvcc would pass a plain
    // store's value straight to a load that always follows it.
    bool is_passed_on =
        !is_volatile && a->reads != a->writes &&
        LLVMGetInstructionParent(a->instruction) == LLVMGetInstructionParent(b->instruction);
    return !is_passed_on && !follows_lane(b->address, &(Map){0});
}

// Whether two accesses that conflict pass data between lanes.
static bool is_exchange(const Search *search, Pending pending, const Access *b) {
    const Access *a = pending.access;
    // Volatile says that lanes pass data, even if they only overwrite what others have read.
    if (!b->is_global)
        return a->writes ? !b->writes : b->is_volatile && LLVMIsAStoreInst(b->instruction);
    // In global memory it more often marks what other blocks write. So the load must not poll, and
    // it and the store must both follow the lane, or name one element that only some lanes store.
    if (!a->writes || b->writes) return false;
    const Node *store = node_holding(search->flow, a->instruction);
    const Node *load = node_holding(search->flow, b->instruction);
    if (load->loop && !is_in_loop(store, load->loop) &&
        !changes_in(search->flow, b->address, load->loop, MOST_DEPTH))
        return false;
    if (!is_same(a->address, b->address, MOST_DEPTH))
        return follows_lane(a->address, &(Map){0}) && follows_lane(b->address, &(Map){0});
    for (const Node *at = load; at; at = at->dominator)
        if (at == store) return false;
    return !pending.is_from_last_turn;
}

static bool add_pending(Pendings *pendings, Pending new) {
    EACH(old, *pendings) {
        if (old.access == new.access && old.is_from_last_turn >= new.is_from_last_turn)
            return false;
    }
    PUSH(*pendings, new);
    return true;
}

static void visit(Search *search, const Access *first, Pendings *pendings, bool inserts) {
    bool must_meet = false;
    for (const Access *access = first; access; access = access->next)
        EACH(earlier, *pendings) {
            if (!conflicts(search, earlier, access)) continue;
            if (is_exchange(search, earlier, access)) {
                map_put(&search->exchanged, access->array, access->array);
                map_put(&search->exchanged, earlier.access->array, access->array);
            }
            must_meet |= inserts && map_get(&search->exchanged, access->array);
        }
    if (must_meet) {
        build_converge(before(first->instruction));
        pendings->count = 0;
    }
    for (const Access *access = first; access; access = access->next)
        add_pending(pendings, (Pending){access, false});
}

// Carries the accesses since the last synchronisation along every path.
static void sweep(Search *search, bool inserts) {
    Pendings *at_start = NEW(Pendings, search->flow->nodes.count);
    for (bool changed = true; changed;) {
        changed = false;
        EACH(node, search->flow->nodes) {
            Pendings pendings = {0};
            EACH(pending, at_start[node->order]) PUSH(pendings, pending);
            FOR_INSTRUCTIONS(instruction, node->block) {
                if (orders_memory(callee_name(instruction)) && sync_of(instruction))
                    pendings.count = 0;
                visit(search, map_get(&search->accesses, instruction), &pendings, inserts);
            }
            EACH(next, node->successors)
                EACH(pending, pendings) {
                    pending.is_from_last_turn |= is_back_edge(node, next);
                    changed |=
                        add_pending(&at_start[next->order], pending) && is_back_edge(node, next);
                }
        }
    }
}

static void note_access(Search *search, Value instruction, Value address, bool reads, bool writes) {
    bool is_volatile =
        reads != writes && (LLVMIsACallInst(instruction) ? !LLVMIsNull(operand(instruction, 3))
                                                         : LLVMGetVolatile(instruction));
    Value array = array_behind(search, address, &(Map){0});
    bool is_global = !array;
    if (is_global) array = base_of(address);
    if (is_global && (!is_volatile || LLVMIsAAllocaInst(array))) return;
    Access *access = NEW(Access, 1), *next = map_get(&search->accesses, instruction);
    *access = (Access){instruction, address, array, reads, writes, is_volatile, is_global, next};
    map_put(&search->accesses, instruction, access);
    search->has_volatile |= is_volatile;
}

static void keep(Value kernel, bool is_old) {
    Search search = {.is_old = is_old, .dynamic = kernel};
    Values instructions = instructions_of(kernel);
    EACH(access, instructions) {
        if (address_of(access))
            note_access(&search, access, address_of(access), !LLVMIsAStoreInst(access),
                        !LLVMIsALoadInst(access));
        if (LLVMIsAMemIntrinsic(access))
            note_access(&search, access, operand(access, 0), false, true);
        if (LLVMIsAMemCpyInst(access) || LLVMIsAMemMoveInst(access))
            note_access(&search, access, operand(access, 1), true, false);
    }
    if (!search.accesses.count || (!is_old && !search.has_volatile)) return;
    Flow flow = analyse_flow(kernel);
    search.flow = &flow;
    sweep(&search, false);
    if (search.exchanged.count) sweep(&search, true);
}

void keep_lockstep(Translation *translation) {
    EACH(kernel, translation->kernels)
        keep(kernel, translation->options.arch < FIRST_ARCH_WITHOUT_LOCKSTEP);
}
