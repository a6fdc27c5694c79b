// Solves systems of three or five diagonals. A thread eliminates each one, unless they are few and
// long and need no pivots. Then cyclic reduction gives every equation a thread.
#include "operations.h"
#include "patterns.h"

enum { SHORTEST_TO_REDUCE = 128, MOST_TO_REDUCE = 4096 };

static void reduce(Job *job, Bands bands, int unknowns) {
    Dense x = bands.x;
    void *sides[] = {scratch_dense(job, x.type, unknowns, 4, 1).data,
                     scratch_dense(job, x.type, unknowns, 4, 1).data};
    BandsTask task = {.bands = bands};
    for (int64_t distance = 1, side = 0; distance < x.rows; distance *= 2, side = !side) {
        task.distance = (int)distance;
        task.earlier = task.scratch;
        task.scratch = 2 * distance < x.rows ? sides[side] : NULL;
        launch_over(job, reduce_kernels[precision_of(x.type)], unknowns, &task);
    }
}

void solve_bands(Job *job, Bands bands, bool needs_pivots) {
    Dense x = bands.x, diagonal = x;
    int unknowns = item_count(job, (int64_t)x.rows * x.columns);
    if (!unknowns) return;
    require_dense(job, x);
    if (bands.are_shared) diagonal.columns = 1;
    for (int i = 2 - bands.reach; i <= 2 + bands.reach; i++) {
        diagonal.data = (void *)bands.diagonals[i];
        require_dense(job, diagonal);
    }
    if (!needs_pivots && x.rows >= SHORTEST_TO_REDUCE && x.columns <= MOST_TO_REDUCE) {
        reduce(job, bands, unknowns);
        return;
    }
    BandsTask task = {.bands = bands,
                      .scratch = scratch_dense(job, x.type, unknowns, 2 * bands.reach + 1, 1).data};
    launch_over(job, eliminate_kernels[precision_of(x.type)], x.columns, &task);
}
