// Interprets a kernel's IR for the 32 lanes of one warp, on made-up inputs, to see which addresses
// they touch. The warp takes the blocks of code in order, each with the lanes that reach it, and a
// few turns of each loop. Integers and pointers are computed, and the rest is guessed. Lanes go
// both ways at a branch on a guess, and at one where they all agree, since another warp or launch
// may not.
#include "ir2cl/analysis/simulation.h"

#include "ir2cl/analysis/sync.h"
#include "ir2cl/ir/expression.h"

#include <stdlib.h>
#include <string.h>

#define ALL_LANES UINT32_MAX
#define FOR_LANES(lane, set)                                                                       \
    for (unsigned lane = 0; lane < WARP_LANES; lane++)                                             \
        if ((set) >> lane & 1)

static const unsigned turns_by_depth[] = {8, 3, 2};

// An address is a region, an object in it and an offset. Shared ones have 32 bits, as in PTX.
typedef enum { GLOBAL, SHARED, PRIVATE, PARAMETERS } MemoryRegion;
enum { REGION_SHIFT = 60, OBJECT_SHIFT = 36, SHARED_OBJECT_SHIFT = 20, LANE_SHIFT = 28 };
enum { MOST_OBJECTS = 1 << 11, STORED_CELLS = 1024 };

typedef struct {
    uint64_t address, value;
    bool is_guessed;
} Stored;

typedef struct {
    const Flow *flow;
    Inputs inputs;
    Observer *observer;
    bool has_rows;
    Map samples;
    VECTOR(SimulationSample *) owned;
    uint64_t objects;
    bool uses_arguments;
    LaneSet **entering; // by a node's order, then by predecessor
    Stored *stored;     // pointers, and private integers; a later one may evict an earlier
} Warp;

static MemoryRegion region_of(uint64_t address) {
    return (MemoryRegion)(address >> REGION_SHIFT & 3);
}
static uint64_t scramble(uint64_t number) { return number * 0x9e3779b97f4a7c15U >> 40; }

// Objects start in the middle of their range, for the sake of negative offsets.
static uint64_t object_address(MemoryRegion region, uint64_t number) {
    unsigned shift = region == SHARED ? SHARED_OBJECT_SHIFT : OBJECT_SHIFT;
    return (uint64_t)region << REGION_SHIFT | (2 * number + 1) << (shift - 1);
}

static uint64_t new_object(Warp *warp, MemoryRegion region) {
    return object_address(region, 1 + warp->objects++ % (MOST_OBJECTS - 1));
}

// 0 for a type that isn't computed.
static unsigned bits_of_type(Type type) {
    if (LLVMGetTypeKind(type) == LLVMPointerTypeKind) return 64;
    unsigned bits = LLVMGetTypeKind(type) == LLVMIntegerTypeKind ? LLVMGetIntTypeWidth(type) : 0;
    return bits <= 64 ? bits : 0;
}

static int64_t as_signed(uint64_t number, unsigned bits) {
    return bits ? (int64_t)(number << (64 - bits)) >> (64 - bits) : 0;
}

static bool is_same_in(const SimulationSample *sample, LaneSet lanes) {
    uint64_t first = sample->of[__builtin_ctz(lanes)];
    FOR_LANES(lane, lanes) if (sample->of[lane] != first) return false;
    return !(sample->guessed & lanes);
}

static SimulationSample everywhere(uint64_t number) {
    SimulationSample sample = {0};
    for (unsigned lane = 0; lane < WARP_LANES; lane++) sample.of[lane] = number;
    return sample;
}

static SimulationSample guess(void) {
    SimulationSample sample = {.guessed = ALL_LANES};
    for (unsigned lane = 0; lane < WARP_LANES; lane++) sample.of[lane] = lane;
    return sample;
}

// An integer that all lanes load from one place is as good as an argument.
static uint64_t argument_at(Warp *warp, uint64_t position) {
    warp->uses_arguments = true;
    return warp->inputs.argument + position * warp->inputs.spacing;
}

static SimulationSample compute(Warp *warp, Value value, LaneSet lanes);

