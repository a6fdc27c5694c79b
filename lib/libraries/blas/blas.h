// libcublas, from the inside. An API function (routines.h) describes its arguments as a Call.
// submit (call.c) checks it, puts it in the handle's stream, finds its memory, and runs its
// Routine (algorithms.c). Routines are made of two things: CLBlast's matrix products (clblast.c),
// which do nearly all the arithmetic, and our kernels (*.cl, launched by workspace.c). Some
// products that are whole calls go to neither (in_place.c).
//
// CLBlast's other routines are not used. In 1.5 they refuse negative strides, read outputs when
// beta is 0, overflow in nrm2, misplace amax's position, and copy a buffer from its very start.
#pragma once

#include <cocl_opencl.h>
#include <cublas_api.h>
#include <limits.h>
#include <stdbool.h>

#include "libraries/common/types.h"
#include "util/basics.h"
#include "view.h"

struct cublasContext {
    cudaStream_t stream;
    cublasPointerMode_t pointer_mode;
    cublasAtomicsMode_t atomics_mode;
    cublasMath_t math_mode;
    cublasEmulationStrategy_t emulation;
    int multiprocessors;
    // For cublasXt (xt.c):
    bool takes_host_memory;
    int block_order;
    unsigned pinning;
};
bool is_handle(cublasHandle_t handle);
cublasStatus_t check_handle(cublasHandle_t handle, bool arguments_are_valid);
cublasStatus_t unsupported(cublasHandle_t handle);

// Defines the functions that set and get one field of a handle.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define DEFINE_SETTING(api, Name, Type, field, parameter, is_valid)                                \
    cublasStatus_t api##Set##Name(api##Handle_t handle, Type parameter) {                          \
        cublasStatus_t status = check_handle((cublasHandle_t)handle, is_valid);                    \
        if (status == CUBLAS_STATUS_SUCCESS) ((cublasHandle_t)handle)->field = parameter;          \
        return status;                                                                             \
    }                                                                                              \
    cublasStatus_t api##Get##Name(api##Handle_t handle, Type *parameter) {                         \
        cublasStatus_t status = check_handle((cublasHandle_t)handle, parameter != NULL);           \
        if (status == CUBLAS_STATUS_SUCCESS) *parameter = ((cublasHandle_t)handle)->field;         \
        return status;                                                                             \
    }
// NOLINTEND(bugprone-macro-parentheses)

// Numbers (numbers.c)

typedef struct {
    double re, im;
} Number;
#define ZERO ((Number){0, 0})
#define ONE ((Number){1, 0})
#define MINUS_ONE ((Number){-1, 0})
static inline bool is_zero(Number x) { return x.re == 0 && x.im == 0; }

// The four precisions that routines compute in, and the formats that are converted to them.
typedef struct {
    cudaDataType type;
    unsigned size;
    bool is_double, is_complex;
    int format;
} TypeInfo;
const TypeInfo *type_info(cudaDataType type); // NULL for a type that we don't handle
#define TYPE_OF(T)                                                                                 \
    _Generic((T *)0, float *: CUDA_R_32F, double *: CUDA_R_64F, cuComplex *: CUDA_C_32F, cuDoubleComplex *: CUDA_C_64F, __half *: CUDA_R_16F, __nv_bfloat16 *: CUDA_R_16BF, int *: CUDA_R_32I, int64_t *: CUDA_R_64I)
#define POSITION_TYPE TYPE_OF(COCL_I)
Number read_number(const void *bytes, cudaDataType type);
void write_number(void *bytes, cudaDataType type, Number x);

// Arguments (matrix.c). Sizes are those of the matrix as it is used, after any operation.

typedef struct {
    const void *pointer;
    cudaDataType type;
    bool given;
} Scalar;

static inline Scalar scalar(cudaDataType type, const void *pointer) {
    return (Scalar){pointer, type, true};
}

typedef struct {
    const void *pointer;
    cudaDataType type;
    View view;
    Index end; // how many elements it spans from the pointer
    bool invalid;
    bool is_too_large; // a size, stride or leading dimension is beyond an int, so it has no view
    bool is_strided;   // even in a call that has pointer arrays
} Matrix;

static inline bool fits_int(Index size) { return size >= INT_MIN && size <= INT_MAX; }

static inline bool is_empty(const Matrix *matrix) {
    return matrix->view.rows == 0 || matrix->view.columns == 0;
}

