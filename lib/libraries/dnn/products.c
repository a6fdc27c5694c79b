// Runs a pass of a convolution as matrix products (gemm.h), which read the tensors where they lie.
// A product slides the *taps* of the filter over an *image*, and visits some *pixels*:
//
//     pass   image   pixels of   sums over
//     y      x       y           taps and channels of x
//     w      x       dy          pixels and the batch
//     x      dy      dx          taps and channels of dy
//
// With a stride, each pixel of dx meets only some of the taps. So those pixels are sorted into
// *phases* by their remainders, and each phase is a product of its own.
#include "libraries/dnn/convolution.h"
#include "libraries/gemm/gemm.h"

// One spatial axis. Pixel i and tap j read the image at start + i * stride + j * dilation. They are
// pixel first_pixel + i * pixel_stride of their tensor, and likewise in the filter.
typedef struct {
    int axis; // of the tensors
    int pixels, first_pixel, pixel_stride;
    int taps, first_tap, tap_stride;
    int start, stride, dilation;
} Slide;

// Spatial axes go from the fastest. Any that the tensors lack is one of theirs past the rank.
static Slide whole_slide(const Convolution *convolution, int number) {
    const struct cudnnConvolutionStruct *shape = &convolution->shape;
    int own = shape->rank - 1 - number;
    if (own < 0) return (Slide){CUDNN_DIM_MAX - 1, 1, 0, 1, 1, 0, 1, 0, 1, 1};
    int taps = convolution->tensors[PASS_W].sizes[2 + own];
    bool flips = shape->mode == CUDNN_CONVOLUTION;
    return (Slide){2 + own,
                   convolution->tensors[PASS_Y].sizes[2 + own],
                   0,
                   1,
                   taps,
                   flips ? taps - 1 : 0,
                   flips ? -1 : 1,
                   -shape->padding[own],
                   shape->strides[own],
                   shape->dilations[own]};
}

static int common_divisor(int a, int b) { return b ? common_divisor(b, a % b) : a; }

// The slide over dy for the pixels of dx that leave the remainder `phase`. It may have no taps.
static Slide phase_slide(Slide whole, int size, int phase) {
    int shared = common_divisor(whole.stride, whole.dilation), period = whole.stride / shared;
    Slide slide = {whole.axis,  (size - phase - 1) / whole.stride + 1, phase, whole.stride,
                   .stride = 1, .dilation = -whole.dilation / shared};
    for (int tap = 0; tap < whole.taps && tap < period; tap++) {
        int distance = phase - whole.start - tap * whole.dilation;
        if (distance % whole.stride) continue;
        slide.taps = (whole.taps - tap - 1) / period + 1;
        slide.first_tap = whole.first_tap + tap * whole.tap_stride;
        slide.tap_stride = period * whole.tap_stride;
        slide.start = distance / whole.stride;
    }
    return slide;
}

// How far the slide reads before the image, and after it.
static int overhang_before(const Slide *slide) {
    int least = slide->start + (slide->dilation < 0 ? (slide->taps - 1) * slide->dilation : 0);
    return least < 0 ? -least : 0;
}

static int overhang_after(const Slide *slide, const Tensor *image) {
    int most = slide->start + (slide->pixels - 1) * slide->stride +
               (slide->dilation > 0 ? (slide->taps - 1) * slide->dilation : 0);
    return most >= image->sizes[slide->axis] ? most - image->sizes[slide->axis] + 1 : 0;
}

static int tested_taps(const Slide *slide, const Tensor *image) {
    return overhang_before(slide) || overhang_after(slide, image) ? slide->taps : 0;
}

static void *element_at(const Tensor *tensor, long long offset) {
    return (char *)tensor->data + offset * (long long)type_bytes(tensor->type);
}

// For a filter with more taps than a product can test: a copy of the image with zeros around it.
static Tensor padded_copy(Work *work, const Tensor *image, Slide *slides) {
    Tensor padded = *image;
    for (int i = 0; i < SPATIAL_AXES; i++)
        padded.sizes[slides[i].axis] +=
            overhang_before(&slides[i]) + overhang_after(&slides[i], image);
    if (!require_support(work, pack(&padded, CUDNN_TENSOR_NCHW))) return padded;
    padded.data = work_scratch(work, span_bytes(&padded));
    work_fill(work, padded.data, 0, span_bytes(&padded));
    if (work->status != cudaSuccess) return padded;
    Tensor middle = padded;
    for (int i = 0; i < SPATIAL_AXES; i++) {
        int axis = slides[i].axis, before = overhang_before(&slides[i]);
        middle.sizes[axis] = image->sizes[axis];
        middle.data = element_at(&middle, (long long)before * padded.steps[axis]);
        slides[i].start += before;
    }
    add_tensor(work, 1, image, 0, &middle);
    return padded;
}

// A step that is too large for an int makes the product one that is not supported.
static GemmAxis make_axis(int size, long long first_step, long long second_step) {
    GemmAxis axis = {size, {0, 0}};
    const long long steps[] = {first_step, second_step};
    for (int i = 0; i < 2 && size > 1; i++)
        axis.steps[i] = steps[i] > INT_MAX || steps[i] < -INT_MAX ? INT_MAX : (int)steps[i];
    return axis;
}

static cudaDataType product_type(cudnnDataType_t type) {
    return type == CUDNN_DATA_FLOAT    ? CUDA_R_32F
           : type == CUDNN_DATA_DOUBLE ? CUDA_R_64F
           : type == CUDNN_DATA_HALF   ? CUDA_R_16F
                                       : CUDA_R_16BF;
}

