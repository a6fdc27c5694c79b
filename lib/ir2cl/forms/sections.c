// Finds a kernel's sections (sections.h). One starts as the code round a point that the block may
// not reach together. It grows until it has one way in and one way out, each taken by the whole
// block, and until it holds all that its threads may wait for.
#include "ir2cl/forms/sections.h"

#include "ir2cl/analysis/masks.h"
#include "ir2cl/ir/threads.h"

enum { MOST_COPIED = 16 }; // instructions that the code after each of several points repeats

Arrivals analyse_arrivals(const Flow *flow, Across warps) {
    Arrivals arrivals = {.block = analyse_uniformity(flow, ACROSS_BLOCK | ACROSS_STAYING)};
    arrivals.warp = warps ? analyse_uniformity(flow, warps | ACROSS_STAYING) : arrivals.block;
    arrivals.joins_late = arrivals.block.joins_late || arrivals.warp.joins_late ||
                          analyse_uniformity(flow, ACROSS_BLOCK).joins_late;
    arrivals.unequal_masks = points_with_unequal_masks(flow);
    return arrivals;
}

bool meets_in_place(const Arrivals *arrivals, Value point) {
    SyncScope scope = sync_of(point)->scope;
    if (arrivals->joins_late || scope == SYNC_YIELD || map_get(&arrivals->unequal_masks, point))
        return false;
    if (scope == SYNC_BLOCK) return is_reached_together(&arrivals->block, point);
    if (scope != SYNC_WARP || is_reached_together(&arrivals->warp, point)) return true;
    // The old warp functions take the lanes that have just converged.
    Value mask = operand(point, 0);
    return is_call_to(mask, "__cocl_activemask") &&
           LLVMGetInstructionParent(mask) == LLVMGetInstructionParent(point);
}

// What a thread in a section may wait for other threads to do. Each includes those before it, and
// all but the last end at the next barrier, which no thread passes while another waits.
typedef enum { AWAITS_NOTHING, AWAITS_WARP_POINTS, AWAITS_WRITES, AWAITS_EXITS } Awaited;

// A section while it grows. It starts at its entry's terminator, and ends before its exit.
typedef struct {
    FlowNode *entry, *exit;
    Nodes nodes; // between those
    Map inside;  // the same
    Awaited awaited;
    bool waits;
} Span;

typedef struct {
    Flow flow;
    FlowNode *last; // which returns
    Uniformity block;
    Arrivals arrivals;
    bool may_fail;
    Map spans; // node -> the span that it is inside
} Finder;

static bool is_barrier(Value instruction) {
    return sync_of(instruction) && sync_of(instruction)->scope == SYNC_BLOCK;
}

static bool starts_with_barrier(const FlowNode *node) {
    return is_barrier(LLVMGetFirstInstruction(node->block));
}

// Whether threads may come to a point, or leave it, apart from each other.
static bool is_displaced(const Finder *finder, Value instruction) {
    const Sync *sync = sync_of(instruction);
    return sync &&
           (sync->scope == SYNC_YIELD || !is_reached_together(&finder->block, instruction) ||
            map_get(&finder->arrivals.unequal_masks, instruction));
}

static Awaited awaited_at(const Finder *finder, Value point) {
    const Sync *sync = sync_of(point);
    if (sync->scope == SYNC_BLOCK) return AWAITS_EXITS;
    if (sync->scope == SYNC_YIELD) return finder->may_fail ? AWAITS_EXITS : AWAITS_WRITES;
    if (sync->kind == SYNC_KIND_WARP) return AWAITS_WRITES;
    return meets_in_place(&finder->arrivals, point) ? AWAITS_NOTHING : AWAITS_WARP_POINTS;
}

static void gather(const Finder *finder, Span *span) {
    *span = (Span){.entry = span->entry, .exit = span->exit};
    Nodes work = {0};
    EACH(next, span->entry->successors) PUSH(work, next);
    EACH(node, work) {
        if (node == span->exit || map_get(&span->inside, node)) continue;
        map_put(&span->inside, node, node);
        PUSH(span->nodes, node);
        EACH(next, node->successors) PUSH(work, next);
        FOR_INSTRUCTIONS(point, node->block) {
            if (!is_displaced(finder, point)) continue;
            span->waits |= !meets_in_place(&finder->arrivals, point);
            Awaited awaited = awaited_at(finder, point);
            if (awaited > span->awaited) span->awaited = awaited;
        }
    }
}