Matrix vector(cudaDataType type, const void *pointer, Index count, Index stride);
Matrix integer_lists(const int *pointer, Index length); // one for each of a batch
Matrix dense(cudaDataType type, const void *pointer, cublasOperation_t operation, Index rows,
             Index columns, Index ld);
Matrix banded(cudaDataType type, const void *pointer, Index rows, Index columns, Index below,
              Index above, Index ld);
// The stored half of a square matrix. `flags` say what the rest is.
Matrix triangle(cudaDataType type, const void *pointer, cublasFillMode_t fill, Index order,
                Index ld, int flags);
Matrix banded_triangle(cudaDataType type, const void *pointer, cublasFillMode_t fill, Index order,
                       Index width, Index ld, int flags);
Matrix packed_triangle(cudaDataType type, const void *pointer, cublasFillMode_t fill, Index order,
                       int flags);
Matrix apply_operation(Matrix matrix, cublasOperation_t operation);
Matrix apply_diagonal(Matrix matrix, cublasDiagType_t diagonal);

View dense_view(int rows, int columns);
View transposed_view(View view);
View identity_view(View view); // ones on the diagonal, and nothing stored
View block_view(View view, int row, int column, int rows, int columns);

typedef struct {
    cl_mem memory;
    View view;
    // For a caller's array: the addresses of its first element, and of the end of its allocation.
    const char *corner, *limit;
} DeviceMatrix;

DeviceMatrix transposed(DeviceMatrix operand);
DeviceMatrix block(DeviceMatrix operand, int row, int column, int rows, int columns);

// Running on the device (workspace.c)

typedef struct Workspace Workspace;

// The state of one routine. After a step fails, later steps do nothing.
typedef struct {
    const coclQueue *queue;
    Workspace *workspace;
    const TypeInfo *precision;
    int batch;
    cudaError_t status;
} BlasJob;

// Whether a few work-items with long loops are quicker than many with barriers, as on most CPUs.
static inline bool prefers_loops(const BlasJob *job) {
    return (job->queue->deviceFlags & (coclDeviceIsCpu | coclDeviceLimitsLoops)) == coclDeviceIsCpu;
}

// The reductions are in the order of their kinds.
#define KERNELS(X)                                                                                 \
    X(combine)                                                                                     \
    X(multiply_elements)                                                                           \
    X(multiply)                                                                                    \
    X(share_rows)                                                                                  \
    X(sum_strips_down)                                                                             \
    X(sum_strips_across)                                                                           \
    X(update)                                                                                      \
    X(substitute)                                                                                  \
    X(factor)                                                                                      \
    X(exchange_rows)                                                                               \
    X(factor_definite)                                                                             \
    X(find_zero)                                                                                   \
    X(make_reflector)                                                                              \
    X(reflect)                                                                                     \
    X(fill)                                                                                        \
    X(convert)                                                                                     \
    X(relu)                                                                                        \
    X(gelu)                                                                                        \
    X(mark_positive)                                                                               \
    X(relu_gradient)                                                                               \
    X(gelu_gradient)                                                                               \
    X(raise_to_largest)                                                                            \
    X(axpy)                                                                                        \
    X(scale)                                                                                       \
    X(copy)                                                                                        \
    X(swap)                                                                                        \
    X(rotate_plane)                                                                                \
    X(rotate_modified)                                                                             \
    X(reduce_dot)                                                                                  \
    X(reduce_absolute_sum)                                                                         \
    X(reduce_norm)                                                                                 \
    X(reduce_largest)                                                                              \
    X(reduce_smallest)                                                                             \
    X(finish_reduction)
#define KERNEL_NUMBER(name) KERNEL_##name,
typedef enum { KERNELS(KERNEL_NUMBER) KERNEL_COUNT } BlasKernel;

// What kernels and routines work on. Each says what it does with them.
typedef struct {
    DeviceMatrix a, b, c;
    Number alpha, beta;
    int option;
} KernelTask;

// Memory that lasts until the same slot is asked for again.
typedef enum {
    SLOT_CALL_A,
    SLOT_CALL_B,
    SLOT_CALL_C,
    SLOT_ADDEND,
    SLOT_RESULT,
    SLOT_ROUTINE,
    SLOT_PRODUCT_A,
    SLOT_PRODUCT_B,
    SLOT_CLBLAST,
    SLOT_COUNT
} ScratchSlot;

void job_begin(BlasJob *job, const coclQueue *queue, cudaDataType precision);
cudaError_t job_end(BlasJob *job);
void job_check(BlasJob *job, cl_int error);
cl_mem scratch_memory(BlasJob *job, ScratchSlot slot, size_t bytes);
DeviceMatrix scratch_matrix(BlasJob *job, ScratchSlot slot, int rows,
                            int columns); // one for each of the batch
