// How a generator fills an array, as code that runs on the device and on the host. As in NVIDIA's
// library, a generator is a fixed number of lanes, each a subsequence of its engine, and the lanes
// take turns to draw. A draw is one value or a normal pair; for Philox it is four values.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include <cuda_runtime_api.h>
#include <detail/random_distributions.h>

typedef enum {
    DRAW_WORDS,
    DRAW_UNIFORM,
    DRAW_NORMAL,
    DRAW_POISSON,
    DRAW_UNIFORM_DOUBLE,
    DRAW_NORMAL_DOUBLE,
    DRAW_KINDS,
} DrawKind;

typedef union {
    curandStateXORWOW_t xorwow;
    curandStateMRG32k3a_t mrg;
    curandStatePhilox4_32_10_t philox;
} Lane;

// Positions count draws; for Philox they count values.
typedef struct {
    Lane *lanes;
    unsigned lane_count;
    unsigned long long seed, position;
} Sequence;

typedef struct {
    Sequence sequence;
    void *output;
    size_t count;
    bool exponential;
    float mean_float, deviation_float; // so that float kernels hold no double
    double mean, deviation;
} RandomFill;

__COCL_HOST_DEVICE unsigned values_per_step(DrawKind kind) {
    return kind == DRAW_NORMAL || kind == DRAW_NORMAL_DOUBLE ? 2 : 1;
}

__COCL_HOST_DEVICE unsigned values_per_draw(CoclEngine engine, DrawKind kind) {
    return engine == COCL_PHILOX ? 4 : values_per_step(kind);
}

__COCL_HOST_DEVICE unsigned long long draws_made(CoclEngine engine, const Sequence *sequence) {
    return engine == COCL_PHILOX ? sequence->position / 4 : sequence->position;
}

// Puts a lane where it would be had every earlier draw been of words.
__COCL_HOST_DEVICE void start_lane(CoclEngine engine, const Sequence *sequence, unsigned index) {
    unsigned long long draws = draws_made(engine, sequence);
    unsigned long long turns =
        draws / sequence->lane_count + (index < draws % sequence->lane_count);
    Lane lane;
    cocl_random_start(engine, &lane, sequence->seed, index,
                      turns * values_per_draw(engine, DRAW_WORDS));
    sequence->lanes[index] = lane;
}

__COCL_HOST_DEVICE void put_normal(const RandomFill *fill, size_t at, float value) {
    value = fill->mean_float + fill->deviation_float * value;
    if (at < fill->count) ((float *)fill->output)[at] = fill->exponential ? expf(value) : value;
}

__COCL_HOST_DEVICE void put_normal_double(const RandomFill *fill, size_t at, double value) {
    value = fill->mean + fill->deviation * value;
    if (at < fill->count) ((double *)fill->output)[at] = fill->exponential ? exp(value) : value;
}

// Makes one value or pair, and stores what falls inside the output.
__COCL_HOST_DEVICE void step(CoclEngine engine, DrawKind kind, const RandomFill *fill, Lane *lane,
                             size_t at) {
    if (kind == DRAW_NORMAL) {
        float2 pair = cocl_random_normals(engine, lane);
        put_normal(fill, at, pair.x);
        put_normal(fill, at + 1, pair.y);
    } else if (kind == DRAW_NORMAL_DOUBLE) {
        double2 pair = cocl_random_normals_double(engine, lane);
        put_normal_double(fill, at, pair.x);
        put_normal_double(fill, at + 1, pair.y);
    } else if (kind == DRAW_UNIFORM) {
        float value = cocl_random_unit(engine, lane);
        if (at < fill->count) ((float *)fill->output)[at] = value;
    } else if (kind == DRAW_UNIFORM_DOUBLE) {
        double value = cocl_random_unit_double(engine, lane);
        if (at < fill->count) ((double *)fill->output)[at] = value;
    } else {
        unsigned value = kind == DRAW_WORDS ? cocl_random_word(engine, lane)
                                            : cocl_random_poisson(engine, lane, fill->mean);
        if (at < fill->count) ((unsigned *)fill->output)[at] = value;
    }
}

// The values of the first draw that an earlier call has already given out.
__COCL_HOST_DEVICE unsigned values_used(CoclEngine engine, const Sequence *sequence) {
    return engine == COCL_PHILOX ? (unsigned)(sequence->position % 4) : 0;
}

// Makes this fill's draws number `turn`, `turn + lane_count` and so on, up to but not including
// `end`. A lane does not move past a draw that was only partly given out.
__COCL_HOST_DEVICE void fill_lane(CoclEngine engine, DrawKind kind, const RandomFill *fill,
                                  size_t turn, size_t end) {
    const Sequence *sequence = &fill->sequence;
    unsigned width = values_per_draw(engine, kind), used = values_used(engine, sequence);
    Lane *home = &sequence->lanes[(draws_made(engine, sequence) + turn) % sequence->lane_count];
    Lane lane = *home;
    for (; turn < end; turn += sequence->lane_count) {
        Lane before = lane;
        size_t at = turn * width - used; // wraps around, past the output's end, for used values
        for (unsigned i = 0; i < width; i += values_per_step(kind))
            step(engine, kind, fill, &lane, at + i);
        if (engine == COCL_PHILOX && at + width > fill->count) lane = before;
    }
    *home = lane;
}

#ifdef __cplusplus
extern "C" {
#endif
// The two functions above for every lane, on the device.
cudaError_t launch_start(CoclEngine engine, Sequence sequence, cudaStream_t stream);
cudaError_t launch_fill(CoclEngine engine, DrawKind kind, RandomFill fill, size_t draws,
                        cudaStream_t stream);
#ifdef __cplusplus
}
#endif
