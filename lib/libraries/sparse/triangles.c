// Triangular systems and incomplete factorisations. An analysis copies the matrix's pattern into
// sorted rows, and the host groups those into levels (tasks.h). Then each large level is a launch,
// and so is each run of small ones. A matrix of blocks is treated as one of single numbers.
#include <stdlib.h>

#include "kept.h"
#include "operations.h"
#include "patterns.h"
#include "util/basics.h"

// A level with more threads than this is worth a launch of its own.
enum { SMALL_LEVEL = 2 * WORK_BLOCK, MOST_LEVELS_IN_LAUNCH = 256, NO_PIVOT = INT_MAX };

typedef struct {
    Kept *memory;
    Sparse shape;         // the matrix that was analysed; its arrays are not used again
    Levels levels;        // pivot[1] is the first row that has no diagonal entry
    int *order;           // the number in the program's matrix of each entry here
    int *diagonal_places; // negative where there is none
    int *level_starts;    // the host's copy
    int level_count;
    bool has_boost;
    Scalar tolerance, boost;
} Plan;

static HandleSet plans = HANDLE_SET_INIT;

static Plan *plan_from(Job *job, void *plan) {
    return require(job, handle_exists(&plans, plan)) ? plan : NULL;
}

static Plan *analysed_plan(Job *job, void *object) {
    Plan *plan = plan_from(job, object);
    return plan && require(job, is_kept(plan->memory)) ? plan : NULL;
}

// Fills `level_rows`, and `starts`, which must be zeroed. Gives the number of levels.
static int group_rows(const Levels *host, int rows, bool is_upper, int *level_of, int *starts) {
    int count = 0;
    for (int i = 0; i < rows; i++) {
        int row = is_upper ? rows - 1 - i : i, level = 0;
        for (int entry = host->offsets[row]; entry < host->offsets[row + 1]; entry++) {
            int other = host->columns[entry];
            if ((is_upper ? other > row : other < row) && level_of[other] >= level)
                level = level_of[other] + 1;
        }
        level_of[row] = level;
        starts[level]++;
        if (level >= count) count = level + 1;
    }
    for (int level = 0; level < count; level++) starts[level + 1] += starts[level];
    for (int row = rows - 1; row >= 0; row--) host->level_rows[--starts[level_of[row]]] = row;
    return count;
}

// Fills `diagonals` and `places`, and gives the first row that has no diagonal entry.
static int find_diagonals(const Levels *host, int rows, int *places) {
    int missing = NO_PIVOT;
    for (int row = rows - 1; row >= 0; row--) {
        int entry = host->offsets[row], end = host->offsets[row + 1];
        while (entry < end && host->columns[entry] < row) entry++;
        host->diagonals[row] = entry;
        places[row] = entry < end && host->columns[entry] == row ? entry : -1;
        if (places[row] < 0) missing = row;
    }
    return missing;
}

static void keep_analysis(Job *job, Plan *plan, Sparse a, Matrix sorted, int *order, int *room) {
    size_t rows = (size_t)sorted.rows, count = (size_t)sorted.count;
    Levels levels = {.offsets = room,
                     .diagonals = room + rows + 1,
                     .level_rows = room + 2 * rows + 1,
                     .columns = room + 4 * rows + 1,
                     .level_starts = plan->level_starts};
    int *places = room + 3 * rows + 1;
    work_copy(&job->work, levels.columns, sorted.indices, count * sizeof(int));
    if (!work_read(&job->work, levels.offsets, sorted.offsets, (rows + 1) * sizeof(int))) return;
    plan->level_count = group_rows(&levels, sorted.rows, a.is_upper, places, levels.level_starts);
    int missing = find_diagonals(&levels, sorted.rows, places),
        pivot = a.is_unit ? NO_PIVOT : missing, pivots[] = {pivot, pivot};
    levels.pivot = pivots, levels.offsets = (int *)sorted.offsets,
    levels.columns = (int *)sorted.indices;
    const KeptArray arrays[] = {KEPT_INTS(levels.offsets, rows + 1),
                                KEPT_INTS(levels.columns, count),
                                KEPT_INTS(levels.diagonals, rows),
                                KEPT_INTS(levels.level_rows, rows),
                                KEPT_INTS(levels.level_starts, plan->level_count + 1),
                                KEPT_INTS(levels.pivot, 2),
                                KEPT_INTS(order, count),
                                KEPT_INTS(places, rows),
                                {&levels.values, count * (size_t)size_of(sorted.type)}};
    keep(job, &plan->memory, arrays, COUNT_OF(arrays));
    plan->shape = a, plan->levels = levels, plan->order = order, plan->diagonal_places = places;
}