size_t group_size(BlasJob *job, BlasKernel kernel, size_t wanted);
size_t buffer_alignment(const BlasJob *job);
size_t *copying_order(const BlasJob *job); // a place for clblast.c to keep it; at first 0
void launch(BlasJob *job, BlasKernel kernel, const KernelTask *task, size_t groups, size_t size);
void launch_over(BlasJob *job, BlasKernel kernel, const KernelTask *task, int rows, int columns);

// Arguments on the device (operands.c)

void read_device(BlasJob *job, void *to, const void *from, size_t bytes); // waits for the stream
Number device_scalar(BlasJob *job, Scalar scalar, Number otherwise);
// Finds `count` matrices that start at the pointer.
DeviceMatrix find_operand(BlasJob *job, const Matrix *matrix, const void *pointer, int count,
                          coclAccess access);
// The operand in the job's precision: itself, or a copy in the slot that narrow_operand stores.
DeviceMatrix widen_operand(BlasJob *job, ScratchSlot slot, const Matrix *matrix,
                           DeviceMatrix stored, bool is_read);
// Copies real numbers to the operand, in its format. narrow_operand does so only for such a copy.
void store_operand(BlasJob *job, const Matrix *matrix, DeviceMatrix stored, DeviceMatrix wide);
void narrow_operand(BlasJob *job, const Matrix *matrix, DeviceMatrix stored, DeviceMatrix wide);

// CLBlast (clblast.c)

bool suits_clblast(View view);
void clblast_gemm(BlasJob *job, const KernelTask *task); // c = alpha a b + beta c
void clblast_forget_programs(void);
// If this source of CLBlast's has a tuning that gives wrong products, replaces the device's tuning
// and returns true (tunings.c).
bool clblast_mend_tuning(cl_device_id device, const char *source);

// Routines (algorithms.c)

// The most terms that one kernel sums on a device that limits loops.
#define MOST_TERMS 16384

typedef void Routine(BlasJob *job, KernelTask task);
Routine run_elementwise;        // the kernel in `option`, over vectors a and c
Routine run_reduction;          // c = the reduction in `option` of a, or of a and b
Routine run_sum;                // c = alpha a + beta b
Routine run_element_product;    // c = a b, element by element
Routine run_product;            // c = alpha a b + beta c
Routine run_triangular_product; // c = alpha a b, where c may be b
Routine run_vector_update;      // c += alpha a b', and perhaps its mirror image; ' as in `option`
Routine run_matrix_update;      // the same for matrices and a triangle of c, with beta c
Routine run_solve;              // c = alpha a^-1 c, for a triangular a
enum { UPDATE_CONJUGATES = 1 << 0, UPDATE_MIRRORS = 1 << 1 };

// About half of an order that is above `unit`, in whole units.
static inline int first_half(int order, int unit) { return (order / unit + 1) / 2 * unit; }

void launch_elements(BlasJob *job, BlasKernel kernel, KernelTask task); // over those of c
void scale_matrix(BlasJob *job, DeviceMatrix matrix, Number factor);
DeviceMatrix dense_copy(BlasJob *job, ScratchSlot slot, DeviceMatrix matrix);

// LU factorisation (lu.c). Pivots and failures are integers.

// c becomes its factors, with pivots in a if it exists, and failures in b.
Routine run_factorisation;
// c = a^-1 c, for factors a with pivots b; `option` says that a is transposed.
Routine run_factored_solve;
Routine run_factored_inverse; // c = a^-1, for factors a with pivots b
Routine run_inverse;          // c = a^-1, with failures in b
Routine run_zero_search;      // c = the place from 1 of the first zero on a's diagonal, or 0

// c, a Hermitian triangle, becomes its Cholesky factor, with failures in b (cholesky.c).
Routine run_cholesky;
Routine run_cholesky_solve; // c = (a a')^-1 c, for a lower triangle a

// QR factorisation (qr.c)

Routine run_qr;            // c becomes its factors, with the scales of its reflectors in b
Routine run_least_squares; // c = a^-1 c as nearly as can be; a is factored, with failures in b

// Calls (call.c)

