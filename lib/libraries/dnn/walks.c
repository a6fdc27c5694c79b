// Turns an Operation into launches of the kernels that map and reduce (walks.cuh).
#include "libraries/dnn/dnn.h"

// A thread of a reduction gathers at least and at most about this many elements.
enum { LEAST_SHARE = 16, MOST_SHARE = 4096 };

Number make_number(double value) { return (Number){value, (float)value}; }

static int step_of(const Tensor *tensor, int axis) {
    return axis < tensor->rank && tensor->sizes[axis] > 1 ? tensor->steps[axis] : 0;
}

// Whether the axis starts where the walk's last one ends, in every array.
static bool continues(const Walk *walk, const Tensor *arrays, int axis) {
    unsigned last = walk->rank - 1;
    for (int i = 0; i < WALKED; i++)
        if (step_of(&arrays[i], axis) != (long long)walk->steps[last][i] * walk->sizes[last].value)
            return false;
    return true;
}

// Goes through the axes that have a bit in `axes`, in the order of the leader's memory.
static Walk make_walk(const Tensor *arrays, const Tensor *leader, unsigned axes) {
    Walk walk = {.count = 1};
    for (;;) {
        int axis = -1;
        for (int i = 0; i < leader->rank; i++)
            if (axes >> i & 1 && leader->sizes[i] > 1 &&
                (axis < 0 || leader->steps[i] <= leader->steps[axis]))
                axis = i;
        if (axis < 0) return walk;
        axes &= ~(1U << axis);
        unsigned size = (unsigned)leader->sizes[axis];
        walk.count *= size;
        if (walk.rank && continues(&walk, arrays, axis))
            size *= walk.sizes[--walk.rank].value;
        else
            for (int i = 0; i < WALKED; i++) walk.steps[walk.rank][i] = step_of(&arrays[i], axis);
        walk.sizes[walk.rank++] = make_divisor(size);
    }
}

static Kernel kernel_of(const Operation *operation) {
    bool in_doubles = operation->in_doubles;
    for (int i = 0; i < WALKED; i++) in_doubles |= operation->arrays[i].type == CUDNN_DATA_DOUBLE;
    return dnn_kernels[operation->kernel][in_doubles];
}

// A pointer that is not followed is the leader's, so that a launch never has a null one.
static Task make_task(const Operation *operation, const Tensor *leader) {
    Task task = {.mode = operation->mode,
                 .propagates_nans = operation->propagates_nans,
                 .partials = leader->data,
                 .alpha = make_number(operation->alpha),
                 .beta = make_number(operation->beta)};
    for (int i = 0; i < WALKED; i++) {
        const Tensor *array = &operation->arrays[i];
        task.types[i] = (int)array->type;
        task.arrays[i] = array->data ? array->data : leader->data;
    }
    for (int i = 0; i < VECTORS; i++) {
        task.vectors[i] = operation->vectors[i] ? (void *)operation->vectors[i] : leader->data;
        task.given |= operation->vectors[i] ? 1U << i : 0;
    }
    for (int i = 0; i < NUMBERS; i++) task.numbers[i] = make_number(operation->numbers[i]);
    return task;
}

void run_map(Work *work, const Operation *operation) {
    if (work->status != cudaSuccess) return;
    const Tensor *arrays = operation->arrays;
    Task task = make_task(operation, &arrays[0]);
    task.walk = make_walk(arrays, &arrays[0], ~0U);
    task.reduced = make_walk(arrays, &arrays[0], 1U << 1);
    work_over(work, kernel_of(operation), task.walk.count, &task);
}

// Neighbouring threads read neighbouring elements, and few are left idle.
static unsigned choose_lanes(const Task *task) {
    unsigned lanes = WORK_BLOCK, least = task->is_reduced_fastest ? 1 : 32;
    while (lanes > least && (size_t)lanes * task->reduced.count >= 8 * (size_t)WORK_BLOCK)
        lanes /= 2;
    while (lanes / 2 >= task->walk.count) lanes /= 2;
    return lanes;
}

void run_reduction(Work *work, const Operation *operation) {
    if (work->status != cudaSuccess) return;
    const Tensor *arrays = operation->arrays;
    unsigned kept_axes = 0;
    for (int i = 0; i < arrays[3].rank; i++) kept_axes |= arrays[3].sizes[i] > 1 ? 1U << i : 0;
    Task task = make_task(operation, &arrays[1]);
    task.walk = make_walk(arrays, &arrays[1], kept_axes);
    task.reduced = make_walk(arrays, &arrays[1], ~kept_axes);
    task.is_reduced_fastest = task.reduced.steps[0][1] < task.walk.steps[0][1];
    unsigned lanes = choose_lanes(&task), blocks = (task.walk.count - 1) / lanes + 1;
    size_t share = task.reduced.count / (WORK_BLOCK / lanes);
    size_t parts = smaller(8 * (size_t)multiprocessor_count() / blocks, share / LEAST_SHARE);
    parts = smaller(larger(parts, share / MOST_SHARE + 1), 65535);
    task.lanes = (int)lanes, task.parts = (int)parts;

    Kernel kernel = kernel_of(operation);
    dim3 block = {WORK_BLOCK, 1, 1};
    if (parts > 1) {
        task.partials = work_scratch(work, parts * task.walk.count * PARTIAL_BYTES);
        work_launch(work, kernel, (dim3){blocks, (unsigned)parts, 1}, block, &task);
        task.reads_partials = true;
    }
    work_launch(work, kernel, (dim3){blocks, 1, 1}, block, &task);
}
