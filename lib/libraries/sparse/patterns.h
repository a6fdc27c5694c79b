// A matrix's *pattern* is where its entries are. Conversions, sums and products of sparse matrices
// all work on patterns in the same way: they list entries, sort them, and unite those that share a
// place. Results are in the job's scratch memory, and count from 0.
#pragma once

#include "job.h"

static inline unsigned tiles_for(int count, int tile) {
    return ((unsigned)count + (unsigned)tile - 1) / (unsigned)tile;
}

// The least power of two that is not below `count`, as an exponent, but no more than `most`.
static inline int bits_for(int count, int most) {
    int bits = 0;
    while (bits < most && 1 << bits < count) bits++;
    return bits;
}

static inline void launch(Job *job, Kernel kernel, unsigned blocks, const void *task) {
    work_launch(&job->work, kernel, (dim3){blocks, 1, 1}, (dim3){WORK_BLOCK, 1, 1}, task);
}

static inline void launch_over(Job *job, Kernel kernel, int count, const void *task) {
    work_over(&job->work, kernel, (size_t)count, task);
}

void map(Job *job, MapTask task);
// The same into new memory.
int *mapped(Job *job, MapTask task);
int *permuted(Job *job, const int *numbers, const int *order, int count);
void move(Job *job, MoveTask task);
void *permuted_values(Job *job, const void *values, int size, const int *order, int count);

// Replaces each of `count` numbers by the sum of those before it, and puts the total after them.
void scan(Job *job, int *numbers, int count);

Entries new_entries(Job *job, int count, int height, int width);
// Fills entries from `first` on with the blocks, of the given size, that hold the matrix's entries.
void put_entries(Job *job, Entries entries, int first, Matrix a, int block_rows, int block_columns);
Entries entries_of(Job *job, Matrix a);

// The entries' numbers in order of rows, and within a row by columns or as they were.
int *sorted_order(Job *job, Entries entries, bool sorts_columns);

// A copy of the matrix's pattern in compressed rows. `order` gets each entry's old number.
Matrix compress_rows(Job *job, Matrix a, bool sorts_columns, int **order);

// The places that some entries have, as a compressed pattern with sorted rows. The entry order[i]
// is at the pattern's place ranks[i + 1] - 1, and ranks[count] is the number of places. This uses
// up the entries.
typedef struct {
    int *order, *ranks, *offsets, *columns;
    int count;
} Union;
Union unite(Job *job, Entries entries);
static inline const int *size_of_union(Union all) {
    return all.ranks ? all.ranks + all.count : NULL;
}
