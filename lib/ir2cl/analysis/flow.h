// The shape of a function's control flow: an order for its blocks, their dominators and
// post-dominators, and its loops. LLVM's C API gives none of these. A Flow is stale once a block or
// an edge changes.
#pragma once

#include "ir2cl/ir/ir.h"

typedef struct Node Node;
typedef VECTOR(Node *) Nodes;

struct Node {
    Block block;
    size_t order; // in Flow.nodes
    Nodes successors, predecessors;
    Node *dominator; // the nearest; NULL for the entry
    Node *join;      // the nearest post-dominator; NULL if that is the function's end
    Node *loop;      // the header of the innermost loop that holds it, which may be itself
    Node *outer;     // for a header, that of the loop around its own
};

typedef struct {
    // The reachable blocks. Each follows its predecessors, back edges apart, and each loop's blocks
    // are together.
    Nodes nodes;
    Map by_block;
    bool is_reducible;
} Flow;

Flow analyse_flow(Value function);
Node *node_of(const Flow *flow, Block block);
Node *node_holding(const Flow *flow, Value instruction);
bool dominates(const Node *a, const Node *b);
bool is_in_loop(const Node *node, const Node *header);
// Whether a value may differ from one turn of a loop to the next; of any loop, if that is NULL.
// What lies more than `depth` operands away is taken to.
bool changes_in(const Flow *flow, Value value, const Node *loop, unsigned depth);
// For a reducible function.
bool is_back_edge(const Node *from, const Node *to);
// The set of nodes from whose start no such instruction can be reached.
Map nodes_past_all(const Flow *flow, bool (*is_wanted)(Value instruction));