static SimulationSample input_sample(Warp *warp, Value value) {
    if (!bits_of_type(LLVMTypeOf(value))) return guess();
    if (LLVMIsAConstantInt(value)) return everywhere(LLVMConstIntGetZExtValue(value));
    if (LLVMIsAConstantExpr(value)) return compute(warp, value, ALL_LANES);
    if (LLVMIsAGlobalVariable(value) && space_of(value) == SPACE_SHARED)
        return everywhere(LLVMIsDeclaration(value) ? object_address(SHARED, 0)
                                                   : new_object(warp, SHARED));
    if (LLVMIsAGlobalVariable(value)) return everywhere(new_object(warp, GLOBAL));
    if (!LLVMIsAArgument(value)) return everywhere(0);
    Value kernel = LLVMGetParamParent(value);
    unsigned index = 0;
    while (LLVMGetParam(kernel, index) != value) index++;
    if (!is_pointer(value)) return everywhere(argument_at(warp, index));
    if (has_attribute(kernel, index + 1, "byval")) return everywhere(new_object(warp, PARAMETERS));
    bool aliases = warp->inputs.pointers_alias && !has_attribute(kernel, index + 1, "noalias");
    return everywhere(aliases ? object_address(GLOBAL, 0) : new_object(warp, GLOBAL));
}

static SimulationSample *sample_of(Warp *warp, Value value) {
    SimulationSample *sample = map_get(&warp->samples, value);
    if (sample) return sample;
    sample = NEW(SimulationSample, 1);
    *sample = LLVMIsAInstruction(value) ? guess() : input_sample(warp, value);
    sample->is_certain = LLVMIsAConstantInt(value) != NULL;
    map_put(&warp->samples, value, sample);
    PUSH(warp->owned, sample);
    return sample;
}

static uint64_t calculate(LLVMOpcode opcode, uint64_t a, uint64_t b, unsigned bits) {
    int64_t x = as_signed(a, bits), y = as_signed(b, bits);
    switch (opcode) {
    case LLVMAdd: return a + b;
    case LLVMSub: return a - b;
    case LLVMMul: return a * b;
    case LLVMAnd: return a & b;
    case LLVMOr: return a | b;
    case LLVMXor: return a ^ b;
    case LLVMShl: return b < bits ? a << b : 0;
    case LLVMLShr: return b < bits ? a >> b : 0;
    case LLVMAShr: return (uint64_t)(x >> (b < bits ? b : bits - 1));
    case LLVMUDiv: return b ? a / b : 0;
    case LLVMURem: return b ? a % b : 0;
    case LLVMSDiv: return y == -1 ? -a : y ? (uint64_t)(x / y) : 0;
    default: return y && y != -1 ? (uint64_t)(x % y) : 0;
    }
}

static bool holds(LLVMIntPredicate predicate, uint64_t a, uint64_t b, unsigned bits) {
    int64_t x = as_signed(a, bits), y = as_signed(b, bits);
    switch (predicate) {
    case LLVMIntEQ: return a == b;
    case LLVMIntNE: return a != b;
    case LLVMIntUGT: return a > b;
    case LLVMIntUGE: return a >= b;
    case LLVMIntULT: return a < b;
    case LLVMIntULE: return a <= b;
    case LLVMIntSGT: return x > y;
    case LLVMIntSGE: return x >= y;
    case LLVMIntSLT: return x < y;
    default: return x <= y;
    }
}

static SimulationSample index_sample(const Warp *warp, const char *name) {
    SimulationSample sample = everywhere(*name == 'n');
    if (starts_with(name, "ctaid")) return everywhere(warp->inputs.block);
    if (starts_with(name, "nctaid")) return everywhere(warp->inputs.block + 1);
    unsigned threads = WARP_LANES * (warp->inputs.warp + 1), row = threads;
    if (warp->has_rows) row = warp->inputs.has_whole_rows ? WARP_LANES : WARP_LANES / 2;
    if (equal(name, "ntid.x")) return everywhere(row);
    if (equal(name, "ntid.y")) return everywhere(threads / row);
    for (unsigned lane = 0; *name == 't' && !ends_with(name, "z") && lane < WARP_LANES; lane++) {
        unsigned rank = threads - WARP_LANES + lane;
        sample.of[lane] = ends_with(name, "x") ? rank % row : rank / row;
    }
    return sample;
}

