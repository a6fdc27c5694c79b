// Finds the elements of a product's arrays, and writes its results. An element's offset is the sum
// of what its two indices give. Each index also gives some bits, and the element exists only if the
// two have no bit in common.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "libraries/gemm/task.h"

#define INLINE __device__ __forceinline__

// Every line has one of these bits and every depth the other, and an index past its end has both.
// Below them is a bit for each tap of each window. A tap has its own, and a pixel has those of the
// taps that lead outside the image.
constexpr unsigned LINE_BIT = 1u << 30, DEPTH_BIT = 1u << 31;

struct __align__(8) Place {
    unsigned offset, bits;
};

// Where an index leads in its two arrays.
struct Places {
    Place first, second;
};

INLINE unsigned taps_outside(const GemmWindow &window, unsigned pixel) {
    unsigned bits = 0, at = window.start + pixel * window.stride;
#pragma unroll 1
    for (int tap = 0; tap < window.taps; tap++, at += window.dilation)
        bits |= (unsigned)(at >= (unsigned)window.size) << tap;
    return bits;
}

INLINE Places locate(const GemmTask &task, const TaskIndex &index, unsigned number,
                     unsigned own_bit) {
    unsigned bits = number < (unsigned)index.count ? own_bit : LINE_BIT | DEPTH_BIT;
    unsigned digits[GEMM_AXES], first = index.origins[0], second = index.origins[1];
#pragma unroll
    for (int i = 0; i < GEMM_AXES; i++) {
        digits[i] = i + 1 < GEMM_AXES ? take_remainder(number, index.sizes[i]) : number;
        first += digits[i] * index.steps[0][i];
        second += digits[i] * index.steps[1][i];
    }
    int shift = 0;
#pragma unroll
    for (int i = 0; i < GEMM_WINDOWS; i++) {
        const GemmWindow &window = task.windows[i];
        if (index.role == GEMM_PIXELS)
            bits |= taps_outside(window, digits[i]) << shift;
        else if (index.role != GEMM_PLAIN && window.taps)
            bits |= 1u << (shift + (index.role == GEMM_TAPS ? digits[i] : digits[i + 1])) % 32;
        shift += window.taps;
    }
    return {{first, bits}, {second, bits}};
}

INLINE bool is_inside(Place line) { return !(line.bits & DEPTH_BIT); }

// Reads one element, or a run of them as a larger type.
template <class Run, class Element> INLINE Run read(const Element *array, Place line, Place depth) {
    Run run = {};
    if (!(line.bits & depth.bits)) run = *(const Run *)(array + (int)(line.offset + depth.offset));
    return run;
}

// The part of the depth that a block sums.
struct Span {
    int begin, end;

    INLINE Span(const GemmTask &task, bool is_needed) {
        begin = blockIdx.y * task.part_depth;
        end = is_needed ? begin + min(task.part_depth, task.depth.count - begin) : begin;
    }
};

// Blends sums into C. A value of C is held as a Sum's bits, whatever its type.
template <class Sum> struct Results {
    const GemmTask &task;
    long long start;
    Sum alpha, beta;

    INLINE Results(const GemmTask &task, unsigned member, unsigned part)
        : task(task), start(member * task.c_batch_step + part * task.c_part_step),
          alpha(scale(task.alpha, task.device_alpha)), beta(scale(task.beta, task.device_beta)) {}

    INLINE Sum scale(const Scale &given, const void *on_device) const {
        // Merged with the read of the task, it would make the kernel copy all of that.
        if (task.has_device_scales) return *(const volatile Sum *)on_device;
        if constexpr (__is_same(Sum, double)) return given.as_double;
        if constexpr (__is_same(Sum, float)) return given.as_float;
        return given.as_int;
    }

    INLINE bool is_zero(Sum scale) const {
        if constexpr (__is_same(Sum, int))
            if (task.results == CUDA_R_32F) return __int_as_float(scale) == 0;
        return scale == 0;
    }

    INLINE Sum old_value(int offset) const {
        if (is_zero(beta)) return 0;
        if constexpr (__is_same(Sum, float)) {
            if (task.results == CUDA_R_16F) return ((const __half *)task.c)[start + offset];
            if (task.results == CUDA_R_16BF) return ((const __nv_bfloat16 *)task.c)[start + offset];
        }
        return ((const Sum *)task.c)[start + offset];
    }

    INLINE void write(int offset, Sum sum, Sum old) const {
        Sum value = alpha * sum + beta * old;
        if constexpr (__is_same(Sum, int))
            if (task.results == CUDA_R_32F)
                value = __float_as_int(__int_as_float(alpha) * (float)sum +
                                       __int_as_float(beta) * __int_as_float(old));
        if constexpr (__is_same(Sum, float))
            if (task.results != CUDA_R_32F) {
                ((unsigned short *)task.c)[start + offset] = task.results == CUDA_R_16F
                                                                 ? __half_as_ushort(value)
                                                                 : __bfloat16_as_ushort(value);
                return;
            }
        ((Sum *)task.c)[start + offset] = value;
    }
};