void analyse(Job *job, void *object, Sparse a) {
    Plan *plan = plan_from(job, object);
    require(job, a.matrix.rows == a.matrix.columns);
    unsigned kept = job->work.scratch_count;
    int *order;
    Matrix sorted = compress_rows(job, pattern_of(job, a), true, &order);
    if (!is_running(job)) return;
    release_kept(&plan->memory);
    free(plan->level_starts);
    plan->level_starts = calloc((size_t)sorted.rows + 1, sizeof(int));
    int *room = calloc(4 * (size_t)sorted.rows + 1 + (size_t)sorted.count, sizeof(int));
    if (room && plan->level_starts)
        keep_analysis(job, plan, a, sorted, order, room);
    else
        work_check(&job->work, cudaErrorMemoryAllocation);
    free(room);
    work_release(&job->work, kept);
}

int analysed_count(Job *job, void *object) {
    Plan *plan = analysed_plan(job, object);
    return plan ? plan->shape.matrix.count : 0;
}

void set_values(Job *job, void *object, const void *values, bool are_diagonal) {
    Plan *plan = is_running(job) ? analysed_plan(job, object) : NULL;
    if (!plan) return;
    Matrix a = plan->shape.matrix;
    MoveTask task = {.to = plan->levels.values,
                     .from = values,
                     .count = are_diagonal ? a.rows : a.count,
                     .size = size_of(a.type)};
    if (are_diagonal)
        task.to_places = plan->diagonal_places;
    else
        task.from_places = plan->order;
    require_array(job, values, (size_t)task.count, (size_t)task.size);
    move(job, task);
}

// The plan, if it has analysed a matrix of these sizes.
static Plan *plan_for(Job *job, void *object, Matrix a) {
    Plan *plan = analysed_plan(job, object);
    if (!plan) return NULL;
    Matrix known = plan->shape.matrix;
    return require(job, known.rows == a.rows && known.count == a.count && known.type == a.type)
               ? plan
               : NULL;
}

// Old programs analyse a matrix once, and then use either triangle of it.
static Plan *refreshed_plan(Job *job, void *object, Sparse a) {
    Plan *plan = plan_for(job, object, a.matrix);
    require_entries(job, a);
    if (!is_running(job)) return NULL;
    if (plan->shape.is_upper != a.is_upper || plan->shape.is_unit != a.is_unit ||
        plan->shape.matrix.is_transposed != a.matrix.is_transposed)
        analyse(job, plan, a);
    plan->shape.matrix.is_conjugated = a.matrix.is_conjugated;
    set_values(job, plan, a.matrix.values, false);
    if (is_running(job))
        work_copy(&job->work, plan->levels.pivot, plan->levels.pivot + 1, sizeof(int));
    return is_running(job) ? plan : NULL;
}

static void run_levels(Job *job, const Plan *plan, Kernel kernel, LevelsTask task,
                       int threads_for_row) {
    const int *starts = plan->level_starts;
    task.levels = plan->levels;
    for (int level = 0; level < plan->level_count && is_running(job);) {
        int threads = (starts[level + 1] - starts[level]) * threads_for_row;
        task.first_level = level++;
        while (threads <= SMALL_LEVEL && level < plan->level_count &&
               level - task.first_level < MOST_LEVELS_IN_LAUNCH &&
               (starts[level + 1] - starts[level]) * threads_for_row <= SMALL_LEVEL)
            level++;
        task.end_level = level;
        launch(job, kernel, level - task.first_level > 1 ? 1 : tiles_for(threads, WORK_BLOCK),
               &task);
    }
}

static bool is_plain_type(cudaDataType type) { return type == wide_type(type); }

void require_system(Job *job, void *object, cudaDataType compute, Sparse a, Dense b, Dense x) {
    plan_from(job, object);
    require(job, a.matrix.rows == a.matrix.columns && b.rows == a.matrix.rows && x.rows == b.rows &&
                     x.columns == b.columns);
    support(job, is_plain_type(compute) && a.matrix.type == compute && b.type == compute &&
                     x.type == compute);
    item_count(job, (int64_t)x.rows * x.columns);
}

void solve(Job *job, void *object, const void *alpha, Sparse a, Dense b, Dense x) {
    require_system(job, object, x.type, a, b, x);
    require_dense(job, b);
    require_dense(job, x);
    Scalar factor = scalar(job, x.type, alpha);
    Plan *plan = plan_for(job, object, a.matrix);
    if (!plan || !require(job, plan->shape.matrix.is_transposed == a.matrix.is_transposed) ||
        !x.rows || !x.columns)
        return;
    bool is_in_the_way =
        x.is_conjugated ||
        (x.data == b.data && (x.row_step != b.row_step || x.column_step != b.column_step));
    LevelsTask task = {.x = is_in_the_way ? scratch_dense(job, x.type, x.rows, x.columns, 1) : x,
                       .is_upper = plan->shape.is_upper,
                       .is_unit = plan->shape.is_unit,
                       .is_conjugated = plan->shape.matrix.is_conjugated};
    if ((int64_t)x.rows * x.columns <= MOST_ITEMS / 32)
        task.team_bits = bits_for(a.matrix.count / x.rows / x.columns / 4, 5);
    copy_scaled(job, task.x, factor, b);
    run_levels(job, plan, solve_kernels[precision_of(x.type)], task, x.columns << task.team_bits);
    narrow(job, x, task.x);
}