static SimulationSample call_sample(Warp *warp, Value call, LaneSet lanes) {
    static const struct {
        const char *name;
        LLVMIntPredicate prefers;
    } choices[] = {{"llvm.smin.", LLVMIntSLT},
                   {"llvm.smax.", LLVMIntSGT},
                   {"llvm.umin.", LLVMIntULT},
                   {"llvm.umax.", LLVMIntUGT}};
    const char *name = callee_name(call);
    if (starts_with(name, REGISTER_PREFIX))
        return index_sample(warp, name + strlen(REGISTER_PREFIX));
    if (starts_with(name, "llvm.is.constant.")) return everywhere(0);
    SimulationSample result = guess();
    if (equal(name, "__cocl_lane")) result.guessed = 0;
    if (!LLVMGetNumArgOperands(call)) return result;
    const SimulationSample *a = sample_of(warp, operand(call, 0));
    if (equal(name, "__cocl_shuffle_index"))
        return everywhere(sample_of(warp, operand(call, 1))->of[__builtin_ctz(lanes)]);
    if (equal(name, "__cocl_shared_offset") || equal(name, "__cocl_shared_pointer")) {
        result = *a;
        FOR_LANES(lane, lanes) result.of[lane] |= (uint64_t)SHARED << REGION_SHIFT;
    }
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        if (!starts_with(name, choices[i].name)) continue;
        const SimulationSample *b = sample_of(warp, operand(call, 1));
        result.guessed = a->guessed | b->guessed;
        FOR_LANES(lane, lanes)
        result.of[lane] =
            (holds(choices[i].prefers, a->of[lane], b->of[lane], width_of(call)) ? a : b)->of[lane];
    }
    return result;
}

static Stored *stored_at(const Warp *warp, uint64_t address) {
    return &warp->stored[scramble(address) % STORED_CELLS];
}

// Lanes that load neighbouring integers get different small ones, as from a permutation.
static SimulationSample load_sample(Warp *warp, Value load, LaneSet lanes) {
    if (LLVMGetMetadata(load, never_waits_mark())) return guess();
    const SimulationSample *from = sample_of(warp, address_of(load));
    SimulationSample result = {.guessed = from->guessed};
    bool is_same = is_same_in(from, lanes) && lanes & (lanes - 1);
    uint64_t bytes = size_of(LLVMTypeOf(load));
    FOR_LANES(lane, lanes) {
        uint64_t address = from->of[lane];
        const Stored *stored = stored_at(warp, address);
        if (address && stored->address == address) {
            result.of[lane] = stored->value;
            result.guessed |= (LaneSet)stored->is_guessed << lane;
        } else if (is_pointer(load) && region_of(address) == PRIVATE) {
            result.of[lane] = address; // whose value is forgotten, and may be private too
        } else if (is_pointer(load)) {
            result.of[lane] = object_address(
                GLOBAL,
                warp->inputs.pointers_alias ? 0 : MOST_OBJECTS + scramble(address) % (1 << 20));
        } else if (is_same || region_of(address) == PARAMETERS) {
            result.of[lane] = argument_at(warp, scramble(address) % 16);
        } else {
            result.of[lane] = (address / bytes * 5 + 3) % WARP_LANES;
            result.guessed |= 1U << lane;
        }
    }
    return result;
}

static SimulationSample offset_sample(Warp *warp, Value gep, LaneSet lanes) {
    SimulationSample result = *sample_of(warp, operand(gep, 0));
    Steps steps = steps_of(gep);
    FOR_LANES(lane, lanes) result.of[lane] += steps.bytes;
    EACH(step, steps.varying) {
        const SimulationSample *index = sample_of(warp, step.index);
        unsigned bits = bits_of_type(LLVMTypeOf(step.index));
        FOR_LANES(lane, lanes)
        result.of[lane] += (uint64_t)as_signed(index->of[lane], bits) * step.scale;
        result.guessed |= index->guessed;
    }
    free(steps.varying.items);
    return result;
}

static SimulationSample compute(Warp *warp, Value value, LaneSet lanes) {
    LLVMOpcode opcode = opcode_of(value);
    if (opcode == LLVMCall) return call_sample(warp, value, lanes);
    if (opcode == LLVMLoad) return load_sample(warp, value, lanes);
    if (opcode == LLVMGetElementPtr) return offset_sample(warp, value, lanes);
    if (opcode == LLVMAlloca) {
        SimulationSample result = everywhere(new_object(warp, PRIVATE));
        FOR_LANES(lane, lanes) result.of[lane] += (uint64_t)lane << LANE_SHIFT;
        return result;
    }
    unsigned bits = bits_of_type(LLVMTypeOf(operand(value, 0)));
    if (!bits || address_of(value)) return guess();
    SimulationSample result = *sample_of(warp, operand(value, 0));
    if (opcode == LLVMSExt)
        FOR_LANES(lane, lanes) result.of[lane] = (uint64_t)as_signed(result.of[lane], bits);
    if (operand_count(value) == 1) return result;
    const SimulationSample *b = sample_of(warp, operand(value, 1));
    result.guessed |= b->guessed;
    if (opcode == LLVMSelect) {
        const SimulationSample *c = sample_of(warp, operand(value, 2));
        FOR_LANES(lane, lanes) result.of[lane] = (result.of[lane] ? b : c)->of[lane];
        result.guessed |= c->guessed;
    } else if (opcode == LLVMICmp) {
        LLVMIntPredicate predicate = LLVMGetICmpPredicate(value);
        FOR_LANES(lane, lanes)
        result.of[lane] = holds(predicate, result.of[lane], b->of[lane], bits);
    } else {
        FOR_LANES(lane, lanes)
        result.of[lane] = calculate(opcode, result.of[lane], b->of[lane], bits);
    }
    return result;
}

