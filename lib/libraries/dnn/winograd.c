// Winograd's method, for floats and filters of 3 by 3. The output is cut into squares of 4 by 4,
// each of which meets a square of 6 by 6 in the input. Those and the filter are changed into a
// *form* of 36 numbers, in which the convolution is 36 separate matrix products. That takes a
// quarter of the multiplications, and a workspace for the three forms.
#include "libraries/dnn/convolution.h"
#include "libraries/gemm/gemm.h"

// The product reads runs of four floats, so forms are aligned, and may have images of zeros added.
enum { RUN = 4, ALIGNMENT = 256, LEAST_CHANNELS = 64, LEAST_SQUARES = 64 };

// The tensors in the roles that they have when y is computed. The gradient of x is such a
// convolution too: of dy, with the filter turned round.
typedef struct {
    WinogradTask tasks[3]; // by Pass
    Pass result;
    size_t bytes[3];
} Forms;

static int squares_along(int size) { return (size - 1) / WINOGRAD_STEP + 1; }

static WinogradTask make_task(const Tensor *tensor, int down, int across, bool is_filter) {
    size_t images = (size_t)tensor->sizes[0], squares = (size_t)down * (size_t)across;
    while (!is_filter && images * squares % RUN) images++;
    return (WinogradTask){
        .channels_first = is_filter || tensor->steps[1] < tensor->steps[3],
        .count = (unsigned)smaller(images * squares * (size_t)tensor->sizes[1], INT_MAX),
        .channels = make_divisor((unsigned)tensor->sizes[1]),
        .across = make_divisor((unsigned)across),
        .down = make_divisor((unsigned)down),
        .images = make_divisor((unsigned)images),
        .real_images = tensor->sizes[0],
        .height = (unsigned)tensor->sizes[2],
        .width = (unsigned)tensor->sizes[3],
        .steps = {tensor->steps[0], tensor->steps[1], tensor->steps[2], tensor->steps[3]},
        .tensor = tensor->data};
}

static Forms make_forms(const Convolution *convolution) {
    bool goes_back = convolution->pass == PASS_X;
    const Tensor *in = &convolution->tensors[goes_back ? PASS_Y : PASS_X];
    const Tensor *out = &convolution->tensors[goes_back ? PASS_X : PASS_Y];
    int down = squares_along(out->sizes[2]), across = squares_along(out->sizes[3]);
    Forms forms = {{make_task(in, down, across, false),
                    make_task(&convolution->tensors[PASS_W], 1, 1, true),
                    make_task(out, down, across, false)},
                   .result = goes_back ? PASS_Y : convolution->pass};
    const int *padding = convolution->shape.padding;
    forms.tasks[PASS_X].top = goes_back ? 2 - padding[0] : padding[0];
    forms.tasks[PASS_X].left = goes_back ? 2 - padding[1] : padding[1];
    WinogradTask *filter = &forms.tasks[PASS_W];
    for (int axis = 2; axis < 4 && goes_back != (convolution->shape.mode == CUDNN_CONVOLUTION);
         axis++) {
        if (filter->tensor) filter->tensor += 2 * filter->steps[axis];
        filter->steps[axis] *= -1;
    }
    for (int i = 0; i < 3; i++)
        forms.bytes[i] =
            round_up(sizeof(float) * WINOGRAD_POINTS * forms.tasks[i].count, ALIGNMENT);
    return forms;
}

size_t winograd_workspace(const Convolution *convolution) {
    const struct cudnnConvolutionStruct *shape = &convolution->shape;
    const Tensor *w = &convolution->tensors[PASS_W];
    if (shape->rank != 2 || shape->groups != 1 || w->type != CUDNN_DATA_FLOAT) return 0;
    for (int i = 0; i < 2; i++)
        if (w->sizes[2 + i] != 3 || shape->strides[i] != 1 || shape->dilations[i] != 1) return 0;
    Forms forms = make_forms(convolution);
    size_t bytes = ALIGNMENT + forms.bytes[0] + forms.bytes[1] + forms.bytes[2];
    return bytes / sizeof(float) < INT_MAX ? bytes : 0;
}

// With few channels or squares, changing the forms costs more than the products save.
bool winograd_pays(const Convolution *convolution) {
    const Tensor *w = &convolution->tensors[PASS_W], *y = &convolution->tensors[PASS_Y];
    double squares = (double)y->sizes[0] * squares_along(y->sizes[2]) * squares_along(y->sizes[3]);
    return w->sizes[0] >= LEAST_CHANNELS && w->sizes[1] >= LEAST_CHANNELS &&
           y->sizes[2] >= WINOGRAD_STEP && y->sizes[3] >= WINOGRAD_STEP && squares >= LEAST_SQUARES;
}

// At each point a form is a matrix of channels by squares. A filter's squares are its outputs.
static int channel_step(const WinogradTask *task) {
    return task->channels_first ? 1 : (int)(task->count / task->channels.value);
}

static int square_step(const WinogradTask *task) {
    return task->channels_first ? (int)task->channels.value : 1;
}

static void multiply(Work *work, const Forms *forms, bool goes_back, double alpha) {
    const WinogradTask *x = &forms->tasks[PASS_X], *w = &forms->tasks[PASS_W],
                       *y = &forms->tasks[PASS_Y];
    int inputs = (int)x->channels.value, outputs = (int)y->channels.value;
    int w_input = (goes_back ? square_step : channel_step)(w);
    int w_output = (goes_back ? channel_step : square_step)(w);
    GemmIndex by_squares = gemm_index((int)x->count / inputs, square_step(x), square_step(y));
    GemmIndex by_inputs = gemm_index(inputs, channel_step(x), w_input);
    bool finds_w = forms->result == PASS_W;
    const WinogradTask *b = finds_w ? y : w, *c = finds_w ? w : y;
    work_gemm(work, &(Gemm){.a = x->form,
                            .b = b->form,
                            .c = c->form,
                            .factors = CUDA_R_32F,
                            .results = CUDA_R_32F,
                            .rows = finds_w ? by_inputs : by_squares,
                            .depth = finds_w ? by_squares : by_inputs,
                            .columns = finds_w ? gemm_index(outputs, channel_step(y), w_output)
                                               : gemm_index(outputs, w_output, channel_step(y)),
                            .batch = WINOGRAD_POINTS,
                            .a_batch_step = x->count,
                            .b_batch_step = b->count,
                            .c_batch_step = c->count,
                            .alpha = alpha});
}

void convolve_by_winograd(Work *work, const Convolution *convolution, double alpha, double beta) {
    Forms forms = make_forms(convolution);
    char *room = (char *)round_up((uintptr_t)convolution->workspace, ALIGNMENT);
    for (Pass i = 0; i < 3; room += forms.bytes[i++]) {
        WinogradTask *task = &forms.tasks[i];
        task->form = (float *)room, task->beta = (float)beta;
        if (i != forms.result) work_over(work, dnn_winograd_kernels[i][0], task->count, task);
    }
    multiply(work, &forms, convolution->pass == PASS_X, alpha);
    const WinogradTask *result = &forms.tasks[forms.result];
    work_over(work, dnn_winograd_kernels[forms.result][1], result->count, result);
}
