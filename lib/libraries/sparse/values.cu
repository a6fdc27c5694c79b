// The kernels of cuSPARSE that take values one at a time: they convert, scale, test and add them.
// tasks.h says what each does.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "numbers.cuh"

namespace {

__device__ bool is_complex(cudaDataType type) {
    return type == CUDA_C_32F || type == CUDA_C_64F || type == CUDA_C_16F || type == CUDA_C_16BF;
}

// A real number, or a part of a complex one. Halves go with floats, and integers with doubles.
template <class R>
__host__ __device__ R load_part(const void *data, cudaDataType type, long long i) {
    if (type == CUDA_R_32F || type == CUDA_C_32F) return ((const float *)data)[i];
    if (type == CUDA_R_8I) return ((const signed char *)data)[i];
    if constexpr (sizeof(R) == sizeof(double)) {
        return type == CUDA_R_32I ? ((const int *)data)[i] : ((const double *)data)[i];
    } else {
        if (type == CUDA_R_16F || type == CUDA_C_16F)
            return __half2float(((const __half *)data)[i]);
        return __bfloat162float(((const __nv_bfloat16 *)data)[i]);
    }
}

__device__ void store_part(void *data, cudaDataType type, long long i, float x) {
    if (type == CUDA_R_16F || type == CUDA_C_16F)
        ((__half *)data)[i] = __float2half(x);
    else if (type == CUDA_R_16BF || type == CUDA_C_16BF)
        ((__nv_bfloat16 *)data)[i] = __float2bfloat16(x);
    else if (type == CUDA_R_8I)
        ((signed char *)data)[i] = (signed char)x;
    else
        ((float *)data)[i] = x;
}

__device__ void store_part(void *data, cudaDataType type, long long i, double x) {
    if (type == CUDA_R_32I)
        ((int *)data)[i] = (int)(long long)x;
    else
        ((double *)data)[i] = x;
}

template <class T> __device__ T load(const Dense &from, int row, int column) {
    long long i = row * from.row_step + column * from.column_step;
    bool has_two = IS_COMPLEX<T> && is_complex(from.type);
    T x = make_number<T>(load_part<Real<T>>(from.data, from.type, has_two ? 2 * i : i),
                         has_two ? load_part<Real<T>>(from.data, from.type, 2 * i + 1) : 0);
    return conjugate_if(from.is_conjugated, x);
}

template <class T> __global__ void sparse_copy(CopyTask task) {
    unsigned width = 1u << task.width_bits;
    int row = blockIdx.x / task.tiles_across * (WORK_BLOCK >> task.width_bits) +
              (threadIdx.x >> task.width_bits);
    int column = blockIdx.x % task.tiles_across * width + (threadIdx.x & (width - 1));
    if (row >= task.to.rows || column >= task.to.columns) return;
    T factor = value_of<T>(task.factor), x = factor == T() ? T() : load<T>(task.from, row, column);
    if (!(factor == make_number<T>(1))) x = factor * x;
    x = conjugate_if(task.to.is_conjugated, x);
    long long i = row * task.to.row_step + column * task.to.column_step;
    store_part(task.to.data, task.to.type, IS_COMPLEX<T> ? 2 * i : i, real(x));
    if (IS_COMPLEX<T>) store_part(task.to.data, task.to.type, 2 * i + 1, imaginary(x));
}

template <class T> __global__ void sparse_mark(MarkTask task) {
    Real<T> tolerance = real(value_of<T>(task.tolerance));
    int i = blockIdx.x * WORK_BLOCK + threadIdx.x, columns = task.from.columns;
    bool is_marked = i < task.from.rows * columns &&
                     !(magnitude(load<T>(task.from, i / columns, i % columns)) <= tolerance);
    unsigned bits = __ballot_sync(~0u, is_marked);
    if (i % 32 == 0 && i / 32 < task.marks.words)
        task.marks.bits[i / 32] = bits, task.marks.ranks[i / 32] = __popc(bits);
}

template <class T> __global__ void sparse_update(UpdateTask task) {
    T c = value_of<T>(task.c), s = value_of<T>(task.s);
    FOR_EACH_ITEM(i, task.x.count) {
        T *to_x = (T *)task.x.values + i, *to_y = (T *)task.y + (task.x.indices[i] - task.x.base);
        T x = *to_x, y = *to_y;
        if (task.is_rotation)
            *to_x = c * x + s * y, *to_y = c * y - s * x;
        else
            *to_y = y + c * x;
    }
}

template <class T> __global__ void sparse_sum_runs(RunsTask task) {
    const T *left = (const T *)task.left, *right = (const T *)task.right;
    FOR_EACH_ITEM(first, task.count) {
        int rank = task.ranks[first];
        if (task.ranks[first + 1] == rank) continue;
        T sum = T();
        for (size_t i = first; i < (size_t)task.count && task.ranks[i + 1] == rank + 1; i++) {
            int term = task.order[i];
            if (task.lefts)
                sum = sum + conjugate_if(task.left_is_conjugated, left[task.lefts[term]]) *
                                conjugate_if(task.right_is_conjugated, right[task.rights[term]]);
            else
                sum = sum + left[term];
        }
        accumulate(((T *)task.to)[rank], value_of<T>(task.alpha), sum, value_of<T>(task.beta));
    }
}

} // namespace

float narrow_number(const void *number, cudaDataType type) {
    return load_part<float>(number, type, 0);
}

const Kernel copy_kernels[] = IN_EACH_PRECISION(sparse_copy);
const Kernel mark_kernels[] = IN_EACH_PRECISION(sparse_mark);
const Kernel update_kernels[] = IN_EACH_PRECISION(sparse_update);
const Kernel runs_kernels[] = IN_EACH_PRECISION(sparse_sum_runs);
