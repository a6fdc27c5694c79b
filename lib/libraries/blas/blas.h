// libcublas, from the inside. An API function (routines.h) describes its arguments as a Call.
// submit (call.c) checks it, puts it in the handle's stream, finds its memory, and runs its
// Routine (algorithms.c). Routines are made of two things: CLBlast's matrix products (clblast.c),
// which do nearly all the arithmetic, and our kernels (*.cl, launched by workspace.c).
//
// CLBlast's other routines are not used. In 1.5 they refuse negative strides, read outputs when
// beta is 0, overflow in nrm2, misplace amax's position, and copy a buffer from its very start.
#pragma once

#include <cocl_opencl.h>
#include <cublas_api.h>
#include <stdbool.h>

#include "util/basics.h"
#include "view.h"

struct cublasContext {
    cudaStream_t stream;
    cublasPointerMode_t pointer_mode;
    cublasAtomicsMode_t atomics_mode;
    cublasMath_t math_mode;
};
bool is_handle(cublasHandle_t handle);
cublasStatus_t unsupported(cublasHandle_t handle);

// Numbers (numbers.c)

typedef struct {
    double re, im;
} Number;
#define ZERO ((Number){0, 0})
#define ONE ((Number){1, 0})
static inline bool is_zero(Number x) { return x.re == 0 && x.im == 0; }

// The four precisions that routines compute in, and the formats that are converted to them.
typedef struct {
    cudaDataType type;
    unsigned size;
    bool is_double, is_complex;
    int format;
} TypeInfo;
const TypeInfo *type_info(cudaDataType type); // NULL for a type that we don't handle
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
    bool is_strided; // even in a call that has pointer arrays
} Matrix;

static inline bool is_empty(const Matrix *matrix) {
    return matrix->view.rows == 0 || matrix->view.columns == 0;
}

Matrix vector(cudaDataType type, const void *pointer, int count, int stride);
Matrix dense(cudaDataType type, const void *pointer, cublasOperation_t operation, int rows,
             int columns, int ld);
Matrix banded(cudaDataType type, const void *pointer, int rows, int columns, int below, int above,
              int ld);
// The stored half of a square matrix. `flags` say what the rest is.
Matrix triangle(cudaDataType type, const void *pointer, cublasFillMode_t fill, int order, int ld,
                int flags);
Matrix banded_triangle(cudaDataType type, const void *pointer, cublasFillMode_t fill, int order,
                       int width, int ld, int flags);
Matrix packed_triangle(cudaDataType type, const void *pointer, cublasFillMode_t fill, int order,
                       int flags);
Matrix apply_operation(Matrix matrix, cublasOperation_t operation);
Matrix apply_diagonal(Matrix matrix, cublasDiagType_t diagonal);

View dense_view(int rows, int columns);
View transposed_view(View view);
View block_of(View view, int row, int column, int rows, int columns);

// Running on the device (workspace.c)

typedef struct {
    cl_mem memory;
    View view;
} DeviceMatrix;

typedef struct Workspace Workspace;

// The state of one routine. After a step fails, later steps do nothing.
typedef struct {
    const coclQueue *queue;
    Workspace *workspace;
    const TypeInfo *precision;
    int batch;
    cudaError_t status;
} BlasJob;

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
    X(convert)                                                                                     \
    X(relu)                                                                                        \
    X(gelu)                                                                                        \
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
void narrow_operand(BlasJob *job, const Matrix *matrix, DeviceMatrix stored, DeviceMatrix wide);

// CLBlast (clblast.c)

bool suits_clblast(View view);
void clblast_gemm(BlasJob *job, const KernelTask *task); // c = alpha a b + beta c
void clblast_forget_programs(void);
// If this source of CLBlast's has a tuning that gives wrong products, replaces the device's tuning
// and returns true (tunings.c).
bool clblast_mend_tuning(cl_device_id device, const char *source);

// Routines (algorithms.c)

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

// LU factorisation (lu.c). Pivots and failures are integers.

Routine
    run_factorisation; // c becomes its factors, with pivots in a if it exists, and failures in b
Routine
    run_factored_solve; // c = a^-1 c, for factors a with pivots b; `option` says a is transposed
Matrix integer_lists(const int *pointer, int length);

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
    int batch;
} Call;

cublasStatus_t submit(cublasHandle_t handle, Call call);
cublasStatus_t status_of(cudaError_t error);

// Calls that several API functions make (routines.c). Level 1 takes a negative count as 0.

Call elementwise_call(BlasKernel kernel, cudaDataType type, int n, const void *x, int incx, void *y,
                      int incy);
Call rotation_call(BlasKernel kernel, cudaDataType type, int n, void *x, int incx, void *y,
                   int incy, Scalar alpha, Scalar beta);
Call axpy_call(cudaDataType type, int n, Scalar alpha, const void *x, int incx, void *y, int incy);
Call scale_call(cudaDataType type, int n, Scalar alpha, void *x, int incx);
Call dot_call(cudaDataType type, int n, const void *x, int incx, const void *y, int incy,
              bool conjugate, Scalar result);
Call reduction_call(int kind, cudaDataType type, int n, const void *x, int incx, Scalar result);
Call gemm_call(cudaDataType precision, Scalar alpha, Matrix a, Matrix b, Scalar beta, Matrix c);
Call strided_call(Call call, long long a_step, long long b_step, long long c_step, int batch);
Call pointer_array_call(Call call, int batch);

// Products of mixed types (mixed.c)

typedef struct {
    cublasComputeType_t compute;
    cudaDataType factors, result, scalars, precision;
} ProductTypes;
// NULL for a combination that we don't handle.
const ProductTypes *product_types(cublasComputeType_t compute, cudaDataType a, cudaDataType b,
                                  cudaDataType result);

// Rotations (rotations.c). `type` is that of the numbers, and `real` that of their parts.

cublasStatus_t make_rotation(cublasHandle_t handle, cudaDataType type, cudaDataType real, void *a,
                             void *b, void *c, void *s);
cublasStatus_t make_modified_rotation(cublasHandle_t handle, cudaDataType real, void *d1, void *d2,
                                      void *x1, const void *y1, void *parameters);
cublasStatus_t apply_modified_rotation(cublasHandle_t handle, cudaDataType real, int n, void *x,
                                       int incx, void *y, int incy, const void *parameters);
