// Plans a matrix product (gemm.h): which factor gives the rows, the size of a tile, into how many
// parts the depth is split so that the device is filled, and how the factors are read.
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#include "libraries/common/contexts.h"
#include "libraries/gemm/task.h"

// The limit of a grid's second and third axes, and of the memory for the results of parts.
enum { MOST_BLOCKS = 65535, MOST_PART_BYTES = 64 << 20 };
// Longer sums are split if there is room: they lose precision, and some devices limit loops.
enum { MOST_PART_DEPTH = 16384 };

typedef struct {
    const Tiling *tiling;
    int tile_rows, part_depth, parts;
    double cost;
} Plan;

// COCL_GPU_KERNELS lets a CPU test what GPUs run.
static bool is_on_cpu(void) {
    return device_flags() & coclDeviceIsCpu && !getenv("COCL_GPU_KERNELS");
}

static long long divide_up(long long number, long long by) { return (number + by - 1) / by; }

static int axis_size(const GemmIndex *index, int axis) {
    return axis && !index->axes[axis].size ? 1 : index->axes[axis].size;
}

static double index_count(const GemmIndex *index) {
    double count = 1;
    for (int i = 0; i < GEMM_AXES; i++) count *= axis_size(index, i);
    return count;
}

static double reach(const GemmIndex *index, int array) {
    double total = 0;
    for (int i = 0; i < GEMM_AXES; i++)
        total += fmax(axis_size(index, i) - 1, 0) * fabs((double)index->axes[i].steps[array]);
    return total;
}

static size_t element_bytes(cudaDataType type) {
    return type == CUDA_R_64F                          ? 8
           : type == CUDA_R_16F || type == CUDA_R_16BF ? 2
           : type == CUDA_R_8I                         ? 1
                                                       : 4;
}

static cudaDataType sum_type(cudaDataType factors) {
    return factors == CUDA_R_64F ? factors : factors == CUDA_R_8I ? CUDA_R_32I : CUDA_R_32F;
}

static bool is_summed_as_float(cudaDataType type) {
    return type == CUDA_R_32F || type == CUDA_R_16F || type == CUDA_R_16BF;
}

bool gemm_is_supported(const Gemm *gemm) {
    bool has_types = gemm->factors == CUDA_R_64F ? gemm->results == CUDA_R_64F
                     : gemm->factors == CUDA_R_8I
                         ? gemm->results == CUDA_R_32I || gemm->results == CUDA_R_32F
                         : is_summed_as_float(gemm->factors) && is_summed_as_float(gemm->results);
    const GemmIndex *rows = &gemm->rows, *columns = &gemm->columns, *depth = &gemm->depth;
    double most = fmax(fmax(index_count(rows), index_count(columns)), index_count(depth));
    most = fmax(most + 2 * GEMM_THREADS, index_count(rows) * index_count(columns));
    most = fmax(most, fmax(reach(rows, 0) + reach(depth, 0), reach(columns, 0) + reach(depth, 1)));
    long long taps = 0;
    for (int i = 0; i < GEMM_WINDOWS; i++) taps += gemm->windows[i].taps;
    return has_types && taps <= GEMM_MOST_TAPS &&
           fmax(most, reach(rows, 1) + reach(columns, 1)) <= INT_MAX;
}

// The distance in an array between neighbouring values of the index.
static long long first_step(const GemmIndex *index, int array) {
    for (int i = 0; i < GEMM_AXES; i++)
        if (axis_size(index, i) > 1) return llabs(index->axes[i].steps[array]);
    return LLONG_MAX;
}

static Gemm transposed(const Gemm *gemm) {
    Gemm other = *gemm;
    other.a = gemm->b, other.b = gemm->a;
    other.rows = gemm->columns, other.columns = gemm->rows;
    other.a_origin = gemm->b_origin, other.b_origin = gemm->a_origin;
    other.a_batch_step = gemm->b_batch_step, other.b_batch_step = gemm->a_batch_step;
    for (int i = 0; i < GEMM_AXES; i++)
        for (int array = 0; array < 2; array++)
            other.depth.axes[i].steps[array] = gemm->depth.axes[i].steps[!array];
    return other;
}

static bool is_in_window(const Gemm *gemm, const GemmIndex *index, int axis) {
    int window = axis - (index->role == GEMM_CHANNELS_AND_TAPS);
    return index->role != GEMM_PLAIN && window >= 0 && window < GEMM_WINDOWS &&
           gemm->windows[window].taps;
}

static bool steps_by(const GemmIndex *index, int array, int first_axis, int run) {
    for (int i = first_axis; i < GEMM_AXES; i++)
        if (axis_size(index, i) > 1 && index->axes[i].steps[array] % run) return false;
    return true;
}

// These two ask about A if `factor` is 0, or else about B.
static bool lies_along_depth(const Gemm *gemm, int factor) {
    return first_step(&gemm->depth, factor) < first_step(factor ? &gemm->columns : &gemm->rows, 0);
}

