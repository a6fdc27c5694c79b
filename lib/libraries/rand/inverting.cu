// Fills an array from Sobol's sequences or from MTGP32 (inverting.h), on the device or on the host.
// Kernels come in pairs, so that those for words and floats hold no double.
#include <detail/random_inversion.h>
#include <detail/sobol.h>

#include "inverting.h"
#include "libraries/common/work.h"

namespace {

typedef unsigned long long Word;

bool needs_doubles(DrawKind kind) { return kind == DRAW_POISSON || kind >= DRAW_UNIFORM_DOUBLE; }

template <bool doubles, class W>
__COCL_HD_INLINE void put_value(const InvertingFill &task, size_t at, W word) {
    const RandomFill *fill = &task.fill;
    if (!doubles && task.kind == DRAW_WORDS)
        ((W *)fill->output)[at] = word;
    else if (!doubles && task.kind == DRAW_UNIFORM)
        ((float *)fill->output)[at] = cocl_word_to_unit(cocl_high_word(word));
    else if (!doubles)
        put_normal(fill, at, cocl_invert_normal(word));
    else if (task.kind == DRAW_UNIFORM_DOUBLE)
        ((double *)fill->output)[at] = cocl_invert_uniform_double(word);
    else if (task.kind == DRAW_NORMAL_DOUBLE)
        put_normal_double(fill, at, cocl_invert_normal_double(word));
    else
        ((unsigned *)fill->output)[at] = cocl_invert_poisson(word, fill->mean);
}

// A dimension's points from `first` on, at a stride that is a power of two. Such a step changes two
// bits of the Gray code, one of them always the same.
template <bool doubles> __COCL_HD_INLINE void fill_axis(const InvertingFill &task,
                                                        unsigned dimension, size_t points,
                                                        unsigned first, unsigned stride) {
    const SobolAxis &axis = ((const SobolAxis *)task.fill.sequence.lanes)[dimension];
    Word last = task.is_wide ? ~0ull : ~0u, number = (task.fill.sequence.position + first) & last;
    Word point = axis.constant ^ cocl_sobol_point(axis.vectors, number);
    Word always = stride > 1 ? axis.vectors[__builtin_ctz(stride) - 1] : 0;
    for (size_t i = first; i < points; i += stride, number += stride) {
        if (task.is_wide)
            put_value<doubles>(task, dimension * points + i, point);
        else
            put_value<doubles>(task, dimension * points + i, cocl_high_word(point));
        point ^= always ^ axis.vectors[cocl_gray_change(number | (stride - 1), last)];
    }
}

template <bool doubles> __global__ void curand_sobol(InvertingFill task) {
    fill_axis<doubles>(task, blockIdx.y, task.fill.count / gridDim.y,
                       blockIdx.x * WORK_BLOCK + threadIdx.x, gridDim.x * WORK_BLOCK);
}

// A fill's runs are counted from the one that holds its first value. A sequence does not move past
// a run that was only partly given out.
struct Runs {
    unsigned used, first_twister;
    size_t whole, count;
    __host__ __device__ explicit Runs(const RandomFill &fill)
        : used(fill.sequence.position % TWISTER_RUN),
          first_twister(fill.sequence.position / TWISTER_RUN % fill.sequence.lane_count),
          whole((used + fill.count) / TWISTER_RUN),
          count((used + fill.count + TWISTER_RUN - 1) / TWISTER_RUN) {}
};

template <bool doubles> __COCL_HD_INLINE void twist(const InvertingFill &task, unsigned *ring,
                                                    int offset, int set, size_t run_start,
                                                    unsigned place) {
    const Twisters *twisters = (const Twisters *)task.fill.sequence.lanes;
    unsigned word = cocl_mtgp_word(ring, offset + place, &twisters->sets, set);
    // This wraps around, past the output's end, for values that were given out before.
    if (run_start + place < task.fill.count) put_value<doubles>(task, run_start + place, word);
}

template <bool doubles> __global__ void curand_twist(InvertingFill task) {
    __shared__ unsigned ring[MTGP32_STATE_SIZE];
    Runs runs(task.fill);
    unsigned twisters = task.fill.sequence.lane_count;
    int set = (runs.first_twister + blockIdx.x) % twisters;
    curandStateMtgp32_t &state = ((Twisters *)task.fill.sequence.lanes)->states[set];
    int offset = state.offset;
    for (int i = threadIdx.x; i < MTGP32_STATE_SIZE; i += TWISTER_RUN) ring[i] = state.s[i];
    __syncthreads();
    for (size_t run = blockIdx.x; run < runs.count; run += twisters) {
        twist<doubles>(task, ring, offset, set, run * TWISTER_RUN - runs.used, threadIdx.x);
        if (run < runs.whole) offset = (offset + TWISTER_RUN) & MTGP32_STATE_MASK;
        __syncthreads();
    }
    for (int i = threadIdx.x; i < MTGP32_STATE_SIZE; i += TWISTER_RUN) state.s[i] = ring[i];
    if (threadIdx.x == 0) state.offset = offset;
}

template <bool doubles> void fill_on_host(const InvertingFill &task) {
    unsigned lanes = task.fill.sequence.lane_count;
    if (task.is_sobol) {
        for (unsigned dimension = 0; dimension < lanes; dimension++)
            fill_axis<doubles>(task, dimension, task.fill.count / lanes, 0, 1);
        return;
    }
    Runs runs(task.fill);
    for (size_t run = 0; run < runs.count; run++) {
        int set = (runs.first_twister + run) % lanes;
        curandStateMtgp32_t &state = ((Twisters *)task.fill.sequence.lanes)->states[set];
        for (unsigned place = 0; place < TWISTER_RUN; place++)
            twist<doubles>(task, state.s, state.offset, set, run * TWISTER_RUN - runs.used, place);
        if (run < runs.whole) state.offset = (state.offset + TWISTER_RUN) & MTGP32_STATE_MASK;
    }
}

} // namespace

void invert_on_host(const InvertingFill *task) {
    needs_doubles(task->kind) ? fill_on_host<true>(*task) : fill_on_host<false>(*task);
}

cudaError_t invert_on_device(InvertingFill task, cudaStream_t stream) {
    Work work = {stream};
    bool doubles = needs_doubles(task.kind);
    unsigned lanes = task.fill.sequence.lane_count;
    if (task.is_sobol) {
        // A thread's first point costs as much as a dozen others.
        unsigned blocks = 1;
        while ((size_t)blocks * lanes * WORK_BLOCK * 64 < task.fill.count) blocks *= 2;
        work_launch(&work, doubles ? KERNEL(curand_sobol<true>) : KERNEL(curand_sobol<false>),
                    dim3(blocks, lanes), WORK_BLOCK, &task);
    } else {
        size_t runs = Runs(task.fill).count;
        work_launch(&work, doubles ? KERNEL(curand_twist<true>) : KERNEL(curand_twist<false>),
                    runs < lanes ? runs : lanes, TWISTER_RUN, &task);
    }
    return work_finish(&work);
}
