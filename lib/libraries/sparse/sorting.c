// Sorts the entries of a matrix where they are, and converts between offsets and sorted rows.
#include "kept.h"
#include "operations.h"
#include "patterns.h"

struct csru2csrInfo {
    Kept *memory;
    int *order;
    int count;
};

static HandleSet infos = HANDLE_SET_INIT;

cusparseStatus_t cusparseCreateCsru2csrInfo(csru2csrInfo_t *info) {
    return create_object(&infos, info, &(struct csru2csrInfo){0}, sizeof **info);
}

cusparseStatus_t cusparseDestroyCsru2csrInfo(csru2csrInfo_t info) {
    if (handle_exists(&infos, info)) release_kept(&info->memory);
    return destroy_object(&infos, info);
}

void expand_offsets(Job *job, Sparse a, int *rows) {
    Matrix matrix = a.matrix;
    if (!matrix.count) return;
    require_offsets(job, a);
    require_array(job, rows, (size_t)matrix.count, sizeof *rows);
    launch_over(job, entries_kernel, matrix.count,
                &(EntriesTask){.matrix = matrix,
                               .rows = rows,
                               .count = matrix.count,
                               .step = 1,
                               .row_unit = 1,
                               .no_row = matrix.rows});
    if (matrix.base)
        map(job,
            (MapTask){
                .to = rows, .from = rows, .count = matrix.count, .step = 1, .add = matrix.base});
}

void compress_offsets(Job *job, const int *rows, int count, Sparse c) {
    require_array(job, rows, (size_t)item_count(job, count), sizeof *rows);
    require_offsets(job, c);
    if (!c.matrix.offsets) return;
    launch_over(job, offsets_kernel, c.matrix.rows + 1,
                &(OffsetsTask){rows, (int *)c.matrix.offsets, count, c.matrix.rows, c.matrix.base});
}

static void permute(Job *job, const void *array, int size, const int *order, int count) {
    if (array)
        work_copy(&job->work, (void *)array, permuted_values(job, array, size, order, count),
                  (size_t)count * (size_t)size);
}

static int *sort_pattern(Job *job, Sparse a) {
    int *order = sorted_order(job, entries_of(job, pattern_of(job, a)), true);
    permute(job, a.matrix.indices, sizeof(int), order, a.matrix.count);
    return order;
}

void sort_indices(Job *job, Sparse a, int *order) {
    if (order) require_array(job, order, (size_t)a.matrix.count, sizeof *order);
    permute(job, order, sizeof *order, sort_pattern(job, a), a.matrix.count);
}

void sort_coordinates(Job *job, int height, int width, int count, int *rows, int *columns,
                      int *order) {
    // The call isn't told the base, so an index may be as large as its size.
    Entries entries = {rows, columns, item_count(job, count), item_count(job, height),
                       item_count(job, width) + 1};
    int *arrays[] = {rows, columns, order}, array_count = order ? 3 : 2;
    for (int i = 0; i < array_count; i++)
        require_array(job, arrays[i], (size_t)entries.count, sizeof(int));
    int *sorted = sorted_order(job, entries, true);
    for (int i = 0; i < array_count; i++)
        permute(job, arrays[i], sizeof(int), sorted, entries.count);
}

void sort_rows(Job *job, csru2csrInfo_t info, Sparse a) {
    require(job, handle_exists(&infos, info));
    require_entries(job, a);
    int *order = sort_pattern(job, a);
    permute(job, a.matrix.values, size_of(a.matrix.type), order, a.matrix.count);
    if (!is_running(job)) return;
    info->order = order, info->count = a.matrix.count;
    keep(job, &info->memory, &(KeptArray)KEPT_INTS(info->order, info->count), 1);
}

void unsort_rows(Job *job, csru2csrInfo_t info, Sparse a) {
    require_entries(job, a);
    if (!require(job, handle_exists(&infos, info) && is_kept(info->memory) &&
                          info->count == a.matrix.count))
        return;
    int *inverse = scratch_ints(job, info->count);
    move(job, (MoveTask){.to = inverse,
                         .from = mapped(job, (MapTask){.count = info->count, .step = 1}),
                         .to_places = info->order,
                         .count = info->count,
                         .size = sizeof(int)});
    permute(job, a.matrix.indices, sizeof(int), inverse, info->count);
    permute(job, a.matrix.values, size_of(a.matrix.type), inverse, info->count);
}