// Whether it is made of aligned runs, whose elements are all there or all missing.
static bool has_runs(const Gemm *gemm, int factor) {
    const GemmIndex *lines = factor ? &gemm->columns : &gemm->rows;
    bool along_depth = lies_along_depth(gemm, factor);
    const GemmIndex *along = along_depth ? &gemm->depth : lines;
    int bytes = (int)element_bytes(gemm->factors), run = 16 / bytes;
    int array = along_depth ? factor : 0, axis = 0, length = 1;
    for (; axis < GEMM_AXES; length *= axis_size(along, axis++))
        if (axis_size(along, axis) > 1 &&
            (along->axes[axis].steps[array] != length ||
             (lines->role != GEMM_PLAIN && is_in_window(gemm, along, axis))))
            break;
    long long start = (long long)((uintptr_t)(factor ? gemm->b : gemm->a) / (size_t)bytes) +
                      (factor ? gemm->b_origin : gemm->a_origin);
    long long batch_step = gemm->batch == 1 ? 0 : factor ? gemm->b_batch_step : gemm->a_batch_step;
    return (along_depth || bytes > 1) && length % run == 0 && start % run == 0 &&
           batch_step % run == 0 && steps_by(&gemm->depth, factor, along_depth ? axis : 0, run) &&
           steps_by(lines, 0, along_depth ? 0 : axis, run);
}

// The thin kernel's threads go the way that A does, and leave few of themselves idle.
static int thin_rows(const Gemm *gemm) {
    int rows = GEMM_THREADS;
    if (lies_along_depth(gemm, 0))
        while (rows > 8 && rows * index_count(&gemm->depth) >= 8 * GEMM_THREADS) rows /= 2;
    while (rows >= 2 * index_count(&gemm->rows)) rows /= 2;
    return rows;
}

// A cost is the time in which one multiprocessor adds that many products of floats. A block's start
// and end cost as much as some depth, a block that is alone can't hide its waits, and parts cost a
// launch and a trip through memory.
static Plan plan_parts(const Gemm *gemm, const Tiling *tiling, int multiprocessors) {
    const double ends = 48, alone = 1.35, launch = 6e5, trip = 64.0 / multiprocessors;
    bool is_thin = tiling->columns == 1;
    Plan best = {tiling, is_thin ? thin_rows(gemm) : tiling->rows, .cost = INFINITY};
    double rows = index_count(&gemm->rows), columns = index_count(&gemm->columns);
    double tiles = ceil(rows / best.tile_rows) * ceil(columns / tiling->columns) * gemm->batch;
    double results = rows * columns * gemm->batch;
    long long depth = (long long)fmax(index_count(&gemm->depth), 1);
    long long grain = is_thin ? GEMM_THREADS : 64;
    for (long long parts = 1; parts <= 512; parts += 1 + parts / 8) {
        long long part_depth = divide_up(divide_up(depth, parts), grain) * grain;
        if (parts > 1 && (parts * grain > depth || results * (double)parts * 8 > MOST_PART_BYTES))
            break;
        double used = (double)divide_up(depth, part_depth);
        double turns = ceil(tiles * used / multiprocessors);
        double deep = fmin((double)part_depth, (double)depth);
        double cost = best.tile_rows * tiling->columns * (deep * 100 / tiling->speed + ends);
        cost *= is_thin ? fmax(turns, 6) : fmax(turns, alone);
        if (used > 1) cost += launch + results * used * trip;
        if (cost < best.cost || best.part_depth > MOST_PART_DEPTH)
            best = (Plan){tiling, best.tile_rows, (int)part_depth, (int)used, cost};
    }
    return best;
}

// Tiles write C along their rows, so the factors may change places.
static Plan choose_plan(Gemm *gemm) {
    int multiprocessors = multiprocessor_count();
    const Gemm ways[] = {*gemm, transposed(gemm)};
    Plan best = {.cost = INFINITY};
    bool allows_wide = has_runs(gemm, 0) && has_runs(gemm, 1);
    for (const Tiling *tiling = is_on_cpu() ? gemm_cpu_tilings : gemm_tilings; tiling->kernel;
         tiling++) {
        if (tiling->factors != gemm->factors || (tiling->is_wide && !allows_wide)) continue;
        const Gemm *way =
            &ways[tiling->columns == 1
                      ? index_count(&ways[0].rows) < index_count(&ways[0].columns)
                      : first_step(&ways[0].rows, 1) > first_step(&ways[0].columns, 1)];
        Plan plan = plan_parts(way, tiling, multiprocessors);
        if (plan.cost < best.cost) best = plan, *gemm = *way;
    }
    return best;
}

static TaskIndex task_index(const GemmIndex *index, int origin) {
    TaskIndex result = {(int)index_count(index), (int)index->role, .origins = {origin}};
    for (int i = 0; i < GEMM_AXES; i++) {
        if (i + 1 < GEMM_AXES) result.sizes[i] = make_divisor((unsigned)axis_size(index, i));
        for (int array = 0; array < 2; array++)
            result.steps[array][i] = index->axes[i].steps[array];
    }
    return result;
}

static Scale make_scale(cudaDataType results, double value) {
    Scale scale = {0};
    if (results == CUDA_R_64F)
        scale.as_double = value;
    else if (results == CUDA_R_32I)
        scale.as_int = (int)value;
    else
        scale.as_float = (float)value;
    return scale;
}

