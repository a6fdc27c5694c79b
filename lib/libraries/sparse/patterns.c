// Lists, sorts and unites the entries of sparse matrices on the device (patterns.h).
#include "patterns.h"

#include "operands.h"

void map(Job *job, MapTask task) { launch_over(job, map_kernel, task.count, &task); }

int *mapped(Job *job, MapTask task) {
    task.to = scratch_ints(job, task.count);
    map(job, task);
    return task.to;
}

int *permuted(Job *job, const int *numbers, const int *order, int count) {
    return mapped(job, (MapTask){.from = numbers, .order = order, .count = count});
}

void move(Job *job, MoveTask task) { launch_over(job, move_kernel, task.count, &task); }

void *permuted_values(Job *job, const void *values, int size, const int *order, int count) {
    void *copy = work_scratch(&job->work, (size_t)count * (size_t)size);
    move(job, (MoveTask){
                  .to = copy, .from = values, .from_places = order, .count = count, .size = size});
    return copy;
}

void scan(Job *job, int *numbers, int count) {
    unsigned kept = job->work.scratch_count, tiles = tiles_for(count + 1, SCAN_TILE);
    ScanTask task = {.numbers = numbers, .count = count + 1};
    if (is_running(job)) work_fill(&job->work, numbers + count, 0, sizeof *numbers);
    if (tiles > 1) {
        int *totals = scratch_ints(job, (int)tiles);
        launch(job, scan_kernel, tiles,
               &(ScanTask){.numbers = numbers, .totals = totals, .count = count + 1});
        scan(job, totals, (int)tiles - 1);
        task.starts = totals;
    }
    launch(job, scan_kernel, tiles, &task);
    work_release(&job->work, kept);
}

// Sorts `order` by its items' keys, which are at most `largest`. Equal ones stay as they are.
static void sort_by(Job *job, int *order, const int *keys, int count, int largest) {
    if (count < 2) return;
    unsigned kept = job->work.scratch_count, tiles = tiles_for(count, SORT_TILE);
    int passes = (bits_for(largest + 1, 30) + 7) / 8, places = (int)tiles * SORT_DIGITS;
    SortTask task = {.source = keys,
                     .keys = scratch_ints(job, count),
                     .order = order,
                     .next_keys = scratch_ints(job, count),
                     .next_order = scratch_ints(job, count),
                     .places = scratch_ints(job, places + 1),
                     .is_unsorted = scratch_ints(job, 1),
                     .count = count};
    work_fill(&job->work, task.is_unsorted, 0, sizeof(int));
    launch_over(job, sort_start_kernel, count, &task);
    for (int pass = 0; pass < passes; pass++) {
        SortTask step = task;
        step.shift = 8 * pass;
        // The last pass must write to `order`.
        if ((passes - pass) % 2) {
            step.keys = task.next_keys, step.next_keys = task.keys;
            step.order = task.next_order, step.next_order = task.order;
        }
        work_launch(&job->work, sort_count_kernel, (dim3){tiles, 1, 1}, (dim3){32, 1, 1}, &step);
        scan(job, task.places, places);
        work_launch(&job->work, sort_move_kernel, (dim3){tiles, 1, 1}, (dim3){32, 1, 1}, &step);
    }
    work_release(&job->work, kept);
}

Entries new_entries(Job *job, int count, int height, int width) {
    return (Entries){scratch_ints(job, count), scratch_ints(job, count), count, height, width};
}

void put_entries(Job *job, Entries entries, int first, Matrix a, int block_rows,
                 int block_columns) {
    if (!a.count || !is_running(job)) return;
    EntriesTask task = {a, entries.rows + first, entries.columns + first, a.count,
                        1, block_rows,           block_columns,           entries.height};
    launch_over(job, entries_kernel, a.count, &task);
}

Entries entries_of(Job *job, Matrix a) {
    Entries entries = new_entries(job, a.count, height_of(a), width_of(a));
    put_entries(job, entries, 0, a, 1, 1);
    return entries;
}

int *sorted_order(Job *job, Entries entries, bool sorts_columns) {
    int *order = mapped(job, (MapTask){.count = entries.count, .step = 1});
    if (sorts_columns) sort_by(job, order, entries.columns, entries.count, entries.width - 1);
    sort_by(job, order, entries.rows, entries.count, entries.height);
    return order;
}

static int *offsets_of(Job *job, const int *sorted_rows, Entries entries) {
    OffsetsTask task = {sorted_rows, scratch_ints(job, entries.height + 1), entries.count,
                        entries.height, 0};
    launch_over(job, offsets_kernel, entries.height + 1, &task);
    return task.offsets;
}

Matrix compress_rows(Job *job, Matrix a, bool sorts_columns, int **order) {
    Entries entries = entries_of(job, a);
    *order = sorted_order(job, entries, sorts_columns);
    return (Matrix){.offsets =
                        offsets_of(job, permuted(job, entries.rows, *order, a.count), entries),
                    .indices = permuted(job, entries.columns, *order, a.count),
                    .type = a.type,
                    .format = COMPRESSED,
                    .rows = entries.height,
                    .columns = entries.width,
                    .count = a.count,
                    .block_rows = 1,
                    .block_columns = 1,
                    .is_conjugated = a.is_conjugated};
}

Union unite(Job *job, Entries entries) {
    int count = entries.count;
    Union all = {.order = sorted_order(job, entries, true),
                 .ranks = scratch_ints(job, count + 1),
                 .offsets = scratch_ints(job, entries.height + 1),
                 .count = count};
    unsigned kept = job->work.scratch_count;
    HeadsTask heads = {permuted(job, entries.rows, all.order, count),
                       permuted(job, entries.columns, all.order, count), all.ranks, count,
                       entries.height};
    launch_over(job, heads_kernel, count, &heads);
    scan(job, all.ranks, count);
    map(job, (MapTask){.to = all.offsets,
                       .from = all.ranks,
                       .order = offsets_of(job, heads.rows, entries),
                       .count = entries.height + 1});
    all.columns = entries.columns;
    launch_over(job, compact_kernel, count,
                &(CompactTask){all.columns, heads.columns, all.ranks, count});
    work_release(&job->work, kept);
    return all;
}
