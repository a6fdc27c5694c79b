// The kernels of pooling. Going back, each element of the input gathers from the windows that hold
// it, so no two threads write to one place.
#pragma once

#include "libraries/dnn/walks.cuh"

// An item's coordinates, and where its channel of its image starts in both tensors.
struct Pixel {
    int at[SPATIAL_AXES], in, out;

    INLINE Pixel(const PoolingTask &task, unsigned number) {
        int channel = task.channels_first ? take_remainder(number, task.channels) : 0;
#pragma unroll
        for (int i = 0; i < SPATIAL_AXES; i++) at[i] = take_remainder(number, task.sizes[i]);
        if (!task.channels_first) channel = take_remainder(number, task.channels);
        in = number * task.in_steps[0] + channel * task.in_steps[1];
        out = number * task.out_steps[0] + channel * task.out_steps[1];
    }
};

// The coordinates from `first` to before `end`.
struct Range {
    int first, end;
};

INLINE Range window_of(const PoolingAxis &axis, int out) {
    int first = out * axis.stride - axis.padding;
    return {max(first, 0), min(first + axis.window, axis.in_size)};
}

template <class Real> INLINE Real averaged_over(const PoolingTask &task, int x, int y, int z) {
    const int at[] = {x, y, z};
    Real count = 1;
#pragma unroll
    for (int i = 0; i < SPATIAL_AXES; i++) {
        Range range = window_of(task.axes[i], at[i]);
        count *= task.mode == CUDNN_POOLING_AVERAGE_COUNT_INCLUDE_PADDING
                     ? task.axes[i].window
                     : max(range.end - range.first, 1);
    }
    return count;
}

INLINE int place_of(const PoolingTask &task, int x, int y, int z) {
    return (z * task.axes[1].in_size + y) * task.axes[0].in_size + x;
}

#define FOR_EACH_IN(ranges)                                                                        \
    _Pragma("unroll 1") for (int z = ranges[2].first; z < ranges[2].end; z++)                      \
        _Pragma("unroll 1") for (int y = ranges[1].first; y < ranges[1].end; y++)                  \
            _Pragma("unroll 1") for (int x = ranges[0].first; x < ranges[0].end; x++)
#define OFFSET(step, x, y, z)                                                                      \
    ((x)*task.axes[0].step + (y)*task.axes[1].step + (z)*task.axes[2].step)

// Of equal elements, the first is the maximum.
template <class Real> __global__ void dnn_pool(PoolingTask task) {
    FOR_EACH_ITEM(number, task.count) {
        Pixel pixel(task, number);
        const int *at = pixel.at;
        const Range window[] = {window_of(task.axes[0], at[0]), window_of(task.axes[1], at[1]),
                                window_of(task.axes[2], at[2])};
        Real result = 0;
        int place = -1, out = pixel.out + OFFSET(out_step, at[0], at[1], at[2]);
        FOR_EACH_IN(window) {
            Real value = load<Real>(task.in, task.type, pixel.in + OFFSET(in_step, x, y, z));
            if (task.mode != CUDNN_POOLING_MAX)
                result += value;
            else if (place < 0 || beats(value, result, task.propagates_nans))
                result = value, place = place_of(task, x, y, z);
        }
        if (task.mode != CUDNN_POOLING_MAX)
            result /= averaged_over<Real>(task, at[0], at[1], at[2]);
        if (task.finds_places)
            task.places[out] = place;
        else
            blend(task.out, task.type, out, result, value_of<Real>(task.alpha),
                  value_of<Real>(task.beta));
    }
}

template <class Real> __global__ void dnn_pool_back(PoolingTask task) {
    FOR_EACH_ITEM(number, task.count) {
        Pixel pixel(task, number);
        const int *at = pixel.at;
        Range windows[SPATIAL_AXES];
#pragma unroll
        for (int i = 0; i < SPATIAL_AXES; i++) {
            const PoolingAxis &axis = task.axes[i];
            unsigned last = at[i] + axis.padding;
            unsigned first = max((int)last - axis.window + axis.stride, 0);
            take_remainder(first, task.strides[i]), take_remainder(last, task.strides[i]);
            windows[i] = {(int)first, min((int)last + 1, axis.out_size)};
        }
        Real sum = 0;
        FOR_EACH_IN(windows) {
            int out = pixel.out + OFFSET(out_step, x, y, z);
            Real gradient = load<Real>(task.out, task.type, out);
            if (task.mode != CUDNN_POOLING_MAX)
                sum += gradient / averaged_over<Real>(task, x, y, z);
            else if (task.places[out] == place_of(task, at[0], at[1], at[2]))
                sum += gradient;
        }
        blend(task.in, task.type, pixel.in + OFFSET(in_step, at[0], at[1], at[2]), sum,
              value_of<Real>(task.alpha), value_of<Real>(task.beta));
    }
}