// A is the image. The columns are the channels of the pixels' tensor, and a batch is the groups.
static Gemm make_product(const Convolution *convolution, const Tensor *image, const Slide *slides) {
    bool goes_back = convolution->pass == PASS_X;
    const Tensor *w = &convolution->tensors[PASS_W];
    const Tensor *visited = &convolution->tensors[goes_back ? PASS_X : PASS_Y];
    int groups = convolution->shape.groups;
    int inner = image->sizes[1] / groups, outer = visited->sizes[1] / groups;
    bool channels_first = image->steps[1] < image->steps[image->rank - 1];
    GemmIndex pixels = {.role = GEMM_PIXELS};
    GemmIndex taps = {.role = channels_first ? GEMM_CHANNELS_AND_TAPS : GEMM_TAPS};
    pixels.axes[SPATIAL_AXES] = make_axis(image->sizes[0], image->steps[0], visited->steps[0]);
    taps.axes[channels_first ? 0 : SPATIAL_AXES] =
        make_axis(inner, image->steps[1], w->steps[!goes_back]);
    Gemm gemm = {.a = image->data,
                 .factors = product_type(w->type),
                 .batch = groups,
                 .results = product_type(w->type),
                 .a_batch_step = (long long)inner * image->steps[1]};
    long long origin = 0, first_pixel = 0, first_tap = 0;
    for (int i = 0; i < SPATIAL_AXES; i++) {
        const Slide *slide = &slides[i];
        long long step = image->steps[slide->axis], pixel_step = visited->steps[slide->axis],
                  tap_step = w->steps[slide->axis];
        pixels.axes[i] =
            make_axis(slide->pixels, slide->stride * step, slide->pixel_stride * pixel_step);
        taps.axes[i + channels_first] =
            make_axis(slide->taps, slide->dilation * step, slide->tap_stride * tap_step);
        gemm.windows[i] = (GemmWindow){tested_taps(slide, image), slide->start, slide->stride,
                                       slide->dilation, image->sizes[slide->axis]};
        origin += slide->start * step;
        first_pixel += slide->first_pixel * pixel_step, first_tap += slide->first_tap * tap_step;
    }
    gemm.a_origin = (int)origin;

    // The pass that computes w is the same product, with C and B in each other's places.
    void *arrays[] = {element_at(w, first_tap), element_at(visited, first_pixel)};
    const int column_steps[] = {w->steps[goes_back], visited->steps[1]};
    const long long group_steps[] = {(long long)w->sizes[0] / groups * w->steps[0],
                                     (long long)outer * visited->steps[1]};
    bool b = convolution->pass == PASS_W;
    gemm.b = arrays[b], gemm.c = arrays[!b];
    gemm.b_batch_step = group_steps[b], gemm.c_batch_step = group_steps[!b];
    gemm.columns = gemm_index(outer, column_steps[b], column_steps[!b]);
    gemm.rows = b ? taps : pixels, gemm.depth = b ? pixels : taps;
    return gemm;
}

static void run_product(Work *work, const Convolution *convolution, Slide *slides, double alpha,
                        double beta) {
    Tensor image = convolution->tensors[convolution->pass == PASS_X ? PASS_Y : PASS_X];
    unsigned kept = work->scratch_count;
    long long tested = 0;
    for (int i = 0; i < SPATIAL_AXES; i++) tested += tested_taps(&slides[i], &image);
    if (tested > GEMM_MOST_TAPS) image = padded_copy(work, &image, slides);
    if (work->status != cudaSuccess) return;
    Gemm gemm = make_product(convolution, &image, slides);
    gemm.alpha = alpha, gemm.beta = beta;
    work_gemm(work, &gemm);
    work_release(work, kept);
}

// Pixels that meet no tap are left to a scaling of the whole result.
static void run_phases(Work *work, const Convolution *convolution, Slide *whole, double alpha,
                       double beta) {
    const Tensor *dx = &convolution->tensors[PASS_X];
    int counts[SPATIAL_AXES], total = 1;
    bool has_gaps = false;
    for (int i = 0; i < SPATIAL_AXES; i++) {
        int size = dx->sizes[whole[i].axis];
        total *= counts[i] = whole[i].stride < size ? whole[i].stride : size;
        for (int phase = 0; phase < counts[i] && !has_gaps; phase++)
            has_gaps = !phase_slide(whole[i], size, phase).taps;
    }
    if (has_gaps && beta != 1) scale_tensor(work, beta, dx);
    for (int number = 0; number < total; number++) {
        Slide slides[SPATIAL_AXES];
        bool has_taps = true;
        for (int i = 0, rest = number; i < SPATIAL_AXES; rest /= counts[i++]) {
            slides[i] = phase_slide(whole[i], dx->sizes[whole[i].axis], rest % counts[i]);
            has_taps = has_taps && slides[i].taps;
        }
        if (has_taps)
            run_product(work, convolution, slides, alpha, has_gaps && beta != 0 ? 1 : beta);
    }
}

void convolve_by_products(Work *work, const Convolution *convolution, double alpha, double beta) {
    if (work->status != cudaSuccess) return;
    Slide slides[SPATIAL_AXES];
    for (int i = 0; i < SPATIAL_AXES; i++) slides[i] = whole_slide(convolution, i);
    (convolution->pass == PASS_X ? run_phases : run_product)(work, convolution, slides, alpha,
                                                             beta);
}
