// Replays a run of a graph's small launches as one fused kernel (module/fused_source.h).
#pragma once

#include "runtime/work/graph.h"

// Queues some of the nodes, from the first on, fused if they can be. Gives how many. Unlocks.
Status fusion_run(Stream *stream, Node *const *nodes, size_t count, size_t *queued);
// Takes NULL too.
void fusion_release(FusedRun *run);
