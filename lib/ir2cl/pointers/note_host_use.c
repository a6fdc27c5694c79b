// Flags the buffers through which a kernel may talk to the host while it runs, as by polling a
// flag. The runtime then knows when a copy of managed or pinned memory will not do. An atomic that
// is volatile is one of the whole system, such as atomicAdd_system.
//
// Needs lowered pointers. Changes only the flags of the kernel and its arguments.
#include "ir2cl/analysis/polling.h"
#include "ir2cl/analysis/sync.h"
#include "ir2cl/ir/expression.h"
#include "ir2cl/ir/kernel.h"
#include "ir2cl/pointers/passes.h"

enum { MOST_DEPTH = 4 };

typedef struct {
    Kernel *kernel;
    Map flags; // pointer -> the flags that it has passed on
} Flagging;

// A pointer that comes from no argument was looked up by its address.
static void flag_roots(Flagging *flagging, Value start, uint32_t flags) {
    Values work = one_value(start);
    EACH(pointer, work) {
        uint32_t known = (uint32_t)(uintptr_t)map_get(&flagging->flags, pointer);
        if ((known & flags) == flags || !LLVMIsAInstruction(pointer)) continue;
        map_put(&flagging->flags, pointer, (void *)(uintptr_t)(known | flags));
        Argument *argument = argument_of(flagging->kernel, pointer);
        if (argument && argument->abi.kind == ARGUMENT_BUFFER) argument->abi.flags |= flags;
        if (!argument && (LLVMIsACallInst(pointer) || LLVMIsAIntToPtrInst(pointer)))
            flagging->kernel->slab_flags |= flags;
        for (unsigned i = 0; !LLVMIsACallInst(pointer) && i < operand_count(pointer); i++)
            if (is_pointer(operand(pointer, i))) PUSH(work, operand(pointer, i));
    }
}

static bool is_update(Value access) {
    return LLVMIsAAtomicRMWInst(access) || LLVMIsAAtomicCmpXchgInst(access);
}

static uint32_t flags_of(Value access, bool has_fence) {
    uint32_t flags = has_fence && !LLVMIsALoadInst(access) ? ARGUMENT_FENCED : 0;
    if (is_update(access)) return flags | (LLVMGetVolatile(access) ? ARGUMENT_SHARED_ATOMICS : 0);
    return flags | (is_plain_access(access) ? 0 : ARGUMENT_LIVE);
}

// A loop that tries one slot of a table after another waits for nobody.
static bool may_await_host(const Flow *flow, Value poll) {
    return LLVMGetVolatile(poll) || (!is_update(poll) && !is_plain_access(poll)) ||
           !changes_in(flow, address_of(poll), node_holding(flow, poll)->loop, MOST_DEPTH);
}

// A loop with a bound ends unaided, but only rereads a word in order to see it change.
static bool rereads(const Flow *flow, Value access) {
    const FlowNode *node = node_holding(flow, access);
    bool reads =
        LLVMIsALoadInst(access) || (LLVMIsAAtomicRMWInst(access) &&
                                    is_exactly(operand(access, 1), 0) && LLVMGetFirstUse(access));
    return reads && !is_plain_access(access) && node && node->loop &&
           !changes_in(flow, address_of(access), node->loop, MOST_DEPTH);
}

static Value buffer_of(Value pointer) {
    while (opcode_of(pointer) == LLVMGetElementPtr) pointer = operand(pointer, 0);
    return pointer;
}

// Whether the kernel's own threads seem to write what it polls, as with a lock or a look-back scan.
static bool is_answered(const Kernel *kernel, Value poll, Values accesses) {
    uint64_t polled_at = 0;
    Value polled = strip_offsets(address_of(poll), &polled_at);
    EACH(write, accesses) {
        if (LLVMIsALoadInst(write) || write == poll) continue;
        uint64_t written_at = 0;
        Value written = strip_offsets(address_of(write), &written_at);
        bool may_meet = !is_plain_access(write) && argument_of(kernel, buffer_of(written)) ==
                                                       argument_of(kernel, buffer_of(polled));
        if (written == polled ? written_at == polled_at : may_meet) return true;
    }
    return false;
}

static void note(Kernel *kernel) {
    Values instructions = instructions_of(kernel->function), accesses = {0};
    bool has_fence = false, is_plain = true;
    EACH(instruction, instructions) {
        has_fence |= is_call_to(instruction, "__cocl_fence_system");
        is_plain &= !is_fence(instruction);
        if (!address_of(instruction) || space_of(address_of(instruction)) != SPACE_GLOBAL ||
            LLVMGetMetadata(instruction, never_waits_mark()))
            continue;
        PUSH(accesses, instruction);
        is_plain &= is_plain_access(instruction);
    }
    if (is_plain) return;
    Flagging flagging = {.kernel = kernel};
    Flow flow = analyse_flow(kernel->function);
    Map polls = flow.is_reducible ? find_polls(&flow) : (Map){0};
    EACH(access, accesses) {
        uint32_t flags = flags_of(access, has_fence);
        bool is_polled = flow.is_reducible
                             ? (map_get(&polls, access) && may_await_host(&flow, access)) ||
                                   rereads(&flow, access)
                             : !LLVMIsAStoreInst(access) && !is_plain_access(access);
        if (is_polled) flags |= ARGUMENT_POLLED | ARGUMENT_LIVE;
        if (is_polled && (has_fence || !is_answered(kernel, access, accesses)))
            flags |= ARGUMENT_AWAITED;
        if (flags) flag_roots(&flagging, address_of(access), flags);
    }
}

void note_host_use(Translation *translation) {
    for (size_t i = 0; i < translation->kernels.count; i++) note(&translation->details[i]);
}