static bool is_awaited(Value instruction, Awaited awaited) {
    const Sync *sync = sync_of(instruction);
    if (sync) return sync->scope == SYNC_WARP;
    return awaited == AWAITS_WRITES && address_of(instruction) && !only_reads(instruction);
}

static bool leaves_out_awaited(const Finder *finder, const Span *span) {
    if (span->awaited == AWAITS_NOTHING) return false;
    if (span->awaited == AWAITS_EXITS) return span->exit != finder->last;
    Map seen = {0};
    Nodes work = {0};
    PUSH(work, span->exit);
    EACH(node, work) {
        if (map_get(&seen, node) || starts_with_barrier(node)) continue;
        map_put(&seen, node, node);
        FOR_INSTRUCTIONS(instruction, node->block)
            if (is_awaited(instruction, span->awaited)) return true;
        EACH(next, node->successors) PUSH(work, next);
    }
    return false;
}

static bool can_bound(const Finder *finder, const FlowNode *node) {
    return !map_get(finder->block.parted, node->block) && !map_get(&finder->spans, node);
}

// A node from which no thread ever returns has no post-dominator.
static FlowNode *join_of(const Finder *finder, const FlowNode *node) {
    return node->join ? node->join : finder->last;
}

// Moves a span's ends out to where the whole block is together, with no way round the exit.
static void find_bounds(const Finder *finder, Span *span) {
    while (!can_bound(finder, span->entry)) span->entry = span->entry->dominator;
    Map after_entry = post_dominators(span->entry);
    while (span->exit != finder->last &&
           !(can_bound(finder, span->exit) && map_get(&after_entry, span->exit)))
        span->exit = join_of(finder, span->exit);
}

static bool starts_too_late(const Span *span) {
    EACH(node, span->nodes)
        if (node == span->entry || !dominates(span->entry, node)) return true;
    return false;
}

static bool ends_too_soon(const Finder *finder, const Span *span, const FlowNode *seed) {
    if (span->exit == finder->last) return false;
    EACH(node, span->nodes)
        EACH(from, node->predecessors)
            if (from != span->entry && !map_get(&span->inside, from)) return true;
    return !map_get(&span->inside, seed) || leaves_out_awaited(finder, span);
}

// An earlier span that it comes to touch is taken in whole.
static void grow_span(Finder *finder, FlowNode *seed) {
    Span *span = NEW(Span, 1);
    *span = (Span){.entry = seed->dominator, .exit = join_of(finder, seed)};
    for (;;) {
        find_bounds(finder, span);
        gather(finder, span);
        if (starts_too_late(span))
            span->entry = span->entry->dominator;
        else if (ends_too_soon(finder, span, seed))
            span->exit = join_of(finder, span->exit);
        else
            break;
    }
    EACH(node, span->nodes) map_put(&finder->spans, node, span);
}

// Gives a block of its own to each place where a section may have to start or end: the kernel's
// start, its barriers and its return. Gives the last of those.
static Block separate_bounds(Value function) {
    Block first = LLVMGetEntryBasicBlock(function), last = NULL;
    LLVMBuildBr(at_end(LLVMInsertBasicBlock(first, "")), first);
    Values instructions = instructions_of(function);
    EACH(instruction, instructions) {
        if (!LLVMIsAReturnInst(instruction) && !is_barrier(instruction)) continue;
        Block head = split_before(instruction), tail = LLVMGetInstructionParent(instruction);
        LLVMBuildBr(at_end(head), tail);
        if (LLVMIsAReturnInst(instruction)) last = tail;
    }
    if (!last) LLVMBuildRetVoid(at_end(last = LLVMAppendBasicBlock(function, "done")));
    return last;
}

static bool is_point(Value instruction) { return sync_of(instruction) != NULL; }

static Map loops_with_points(const Flow *flow) {
    Map loops = {0};
    EACH(node, flow->nodes)
        FOR_INSTRUCTIONS(instruction, node->block)
            for (FlowNode *loop = node->loop; loop && is_point(instruction); loop = loop->outer)
                map_put(&loops, loop, loop);
    return loops;
}

// Where the code at the end of a node comes from.
typedef struct {
    Value point;   // the last one on the way, if there is only one
    size_t copied; // otherwise the instructions since the ways from several joined, plus 1
} Origin;

static Origin origin_before(const FlowNode *node, const Origin *origins, const Map *staged_loops) {
    Origin origin = {.copied = map_get(staged_loops, node) != NULL};
    bool is_first = true;
    EACH(from, node->predecessors) {
        if (is_back_edge(from, node)) continue;
        Origin other = origins[from->order];
        if (!is_first && other.point != origin.point && !origin.copied) origin.copied = 1;
        if (other.copied > origin.copied) origin.copied = other.copied;
        origin.point = other.point;
        is_first = false;
    }
    return origin;
}