static void assign(Warp *warp, Value instruction, const SimulationSample *result, LaneSet lanes) {
    SimulationSample *sample = sample_of(warp, instruction);
    uint64_t mask = UINT64_MAX >> (64 - bits_of_type(LLVMTypeOf(instruction)));
    FOR_LANES(lane, lanes) sample->of[lane] = result->of[lane] & mask;
    sample->is_certain = result->is_certain;
    sample->guessed = (sample->guessed & ~lanes) | (result->guessed & lanes);
}

static void observe(Warp *warp, Value instruction, Value address, bool writes, LaneSet lanes) {
    SimulatedAccess access = {instruction, address, sample_of(warp, address), lanes, 1, false};
    MemoryRegion region = region_of(access.addresses->of[__builtin_ctz(lanes)]);
    if (region > SHARED || LLVMGetMetadata(instruction, never_waits_mark())) return;
    access.is_shared = region == SHARED;
    if (!LLVMIsACallInst(instruction))
        access.bytes = size_of(LLVMTypeOf(
            LLVMIsALoadInst(instruction) ? instruction
                                         : operand(instruction, !LLVMIsAStoreInst(instruction))));
    else if (LLVMIsAConstantInt(operand(instruction, 2)))
        access.bytes = LLVMConstIntGetZExtValue(operand(instruction, 2));
    (writes ? warp->observer->write : warp->observer->read)(warp->observer, &access);
}

static void remember(Warp *warp, Value store, LaneSet lanes) {
    Value value = operand(store, 0);
    if (!bits_of_type(LLVMTypeOf(value))) return;
    const SimulationSample *to = sample_of(warp, address_of(store)), *data = sample_of(warp, value);
    FOR_LANES(lane, lanes) {
        if (is_pointer(value) || region_of(to->of[lane]) == PRIVATE)
            *stored_at(warp, to->of[lane]) =
                (Stored){to->of[lane], data->of[lane], data->guessed >> lane & 1};
    }
}

static void run_instruction(Warp *warp, Value instruction, LaneSet lanes) {
    if (address_of(instruction)) {
        observe(warp, instruction, address_of(instruction), !only_reads(instruction), lanes);
        if (LLVMIsAStoreInst(instruction)) remember(warp, instruction, lanes);
    } else if (LLVMIsAMemIntrinsic(instruction)) {
        if (!LLVMIsAMemSetInst(instruction))
            observe(warp, instruction, operand(instruction, 1), false, lanes);
        observe(warp, instruction, operand(instruction, 0), true, lanes);
    } else if (is_own_fence(instruction)) {
        warp->observer->fence(warp->observer);
    } else if (is_ordering_point(instruction)) {
        warp->observer->synchronise(warp->observer);
    }
    if (!bits_of_type(LLVMTypeOf(instruction))) return;
    // Arithmetic is done in idle lanes too, to tell whether a test depends on the lane.
    if (!address_of(instruction) && !sync_of(instruction)) lanes = ALL_LANES;
    SimulationSample result = compute(warp, instruction, lanes);
    result.is_certain = LLVMIsABinaryOperator(instruction) || LLVMIsACastInst(instruction) ||
                        LLVMIsAICmpInst(instruction);
    for (unsigned i = 0; result.is_certain && i < operand_count(instruction); i++)
        result.is_certain = sample_of(warp, operand(instruction, i))->is_certain;
    assign(warp, instruction, &result, lanes);
}

static LaneSet *edge(const Warp *warp, const FlowNode *from, const FlowNode *to) {
    size_t i = 0;
    while (to->predecessors.items[i] != from) i++;
    return &warp->entering[to->order][i];
}

static LaneSet lanes_entering(const Warp *warp, const FlowNode *node) {
    LaneSet lanes = node->order ? 0 : ALL_LANES;
    for (size_t i = 0; i < node->predecessors.count; i++) lanes |= warp->entering[node->order][i];
    return lanes;
}

