// What cuDNN's host code tells its kernels, apart from the convolutions, which are matrix products.
// Most kernels *walk* over the elements of up to four arrays at once, whatever their layouts.
#pragma once

#include <cudnn.h>

#include "libraries/common/divisor.h"
#include "libraries/common/work.h"

enum { WALKED = 4, VECTORS = 6, NUMBERS = 5, SPATIAL_AXES = 3 };

// A kernel reads the one that it computes in.
typedef struct {
    double as_double;
    float as_float;
} Number;

// An item's number has a digit for each axis, the fastest first.
typedef struct {
    unsigned rank, count;
    Divisor sizes[CUDNN_DIM_MAX];
    union {
        int steps[CUDNN_DIM_MAX][WALKED];
        unsigned long long pairs[CUDNN_DIM_MAX][WALKED / 2]; // as fewer of a kernel's arguments
    };
} Walk;

// What a reduction has gathered so far.
#define PARTIAL_BYTES 24

// Each kernel's comment in kernels.cu says what its arrays, vectors and numbers are. Array 0 is the
// result, which becomes alpha times the new value plus beta times the old.
typedef struct {
    int types[WALKED];
    int mode, propagates_nans;
    unsigned given; // a bit for each vector that is there
    // Of a reduction: a block takes `lanes` items of the walk, and its other threads share the
    // reduced walk. If that is split among blocks, a second launch reads their partials.
    int lanes, is_reduced_fastest, reads_partials, parts;
    Walk walk, reduced;
    void *arrays[WALKED];
    void *vectors[VECTORS]; // these have the layout of array 3, and the kernel's own type
    void *partials;
    Number alpha, beta, numbers[NUMBERS];
} Task;

// The modes of MAP_COMBINE, after those of cudnnOpTensorOp_t.
enum { COMBINE_COPY = CUDNN_OP_TENSOR_NOT + 1, COMBINE_CONSTANT };

typedef struct {
    int window, padding, stride, in_size, out_size, in_step, out_step;
} PoolingAxis;

// Its items are the elements of the output going forward, and of the input going back.
typedef struct {
    int type, mode, propagates_nans, channels_first, finds_places;
    unsigned count;
    Divisor sizes[SPATIAL_AXES], channels, strides[SPATIAL_AXES];
    PoolingAxis axes[SPATIAL_AXES];
    int in_steps[2], out_steps[2]; // of the batch and of channels
    void *in, *out;
    int *places; // in the output's layout: which pixel of the input each maximum is
    Number alpha, beta;
} PoolingTask;

enum { WINOGRAD_STEP = 4, WINOGRAD_SIDE = 6, WINOGRAD_POINTS = 36 };

// Its items are the squares of each channel of each image, and the form has `count` numbers for
// each of its points. The first square starts `top` and `left` before the image.
typedef struct {
    int channels_first;
    unsigned count, height, width;
    Divisor channels, across, down, images;
    int real_images, top, left, steps[4];
    float *tensor, *form, beta;
} WinogradTask;

// What a program's buffer of random states holds.
typedef struct {
    unsigned long long seed, calls;
} DropoutState;

typedef struct {
    DropoutState *state;
    unsigned long long seed;
    int restarts; // or else it counts a call
} DropoutTask;

typedef enum {
    MAP_COMBINE,
    MAP_ACTIVATE,
    MAP_ACTIVATE_BACK,
    MAP_SOFTMAX,
    MAP_SOFTMAX_BACK,
    MAP_NORMALISE,
    MAP_NORMALISE_BACK,
    MAP_RESPONSE,
    MAP_DROP,
    REDUCE_VALUES,
    REDUCE_EXPONENTIALS,
    REDUCE_MOMENTS,
    REDUCE_GRADIENTS,
    POOL,
    POOL_BACK,
    DNN_KERNELS
} DnnKernel;

#ifdef __cplusplus
extern "C" {
#endif
// For floats, which also serve halves and bfloats, and for doubles.
extern const Kernel dnn_kernels[DNN_KERNELS][2];
extern const Kernel dnn_dropout_state_kernel;
// For the input, the filter and the output: to Winograd's form, and back.
extern const Kernel dnn_winograd_kernels[3][2];
#ifdef __cplusplus
}
#endif
