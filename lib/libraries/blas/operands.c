// Finds the OpenCL buffers that hold a cuBLAS call's vectors and matrices. Those in a format that
// is only for storage, such as half, are converted to the precision that computes on the way in,
// and back on the way out.
#include <stdlib.h>

#include "blas.h"

void read_device(BlasJob *job, void *to, const void *from, size_t bytes) {
    coclBuffer buffer;
    if (job->status == cudaSuccess)
        job->status = coclGetBuffer(job->queue, from, bytes, coclAccessRead, &buffer);
    if (job->status == cudaSuccess)
        job_check(job, clEnqueueReadBuffer(job->queue->queue, buffer.memory, CL_TRUE, buffer.offset,
                                           bytes, to, 0, NULL, NULL));
}

Number device_scalar(BlasJob *job, Scalar scalar, Number otherwise) {
    if (!scalar.given) return otherwise;
    Number bytes = ZERO;
    read_device(job, &bytes, scalar.pointer, type_info(scalar.type)->size);
    return read_number(&bytes, scalar.type);
}

DeviceMatrix find_operand(BlasJob *job, const Matrix *matrix, const void *pointer, int count,
                          coclAccess access) {
    DeviceMatrix operand = {.view = matrix->view};
    if (is_empty(matrix) || job->status != cudaSuccess) return operand;
    Index size = type_info(matrix->type)->size, reach, bytes;
    coclBuffer buffer;
    if (__builtin_mul_overflow(matrix->view.batch_step, count - 1, &reach) ||
        reach < -LLONG_MAX / 32 || reach > LLONG_MAX / 32 ||
        __builtin_mul_overflow(matrix->end + llabs(reach), size, &bytes)) {
        job->status = cudaErrorInvalidValue;
        return operand;
    }
    Index before = reach < 0 ? -reach : 0;
    job->status = coclGetBuffer(job->queue, (const char *)pointer - before * size, (size_t)bytes,
                                access, &buffer);
    if (job->status != cudaSuccess) return operand;
    if ((Index)buffer.offset % size) job->status = cudaErrorInvalidValue;
    operand.memory = buffer.memory;
    operand.corner = (const char *)pointer + operand.view.offset * size;
    operand.limit = (const char *)pointer - before * size + buffer.available;
    operand.view.offset += (Index)buffer.offset / size + before;
    return operand;
}

static void convert(BlasJob *job, DeviceMatrix to, DeviceMatrix from) {
    launch_over(job, KERNEL_convert, &(KernelTask){.a = from, .c = to}, to.view.rows,
                to.view.columns);
}

DeviceMatrix widen_operand(BlasJob *job, ScratchSlot slot, const Matrix *matrix,
                           DeviceMatrix stored, bool is_read) {
    if (!stored.memory || type_info(matrix->type)->format == FORMAT_NATIVE) return stored;
    stored.view.format = type_info(matrix->type)->format;
    DeviceMatrix wide = scratch_matrix(job, slot, stored.view.rows, stored.view.columns);
    if (is_read) convert(job, wide, stored);
    return wide;
}

void store_operand(BlasJob *job, const Matrix *matrix, DeviceMatrix stored, DeviceMatrix wide) {
    stored.view.format = type_info(matrix->type)->format;
    convert(job, stored, wide);
}

void narrow_operand(BlasJob *job, const Matrix *matrix, DeviceMatrix stored, DeviceMatrix wide) {
    if (wide.memory != stored.memory) store_operand(job, matrix, stored, wide);
}
