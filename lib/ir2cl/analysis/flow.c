// Works out a function's control flow: an order for its blocks, dominators, post-dominators and
// natural loops. Dominators are found by iterating over a reverse post-order (Cooper, Harvey and
// Kennedy), on the reversed graph for post-dominators.
#include "ir2cl/analysis/flow.h"

FlowNode *node_of(const Flow *flow, Block block) { return map_get(&flow->by_block, block); }

FlowNode *node_holding(const Flow *flow, Value instruction) {
    return node_of(flow, LLVMGetInstructionParent(instruction));
}

bool is_in_loop(const FlowNode *node, const FlowNode *header) {
    const FlowNode *loop = node->loop;
    while (loop && loop != header) loop = loop->outer;
    return loop != NULL;
}

bool changes_in(const Flow *flow, Value value, const FlowNode *loop, unsigned depth) {
    const FlowNode *node = LLVMIsAInstruction(value) ? node_holding(flow, value) : NULL;
    if (!node || !node->loop || (loop && !is_in_loop(node, loop))) return false;
    if (!depth || LLVMIsAPHINode(value) || address_of(value)) return true;
    for (unsigned i = 0; i < operand_count(value); i++)
        if (changes_in(flow, operand(value, i), loop, depth - 1)) return true;
    return false;
}

bool is_back_edge(const FlowNode *from, const FlowNode *to) { return to->order <= from->order; }

static FlowNode *connect(Flow *flow, Value function) {
    Blocks blocks = blocks_of(function);
    EACH(block, blocks) {
        FlowNode *node = NEW(FlowNode, 1);
        node->block = block;
        map_put(&flow->by_block, block, node);
    }
    Nodes work = {0};
    FlowNode *entry = node_of(flow, blocks.items[0]);
    PUSH(work, entry);
    EACH(node, work) {
        TEMPORARY Blocks targets = successors_of(node->block);
        EACH(target, targets) {
            FlowNode *next = node_of(flow, target);
            Nodes *from = &next->predecessors;
            if (from->count && from->items[from->count - 1] == node) continue;
            if (!from->count) PUSH(work, next);
            PUSH(*from, node);
            PUSH(node->successors, next);
        }
    }
    return entry;
}

// Numbers the nodes in reverse post-order from 1. It takes later edges first, so that a branch's
// first target comes first.
static Nodes number(FlowNode *start, bool backwards, Map *numbers) {
    typedef struct {
        FlowNode *node;
        size_t taken;
    } Visit;
    TEMPORARY VECTOR(Visit) stack = {0};
    TEMPORARY Nodes finished = {0};
    Nodes ordered = {0};
    PUSH(stack, (Visit){start, 0});
    map_put_number(numbers, start, 1);
    while (stack.count) {
        Visit *top = &stack.items[stack.count - 1];
        Nodes edges = backwards ? top->node->predecessors : top->node->successors;
        if (top->taken == edges.count) {
            PUSH(finished, top->node);
            stack.count--;
            continue;
        }
        FlowNode *next = edges.items[edges.count - ++top->taken];
        if (map_get_number(numbers, next)) continue;
        map_put_number(numbers, next, 1);
        PUSH(stack, (Visit){next, 0});
    }
    while (finished.count) {
        PUSH(ordered, finished.items[--finished.count]);
        map_put_number(numbers, ordered.items[ordered.count - 1], ordered.count);
    }
    return ordered;
}

// Gives each node's nearest dominator, both as numbers.
static size_t *dominate(Nodes ordered, const Map *numbers, bool backwards) {
    size_t *parent = NEW(size_t, ordered.count + 1);
    parent[1] = 1;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t n = 2; n <= ordered.count; n++) {
            FlowNode *node = ordered.items[n - 1];
            Nodes edges = backwards ? node->successors : node->predecessors;
            size_t common = 0;
            EACH(edge, edges) {
                size_t other = map_get_number(numbers, edge);
                if (!parent[other]) continue;
                while (common && common != other) {
                    size_t *later = common > other ? &common : &other;
                    *later = parent[*later];
                }
                common = other;
            }
            changed |= parent[n] != common;
            parent[n] = common;
        }
    }
    return parent;
}