void solve_afresh(Job *job, void *object, const void *alpha, Sparse a, Dense b, Dense x) {
    refreshed_plan(job, object, a);
    solve(job, object, alpha, a, b, x);
}

// A row of either factor depends on the rows that its lower part names.
static Sparse lower_part(Sparse a) {
    a.is_upper = a.is_unit = false;
    return a;
}

void analyse_factors(Job *job, void *object, Sparse a) { analyse(job, object, lower_part(a)); }

void set_boost(Job *job, void *object, int is_on, const double *tolerance, cudaDataType type,
               const void *boost) {
    Plan *plan = plan_from(job, object);
    double limit = 0;
    cuDoubleComplex value = {0, 0};
    if (is_on && require(job, tolerance && boost)) {
        work_copy(&job->work, &limit, tolerance, sizeof limit);
        work_read(&job->work, &value, boost, (size_t)size_of(type));
    }
    if (!is_running(job)) return;
    plan->has_boost = is_on, plan->tolerance = constant(type, limit),
    plan->boost = host_scalar(type, &value);
}

void factorise(Job *job, void *object, Factorisation kind, Sparse a) {
    Plan *plan = refreshed_plan(job, object, lower_part(a));
    if (!plan) return;
    LevelsTask task = {.is_cholesky = kind == FACTOR_CHOLESKY,
                       .has_boost = plan->has_boost,
                       .tolerance = plan->tolerance,
                       .boost = plan->boost};
    run_levels(job, plan, factor_kernels[precision_of(a.matrix.type)], task, 1);
    move(job, (MoveTask){.to = a.matrix.values,
                         .from = plan->levels.values,
                         .to_places = plan->order,
                         .count = a.matrix.count,
                         .size = size_of(a.matrix.type)});
}

static void find_zero_pivot(Job *job, void *object, int *position) {
    Plan *plan = analysed_plan(job, object);
    if (!require(job, position)) return;
    int row = read_int(job, plan->levels.pivot),
        found =
            row == NO_PIVOT ? -1 : row / plan->shape.matrix.block_rows + plan->shape.matrix.base;
    if (work_read(&job->work, position, &found, sizeof found))
        refuse_unless(job, row == NO_PIVOT, CUSPARSE_STATUS_ZERO_PIVOT);
}

static cusparseStatus_t destroy_plan(void *object) {
    Plan *plan = object;
    if (handle_exists(&plans, plan)) {
        release_kept(&plan->memory);
        free(plan->level_starts);
    }
    return destroy_object(&plans, plan);
}

#define DEFINE_PLAN(create, destroy, Type, name)                                                   \
    cusparseStatus_t create(Type *name) {                                                          \
        return create_object(&plans, (void *)name, &(Plan){0}, sizeof(Plan));                      \
    }                                                                                              \
    cusparseStatus_t destroy(Type name) { return destroy_plan(name); }
#define DEFINE_INFO(Name, name)                                                                    \
    DEFINE_PLAN(cusparseCreate##Name##Info, cusparseDestroy##Name##Info, name##Info_t, info)       \
    cusparseStatus_t cusparseX##name##_zeroPivot(cusparseHandle_t handle, name##Info_t info,       \
                                                 int *position) {                                  \
        RUN(find_zero_pivot(job, info, position));                                                 \
    }

DEFINE_PLAN(cusparseSpSV_createDescr, cusparseSpSV_destroyDescr, cusparseSpSVDescr_t, plan)
DEFINE_PLAN(cusparseSpSM_createDescr, cusparseSpSM_destroyDescr, cusparseSpSMDescr_t, plan)
DEFINE_PLAN(cusparseCreateSolveAnalysisInfo, cusparseDestroySolveAnalysisInfo,
            cusparseSolveAnalysisInfo_t, info)
DEFINE_INFO(Csrsv2, csrsv2)
DEFINE_INFO(Csrsm2, csrsm2)
DEFINE_INFO(Csrilu02, csrilu02)
DEFINE_INFO(Csric02, csric02)
DEFINE_INFO(Bsrsv2, bsrsv2)
DEFINE_INFO(Bsrsm2, bsrsm2)
DEFINE_INFO(Bsrilu02, bsrilu02)
DEFINE_INFO(Bsric02, bsric02)