// A lane that went both ways takes the later one's value.
static void run_phis(Warp *warp, const FlowNode *node, LaneSet lanes) {
    Values phis = phis_of(node->block);
    if (!phis.count) return;
    SimulationSample *results = NEW(SimulationSample, phis.count);
    EACH(phi, phis) {
        SimulationSample *result = &results[phi_index];
        unsigned ways = 0;
        for (unsigned i = 0; bits_of_type(LLVMTypeOf(phi)) && i < operand_count(phi); i++) {
            const FlowNode *from = node_of(warp->flow, LLVMGetIncomingBlock(phi, i));
            LaneSet coming = from ? *edge(warp, from, node) : 0;
            if (!coming) continue;
            const SimulationSample *input = sample_of(warp, operand(phi, i));
            FOR_LANES(lane, coming) result->of[lane] = input->of[lane];
            result->guessed |= input->guessed & coming;
            result->is_certain = !ways++ && input->is_certain;
        }
    }
    EACH(phi, phis)
        if (bits_of_type(LLVMTypeOf(phi))) assign(warp, phi, &results[phi_index], lanes);
    free(results);
    free((void *)phis.items);
}

static bool leaves_loop(const FlowNode *node) {
    EACH(next, node->successors)
        if (node->loop && !is_in_loop(next, node->loop)) return true;
    return false;
}

static void run_branch(Warp *warp, const FlowNode *node, LaneSet lanes, unsigned turn) {
    Value branch = LLVMGetBasicBlockTerminator(node->block);
    LaneSet both = lanes, taken = 0;
    if (LLVMIsABranchInst(branch) && node->successors.count == 2) {
        const SimulationSample *test = sample_of(warp, LLVMGetCondition(branch));
        FOR_LANES(lane, lanes) taken |= (LaneSet)test->of[lane] << lane;
        // A loop's own test is believed once it has been entered, or its counter would overrun. So
        // is any test with whole rows, where it usually keeps the warp out of another one's work.
        bool is_believed =
            test->is_certain || warp->inputs.has_whole_rows || (turn && leaves_loop(node));
        if (is_believed || !is_same_in(test, ALL_LANES)) both = test->guessed & lanes;
    }
    EACH(next, node->successors)
        *edge(warp, node, next) |= both | (next_index ? lanes & ~taken : taken);
}

static void run_node(Warp *warp, const FlowNode *node, unsigned turn) {
    LaneSet lanes = lanes_entering(warp, node);
    if (!lanes) return;
    run_phis(warp, node, lanes);
    memset(warp->entering[node->order], 0, node->predecessors.count * sizeof(LaneSet));
    for (Value at = first_after_phis(node->block); at; at = LLVMGetNextInstruction(at))
        run_instruction(warp, at, lanes);
    run_branch(warp, node, lanes, turn);
}

// Runs a loop, or the whole kernel if `header` is NULL. Returns the order of the node after it.
static size_t run_loop(Warp *warp, const FlowNode *header, unsigned depth) {
    const Nodes nodes = warp->flow->nodes;
    unsigned turns = header && depth <= COUNT_OF(turns_by_depth) ? turns_by_depth[depth - 1] : 1;
    size_t first = header ? header->order : 0, n = first;
    for (unsigned turn = 0; !turn || (turn < turns && lanes_entering(warp, header)); turn++) {
        for (n = first; n < nodes.count && (!header || is_in_loop(nodes.items[n], header));) {
            if (nodes.items[n]->loop == header)
                run_node(warp, nodes.items[n++], turn);
            else
                n = run_loop(warp, nodes.items[n], depth + 1);
        }
    }
    if (!header) return n;
    // The lanes that would go on leave by every exit.
    LaneSet staying = lanes_entering(warp, header);
    memset(warp->entering[first], 0, header->predecessors.count * sizeof(LaneSet));
    for (size_t inside = first; staying && inside < n; inside++)
        EACH(next, nodes.items[inside]->successors)
            if (!is_in_loop(next, header)) *edge(warp, nodes.items[inside], next) |= staying;
    return n;
}

// A kernel that reads threadIdx.y may have rows shorter than a warp.
static bool has_rows(const Flow *flow) {
    EACH(node, flow->nodes)
        FOR_INSTRUCTIONS(call, node->block)
            if (is_call_to(call, REGISTER_PREFIX "tid.y")) return true;
    return false;
}

bool simulate_warp(const Flow *flow, Inputs inputs, Observer *observer) {
    Warp warp = {flow,
                 inputs,
                 observer,
                 has_rows(flow),
                 .entering = NEW(LaneSet *, flow->nodes.count),
                 .stored = NEW(Stored, STORED_CELLS)};
    EACH(node, flow->nodes) warp.entering[node->order] = NEW(LaneSet, node->predecessors.count + 1);
    run_loop(&warp, NULL, 0);
    EACH(sample, warp.owned) free(sample);
    free(warp.stored);
    return warp.uses_arguments;
}