// A pointer that is not followed is C, so that a launch never has a null one.
static GemmTask make_task(const Gemm *gemm) {
    bool on_device = gemm->device_alpha && gemm->device_beta;
    GemmTask task = {.a_along_depth = lies_along_depth(gemm, 0),
                     .b_along_depth = lies_along_depth(gemm, 1),
                     .results = (int)gemm->results,
                     .has_device_scales = on_device,
                     .depth = task_index(&gemm->depth, 0),
                     .rows = task_index(&gemm->rows, gemm->a_origin),
                     .columns = task_index(&gemm->columns, gemm->b_origin),
                     .a_batch_step = gemm->a_batch_step,
                     .b_batch_step = gemm->b_batch_step,
                     .c_batch_step = gemm->c_batch_step,
                     .a = gemm->a ? gemm->a : gemm->c,
                     .b = gemm->b ? gemm->b : gemm->c,
                     .device_alpha = on_device ? gemm->device_alpha : gemm->c,
                     .device_beta = on_device ? gemm->device_beta : gemm->c,
                     .c = gemm->c,
                     .alpha = make_scale(gemm->results, gemm->alpha),
                     .beta = make_scale(gemm->results, gemm->beta)};
    for (int i = 0; i < GEMM_WINDOWS; i++) task.windows[i] = gemm->windows[i];
    return task;
}

static void launch_tiles(Work *work, const Gemm *gemm, const Plan *plan) {
    GemmTask task = make_task(gemm);
    unsigned down = (unsigned)divide_up(task.rows.count, plan->tile_rows);
    unsigned across = (unsigned)divide_up(task.columns.count, plan->tiling->columns);
    // Blocks that run together then share the larger factor.
    task.columns_are_minor = across <= down || plan->tiling->columns == 1;
    task.minor_tiles = make_divisor(task.columns_are_minor ? across : down);
    task.row_lanes = plan->tile_rows;
    task.part_depth = plan->part_depth;
    task.c_part_step = gemm->c_batch_step * gemm->batch;
    dim3 grid = {down * across, (unsigned)plan->parts, (unsigned)gemm->batch};
    dim3 block = {is_on_cpu() ? CPU_TILE : GEMM_THREADS, 1, 1};
    work_launch(work, plan->tiling->kernel, grid, block, &task);
}

// Lays an index out densely in C, and gives the step that follows it.
static int pack_results(GemmIndex *index, int step) {
    for (int i = 0; i < GEMM_AXES; step *= axis_size(index, i++)) index->axes[i].steps[1] = step;
    return step;
}

static void launch_in_parts(Work *work, const Gemm *gemm, const Plan *plan) {
    Gemm parts = *gemm;
    parts.results = sum_type(gemm->factors);
    parts.alpha = 1, parts.beta = 0, parts.device_alpha = NULL;
    parts.c_batch_step = pack_results(&parts.columns, pack_results(&parts.rows, 1));
    long long part_step = parts.c_batch_step * gemm->batch;
    unsigned kept = work->scratch_count;
    parts.c = work_scratch(work, (size_t)(part_step * plan->parts) * element_bytes(parts.results));
    launch_tiles(work, &parts, plan);

    GemmTask task = make_task(gemm);
    task.a = parts.c, task.a_batch_step = parts.c_batch_step;
    task.parts = plan->parts, task.c_part_step = part_step;
    task.minor_tiles = make_divisor((unsigned)task.rows.count);
    dim3 grid = {(unsigned)divide_up(parts.c_batch_step, GEMM_THREADS), 1, (unsigned)gemm->batch};
    int kernel = parts.results == CUDA_R_32F ? 0 : parts.results == CUDA_R_64F ? 1 : 2;
    work_launch(work, gemm_part_kernels[kernel], grid, (dim3){GEMM_THREADS, 1, 1}, &task);
    work_release(work, kept);
}

void work_gemm(Work *work, const Gemm *gemm) {
    if (!work_check(work, gemm_is_supported(gemm) ? cudaSuccess : cudaErrorNotSupported)) return;
    if (index_count(&gemm->rows) == 0 || index_count(&gemm->columns) == 0) return;
    long long factor_bytes = (long long)element_bytes(gemm->factors);
    for (long long done = 0; done < gemm->batch; done += MOST_BLOCKS) {
        Gemm some = *gemm;
        some.batch = (int)(gemm->batch - done < MOST_BLOCKS ? gemm->batch - done : MOST_BLOCKS);
        if (some.a) some.a = (const char *)some.a + done * some.a_batch_step * factor_bytes;
        if (some.b) some.b = (const char *)some.b + done * some.b_batch_step * factor_bytes;
        some.c = (char *)some.c + done * some.c_batch_step * (long long)element_bytes(some.results);
        if (!some.device_alpha && some.alpha == 0) some.depth = gemm_index(0, 0, 0);
        Plan plan = choose_plan(&some);
        (plan.parts > 1 ? launch_in_parts : launch_tiles)(work, &some, &plan);
    }
}