// Every return leads to one end. A node that can't reach it has no post-dominator.
static void find_joins(Nodes nodes) {
    FlowNode end = {0};
    EACH(node, nodes)
        if (!node->successors.count) PUSH(end.predecessors, node);
    EACH(last, end.predecessors) PUSH(last->successors, &end);
    TEMPORARY Map numbers = {0};
    Nodes ordered = number(&end, true, &numbers);
    size_t *parent = dominate(ordered, &numbers, true);
    for (size_t n = 2; n <= ordered.count; n++)
        ordered.items[n - 1]->join = parent[n] > 1 ? ordered.items[parent[n] - 1] : NULL;
    EACH(last, end.predecessors) last->successors.count = 0;
}

bool dominates(const FlowNode *a, const FlowNode *b) {
    while (b->order > a->order) b = b->dominator;
    return a == b;
}

Map post_dominators(const FlowNode *node) {
    Map found = {0};
    while ((node = node->join)) map_put(&found, node, node);
    return found;
}

// Inner loops have later headers, so they are found first and then stand in for their blocks.
static bool find_loops(Nodes nodes) {
    bool is_reducible = true;
    for (size_t n = nodes.count; n-- > 0;) {
        FlowNode *header = nodes.items[n];
        Nodes work = {0};
        EACH(from, header->predecessors) {
            if (!is_back_edge(from, header)) continue;
            if (dominates(header, from))
                PUSH(work, from);
            else
                is_reducible = false;
        }
        if (work.count) header->loop = header;
        EACH(node, work) {
            FlowNode *part = node->loop ? node->loop : node;
            while (part->outer) part = part->outer;
            if (part == header) continue;
            *(part->loop ? &part->outer : &part->loop) = header;
            EACH(from, part->predecessors) PUSH(work, from);
        }
    }
    return is_reducible;
}

static void gather(Nodes members, Nodes *by_header, Nodes *gathered) {
    EACH(node, members) {
        PUSH(*gathered, node);
        if (node->loop == node) gather(by_header[node->order], by_header, gathered);
    }
}

static Nodes keep_loops_together(Nodes nodes) {
    Nodes *by_header = NEW(Nodes, nodes.count), top = {0}, gathered = {0};
    EACH(node, nodes) {
        FlowNode *around = node->loop == node ? node->outer : node->loop;
        PUSH(*(around ? &by_header[around->order] : &top), node);
    }
    gather(top, by_header, &gathered);
    EACH(node, gathered) node->order = node_index;
    return gathered;
}

Flow analyse_flow(Value function) {
    Flow flow = {.uniformities = NEW(Map, 1)};
    TEMPORARY Map numbers = {0};
    Nodes nodes = number(connect(&flow, function), false, &numbers);
    size_t *parent = dominate(nodes, &numbers, false);
    EACH(node, nodes) {
        node->order = node_index;
        node->dominator = node_index ? nodes.items[parent[node_index + 1] - 1] : NULL;
    }
    find_joins(nodes);
    flow.is_reducible = find_loops(nodes);
    flow.nodes = keep_loops_together(nodes);
    return flow;
}

Map nodes_past_all(const Flow *flow, bool (*is_wanted)(Value instruction)) {
    Map past = {0};
    Nodes work = {0};
    EACH(node, flow->nodes) {
        map_put(&past, node, node);
        FOR_INSTRUCTIONS(instruction, node->block)
            if (is_wanted(instruction)) PUSH(work, node);
    }
    EACH(node, work) {
        if (!map_get(&past, node)) continue;
        map_put(&past, node, NULL);
        EACH(from, node->predecessors) PUSH(work, from);
    }
    return past;
}
