// Makes Givens rotations, plain and modified, as Lawson, Hanson, Kincaid and Krogh define them in
// "Basic linear algebra subprograms for Fortran usage" (1979). They are a few scalars, so the host
// computes them, in double, and waits for the stream when they are in device memory.
#include <math.h>
#include <string.h>

#include "blas.h"

typedef struct {
    cublasHandle_t handle;
    cublasStatus_t status;
} ScalarCopier;

static ScalarCopier begin(cublasHandle_t handle) {
    return (ScalarCopier){handle, is_handle(handle) ? CUBLAS_STATUS_SUCCESS
                                                    : CUBLAS_STATUS_NOT_INITIALIZED};
}

static void move(ScalarCopier *transfer, void *to, const void *from, size_t bytes) {
    if (transfer->status != CUBLAS_STATUS_SUCCESS) return;
    if (!to || !from) {
        transfer->status = CUBLAS_STATUS_INVALID_VALUE;
    } else if (transfer->handle->pointer_mode == CUBLAS_POINTER_MODE_HOST) {
        memcpy(to, from, bytes);
    } else {
        cudaError_t error =
            cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, transfer->handle->stream);
        transfer->status =
            status_of(error ? error : cudaStreamSynchronize(transfer->handle->stream));
    }
}

static Number load(ScalarCopier *transfer, cudaDataType type, const void *array, size_t index) {
    Number bytes = ZERO;
    size_t size = type_info(type)->size;
    move(transfer, &bytes, array ? (const char *)array + index * size : NULL, size);
    return read_number(&bytes, type);
}

static void store(ScalarCopier *transfer, cudaDataType type, void *array, size_t index, Number x) {
    Number bytes;
    size_t size = type_info(type)->size;
    write_number(&bytes, type, x);
    move(transfer, array ? (char *)array + index * size : NULL, &bytes, size);
}

static Number real_number(double x) { return (Number){x, 0}; }

cublasStatus_t make_rotation(cublasHandle_t handle, cudaDataType type, cudaDataType real, void *a,
                             void *b, void *c, void *s) {
    ScalarCopier transfer = begin(handle);
    Number x = load(&transfer, type, a, 0), y = load(&transfer, type, b, 0);
    double x_size = hypot(x.re, x.im), y_size = hypot(y.re, y.im), length = hypot(x_size, y_size);
    Number r = y, sine = ONE;
    double cosine = 0;
    if (type == real) {
        r.re = copysign(length, x_size > y_size ? x.re : y.re);
        cosine = length == 0 ? 1 : x.re / r.re;
        sine.re = length == 0 ? 0 : y.re / r.re;
        // One number from which both can be recovered.
        double z = x_size > y_size || length == 0 ? sine.re : cosine != 0 ? 1 / cosine : 1;
        store(&transfer, type, b, 0, real_number(z));
    } else if (x_size != 0) {
        Number phase = {x.re / x_size, x.im / x_size};
        cosine = x_size / length;
        sine = (Number){(phase.re * y.re + phase.im * y.im) / length,
                        (phase.im * y.re - phase.re * y.im) / length};
        r = (Number){phase.re * length, phase.im * length};
    }
    store(&transfer, type, a, 0, r);
    store(&transfer, real, c, 0, real_number(cosine));
    store(&transfer, type, s, 0, sine);
    return transfer.status;
}

// A modified rotation is a flag, then its matrix by columns. The flag says which entries are
// implied.
enum { IDENTITY = -2, FULL = -1, UNIT_DIAGONAL = 0, UNIT_CORNERS = 1 };

static bool is_implied(double flag, int row, int column) {
    return flag == IDENTITY || flag == (row == column ? UNIT_DIAGONAL : UNIT_CORNERS);
}

typedef struct {
    double flag, h[2][2], weights[2], x;
} Modified;

// Zeroes y in the vector (sqrt(d1) x, sqrt(d2) y).
static Modified eliminate(double d1, double d2, double x, double y) {
    double p1 = d1 * x, p2 = d2 * y, u = 1 + (p2 * y) / (p1 * x);
    if (d1 >= 0 && p2 == 0) return (Modified){IDENTITY, {{1, 0}, {0, 1}}, {d1, d2}, x};
    if (d1 >= 0 && fabs(p1 * x) > fabs(p2 * y) && u > 0)
        return (Modified){UNIT_DIAGONAL, {{1, p2 / p1}, {-y / x, 1}}, {d1 / u, d2 / u}, x * u};
    if (d1 < 0 || p2 * y < 0) return (Modified){.flag = FULL};
    u = 1 + (p1 / p2) * (x / y);
    return (Modified){UNIT_CORNERS, {{p1 / p2, 1}, {-1, x / y}}, {d2 / u, d1 / u}, y * u};
}

// Keeps a row's weight from drifting towards overflow or underflow.
static void rescale(Modified *m, int row) {
    const double gamma = 4096;
    for (;;) {
        double size = fabs(m->weights[row]);
        if (size == 0 || !isfinite(size) || (size > 1 / (gamma * gamma) && size < gamma * gamma))
            return;
        double factor = size < 1 ? 1 / gamma : gamma;
        m->flag = FULL;
        m->weights[row] /= factor * factor;
        m->h[row][0] *= factor;
        m->h[row][1] *= factor;
        if (row == 0) m->x *= factor;
    }
}

cublasStatus_t make_modified_rotation(cublasHandle_t handle, cudaDataType real, void *d1, void *d2,
                                      void *x1, const void *y1, void *parameters) {
    ScalarCopier transfer = begin(handle);
    Modified m = eliminate(load(&transfer, real, d1, 0).re, load(&transfer, real, d2, 0).re,
                           load(&transfer, real, x1, 0).re, load(&transfer, real, y1, 0).re);
    for (int row = 0; row < 2 && m.flag != IDENTITY; row++) rescale(&m, row);
    store(&transfer, real, parameters, 0, real_number(m.flag));
    for (int i = 0; i < 4; i++)
        if (!is_implied(m.flag, i % 2, i / 2))
            store(&transfer, real, parameters, 1 + (size_t)i, real_number(m.h[i % 2][i / 2]));
    store(&transfer, real, d1, 0, real_number(m.weights[0]));
    store(&transfer, real, d2, 0, real_number(m.weights[1]));
    store(&transfer, real, x1, 0, real_number(m.x));
    return transfer.status;
}

cublasStatus_t apply_modified_rotation(cublasHandle_t handle, cudaDataType real, Index n, void *x,
                                       Index incx, void *y, Index incy, const void *parameters) {
    ScalarCopier transfer = begin(handle);
    double flag = load(&transfer, real, parameters, 0).re, h[2][2] = {{1, 1}, {-1, 1}};
    for (int i = 0; i < 4; i++)
        if (!is_implied(flag, i % 2, i / 2))
            h[i % 2][i / 2] = load(&transfer, real, parameters, 1 + (size_t)i).re;
    if (transfer.status != CUBLAS_STATUS_SUCCESS || flag == IDENTITY) return transfer.status;
    Call call = rotation_call(KERNEL_rotate_modified, real, n, x, incx, y, incy,
                              scalar(CUDA_C_64F, h[0]), scalar(CUDA_C_64F, h[1]));
    call.scalars_on_host = true;
    return submit(handle, call);
}