typedef struct {
    Routine *routine;
    int option;
    cudaDataType precision;
    Matrix a, b, c;       // c is written; one without rows or columns is absent
    Scalar alpha, beta;   // absent ones are 1 and 0
    bool scalars_on_host; // whatever the pointer mode
    bool writes_a, writes_b;
    bool is_batched;
    bool has_pointer_arrays; // each pointer leads to a pointer for each member of the batch
    Index batch;
} Call;

cublasStatus_t submit(cublasHandle_t handle, Call call);
cublasStatus_t submit_all(cublasHandle_t handle, const Call *calls,
                          size_t count); // or none, if one is wrong
// For a call that no handle makes; `settings` has its stream and pointer mode.
cublasStatus_t submit_with(const struct cublasContext *settings, Call call);
// For a checked call that has work to do.
cudaError_t enqueue_call(const struct cublasContext *handle, Call call);
// Runs a checked call whose matrices may be in any memory, and waits for it (xt.c).
cublasStatus_t submit_copies(Call call);
cublasStatus_t status_of(cudaError_t error);

// Products by the kernels that cocl's libraries share (in_place.c)

bool runs_in_place(const Call *call, unsigned device_flags);
void multiply_in_place(BlasJob *job, const Call *call, KernelTask task);

// What libcocl-solver uses of this library, besides its own copy of matrix.c and numbers.c. It
// can't call cuBLAS's functions by name, since NVIDIA's may be in the same process.
typedef struct {
    cudaError_t (*submit)(cudaStream_t stream, Call call); // for a call with valid arguments
    Routine *sum, *product, *factorisation, *factored_solve, *cholesky, *cholesky_solve;
} BlasServices;
__attribute__((visibility("default"))) extern const BlasServices cocl_blas_services;

// Calls that several API functions make (routines.c). Level 1 takes a negative count as 0.

Call elementwise_call(BlasKernel kernel, cudaDataType type, Index n, const void *x, Index incx,
                      void *y, Index incy);
Call rotation_call(BlasKernel kernel, cudaDataType type, Index n, void *x, Index incx, void *y,
                   Index incy, Scalar alpha, Scalar beta);
Call axpy_call(cudaDataType type, Index n, Scalar alpha, const void *x, Index incx, void *y,
               Index incy);
Call scale_call(cudaDataType type, Index n, Scalar alpha, void *x, Index incx);
Call dot_call(cudaDataType type, Index n, const void *x, Index incx, const void *y, Index incy,
              bool conjugate, Scalar result);
Call reduction_call(int kind, cudaDataType type, Index n, const void *x, Index incx, Scalar result);
Call gemm_call(cudaDataType precision, Scalar alpha, Matrix a, Matrix b, Scalar beta, Matrix c);
Call vector_product(Scalar alpha, Matrix a, const void *x, Index incx, Scalar beta, void *y,
                    Index incy);
Call sum_call(Scalar alpha, Matrix a, Scalar beta, Matrix b, Matrix c);
Call on_side(cublasSideMode_t side, Call call);
Call strided_call(Call call, long long a_step, long long b_step, long long c_step, Index batch);
Call pointer_array_call(Call call, Index batch);

// Products of mixed types (mixed.c)

typedef struct {
    cublasComputeType_t compute;
    cudaDataType factors, result, scalars, precision;
} ProductTypes;
// NULL for a combination that we don't handle.
const ProductTypes *product_types(cublasComputeType_t compute, cudaDataType a, cudaDataType b,
                                  cudaDataType result);

cudaDataType precision_of(cudaDataType storage);

// Grouped products (grouped.c). Sizes are arrays of integers of `width` bytes.

typedef struct {
    size_t width;
    const cublasOperation_t *op_a, *op_b;
    const void *m, *n, *k, *lda, *ldb, *ldc, *batches, *alpha, *beta;
    const void *const *a, *const *b;
    void *const *c;
    cudaDataType a_type, b_type, c_type;
} GroupedProducts;
cublasStatus_t submit_groups(cublasHandle_t handle, const GroupedProducts *products, Index groups,
                             cublasComputeType_t compute);

// Rotations (rotations.c). `type` is that of the numbers, and `real` that of their parts.

cublasStatus_t make_rotation(cublasHandle_t handle, cudaDataType type, cudaDataType real, void *a,
                             void *b, void *c, void *s);
cublasStatus_t make_modified_rotation(cublasHandle_t handle, cudaDataType real, void *d1, void *d2,
                                      void *x1, const void *y1, void *parameters);
cublasStatus_t apply_modified_rotation(cublasHandle_t handle, cudaDataType real, Index n, void *x,
                                       Index incx, void *y, Index incy, const void *parameters);