// The code that follows a point is copied up to the next points, so without these the kernel could
// grow with the square of its size. A thread on its way to exit must not stop unless others wait.
static void add_joining_steps(const Finder *finder) {
    const Flow *flow = &finder->flow;
    Map staged_loops = loops_with_points(flow), leaving = nodes_past_all(flow, is_point);
    Origin *origins = NEW(Origin, flow->nodes.count);
    EACH(node, flow->nodes) {
        const Span *span = map_get(&finder->spans, node);
        if (!span) continue;
        Origin origin = origin_before(node, origins, &staged_loops);
        bool may_stop = (span->waits || !map_get(&leaving, node)) &&
                        (node->loop == span->entry->loop || map_get(&staged_loops, node->loop));
        Value first = first_after_phis(node->block);
        for (Value at = first; at; at = LLVMGetNextInstruction(at)) {
            if (is_point(at)) origin = (Origin){.point = at};
            if (!origin.copied || ++origin.copied <= MOST_COPIED || !may_stop) continue;
            before(first);
            origin = (Origin){.point = synchronised_call(STEP_CALL, VOID, NO_ARGUMENTS)};
        }
        origins[node->order] = origin;
    }
}

// Other code may lead to the same exit, so the section's own edges to it get a block.
static void mark_end(Sections *sections, Section *section, Block exit) {
    Block end = LLVMInsertBasicBlock(exit, "gather");
    Values phis = phis_of(exit), gathered = {0};
    EACH(phi, phis) {
        PUSH(gathered, LLVMBuildPhi(at_end(end), LLVMTypeOf(phi), name_of(phi)));
        for (unsigned i = 0; i < LLVMCountIncoming(phi); i++)
            if (map_get(&sections->holding, LLVMGetIncomingBlock(phi, i)) == section)
                add_incoming(gathered.items[phi_index], operand(phi, i),
                             LLVMGetIncomingBlock(phi, i));
    }
    Blocks predecessors = predecessors_of(exit);
    EACH(from, predecessors) {
        if (map_get(&sections->holding, from) != section) continue;
        Value jump = LLVMGetBasicBlockTerminator(from);
        for (unsigned i = 0; i < LLVMGetNumSuccessors(jump); i++)
            if (LLVMGetSuccessor(jump, i) == exit) LLVMSetSuccessor(jump, i, end);
        retarget_phis(exit, from, NULL);
    }
    phis = phis_of(exit);
    EACH(phi, phis) add_incoming(phi, gathered.items[phi_index], end);
    before(LLVMBuildBr(at_end(end), exit));
    section->end = synchronised_call(STEP_CALL, VOID, NO_ARGUMENTS);
    map_put(&sections->holding, end, section);
}

static void add_section(Sections *sections, const Span *span) {
    Section *section = NEW(Section, 1);
    *section = (Section){.start = span->entry->block, .waits = span->waits};
    for (const FlowNode *node = span->exit; node; node = node->join)
        section->precedes_barrier |= starts_with_barrier(node);
    map_put(&sections->holding, section->start, section);
    EACH(node, span->nodes) map_put(&sections->holding, node->block, section);
    mark_end(sections, section, span->exit->block);
    PUSH(sections->all, section);
}

Sections mark_sections(Value function, Across warps, bool may_fail) {
    Block last = separate_bounds(function);
    Finder finder = {.flow = analyse_flow(function), .may_fail = may_fail};
    finder.last = node_of(&finder.flow, last);
    finder.block = analyse_uniformity(&finder.flow, ACROSS_BLOCK);
    finder.arrivals = analyse_arrivals(&finder.flow, warps);
    EACH(node, finder.flow.nodes)
        FOR_INSTRUCTIONS(point, node->block)
            if (is_displaced(&finder, point) && !map_get(&finder.spans, node))
                grow_span(&finder, node);
    add_joining_steps(&finder);

    Sections sections = {0};
    EACH(node, finder.flow.nodes) {
        const Span *span = map_get(&finder.spans, node);
        if (span && node == span->nodes.items[0]) add_section(&sections, span);
    }
    EACH(section, sections.all) {
        Block head = split_before(LLVMGetBasicBlockTerminator(section->start));
        section->jump = LLVMBuildBr(at_end(head), section->start);
    }
    forget_uniformity(&finder.flow);
    return sections;
}
