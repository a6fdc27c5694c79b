// The shape of a function's control flow: an order for its blocks, their dominators and
// post-dominators, and its loops. LLVM's C API gives none of these. A Flow is stale once a block or
// an edge changes.
#pragma once

#include "ir2cl/ir/ir.h"

typedef struct FlowNode FlowNode;
typedef VECTOR(FlowNode *) Nodes;

struct FlowNode {
    Block block;
    size_t order; // in Flow.nodes
    Nodes successors, predecessors;
    FlowNode *dominator; // the nearest; NULL for the entry
    FlowNode *join;      // the nearest post-dominator; NULL if that is the function's end
    FlowNode *loop;      // the header of the innermost loop that holds it, which may be itself
    FlowNode *outer;     // for a header, that of the loop around its own
};

typedef struct {
    // The reachable blocks. Each follows its predecessors, back edges apart, and each loop's blocks
    // are together.
    Nodes nodes;
    Map by_block;
    bool is_reducible;
    Map *uniformities; // what analyse_uniformity has found so far
} Flow;

Flow analyse_flow(Value function);
FlowNode *node_of(const Flow *flow, Block block);
FlowNode *node_holding(const Flow *flow, Value instruction);
bool dominates(const FlowNode *a, const FlowNode *b);
// The set of the other nodes that every way from a node to the function's end goes through.
Map post_dominators(const FlowNode *node);
bool is_in_loop(const FlowNode *node, const FlowNode *header);
// Whether a value may differ from one turn of a loop to the next; of any loop, if that is NULL.
// What lies more than `depth` operands away is taken to.
bool changes_in(const Flow *flow, Value value, const FlowNode *loop, unsigned depth);
// For a reducible function.
bool is_back_edge(const FlowNode *from, const FlowNode *to);
// The set of nodes from whose start no such instruction can be reached.
Map nodes_past_all(const Flow *flow, bool (*is_wanted)(Value instruction));
