// BLAS passes a matrix in many ways: dense, banded or packed, transposed or not. This turns each
// into a view (view.h), the one description that kernels read, and notes arguments that break
// BLAS's rules.
#include <stdlib.h>

#include "blas.h"

View dense_view(int rows, int columns) {
    return (View){.row_step = 1,
                  .column_step = rows,
                  .rows = rows,
                  .columns = columns,
                  .below = INT_MAX,
                  .above = INT_MAX};
}

View transposed_view(View view) {
    View result = view;
    result.row_step = view.column_step;
    result.column_step = view.row_step;
    result.rows = view.columns;
    result.columns = view.rows;
    result.first_row = view.first_column;
    result.first_column = view.first_row;
    result.below = view.above;
    result.above = view.below;
    result.row_packing = view.column_packing;
    result.column_packing = view.row_packing;
    return result;
}

View identity_view(View view) {
    view.below = view.above = -1;
    view.flags = VIEW_UNIT;
    return view;
}

View block_view(View view, int row, int column, int rows, int columns) {
    view.first_row += row;
    view.first_column += column;
    view.rows = rows;
    view.columns = columns;
    return view;
}

DeviceMatrix transposed(DeviceMatrix operand) {
    return (DeviceMatrix){operand.memory, .view = transposed_view(operand.view)};
}

DeviceMatrix block(DeviceMatrix operand, int row, int column, int rows, int columns) {
    operand.view = block_view(operand.view, row, column, rows, columns);
    return operand;
}

static Matrix too_large(cudaDataType type) { return (Matrix){.type = type, .is_too_large = true}; }

// With a negative stride the first element is the one furthest from the pointer.
Matrix vector(cudaDataType type, const void *pointer, Index count, Index stride) {
    if (!fits_int(count) || !fits_int(stride)) return too_large(type);
    Index span = (count - 1) * llabs(stride);
    Matrix matrix = {pointer, type, dense_view((int)count, 1), .end = span + 1,
                     .invalid = count < 0};
    matrix.view.row_step = stride;
    matrix.view.offset = stride < 0 ? span : 0;
    return matrix;
}

// They pass as floats, which have their size and are never converted.
Matrix integer_lists(const int *pointer, Index length) {
    Matrix lists = vector(CUDA_R_32F, pointer, length, 1);
    lists.view.batch_step = length;
    lists.is_strided = true;
    return lists;
}

Matrix dense(cudaDataType type, const void *pointer, cublasOperation_t operation, Index rows,
             Index columns, Index ld) {
    if (!fits_int(rows) || !fits_int(columns) || !fits_int(ld)) return too_large(type);
    View view = dense_view((int)rows, (int)columns);
    if (operation != CUBLAS_OP_N) view = transposed_view(view);
    view.row_step = 1;
    view.column_step = ld;
    Matrix matrix = {pointer, type, view, .end = ((Index)view.columns - 1) * ld + view.rows};
    matrix.invalid = rows < 0 || columns < 0 || ld < view.rows || ld < 1;
    return apply_operation(matrix, operation);
}

// Each diagonal is stored as a row, so a step to the right is also a step up.
Matrix banded(cudaDataType type, const void *pointer, Index rows, Index columns, Index below,
              Index above, Index ld) {
    if (!fits_int(rows) || !fits_int(columns) || !fits_int(below) || !fits_int(above) ||
        !fits_int(ld))
        return too_large(type);
    Matrix matrix = {pointer, type, dense_view((int)rows, (int)columns),
                     .invalid = rows < 0 || columns < 0};
    matrix.invalid |= below < 0 || above < 0 || ld <= below + above;
    matrix.view.offset = above;
    matrix.view.column_step = ld - 1;
    matrix.view.below = (int)below;
    matrix.view.above = (int)above;
    Index last_column = rows + above < columns ? rows + above - 1 : columns - 1;
    Index last_row = last_column + below < rows ? last_column + below : rows - 1;
    matrix.end = above + last_row + last_column * matrix.view.column_step + 1;
    return matrix;
}

static Matrix keep_half(Matrix matrix, cublasFillMode_t fill, int flags) {
    matrix.invalid |= fill != CUBLAS_FILL_MODE_LOWER && fill != CUBLAS_FILL_MODE_UPPER;
    *(fill == CUBLAS_FILL_MODE_LOWER ? &matrix.view.above : &matrix.view.below) = 0;
    matrix.view.flags = flags;
    return matrix;
}

Matrix triangle(cudaDataType type, const void *pointer, cublasFillMode_t fill, Index order,
                Index ld, int flags) {
    return keep_half(dense(type, pointer, CUBLAS_OP_N, order, order, ld), fill, flags);
}

Matrix banded_triangle(cudaDataType type, const void *pointer, cublasFillMode_t fill, Index order,
                       Index width, Index ld, int flags) {
    bool lower = fill == CUBLAS_FILL_MODE_LOWER;
    return keep_half(banded(type, pointer, order, order, lower ? width : 0, lower ? 0 : width, ld),
                     fill, flags);
}

Matrix packed_triangle(cudaDataType type, const void *pointer, cublasFillMode_t fill, Index order,
                       int flags) {
    bool lower = fill == CUBLAS_FILL_MODE_LOWER;
    if (!fits_int(order)) return too_large(type);
    Matrix matrix = {pointer, type, dense_view((int)order, (int)order),
                     .end = order * (order + 1) / 2, .invalid = order < 0};
    matrix.view.column_step = lower ? order : 0;
    matrix.view.column_packing = lower ? -1 : 1;
    return keep_half(matrix, fill, flags);
}

Matrix apply_operation(Matrix matrix, cublasOperation_t operation) {
    matrix.invalid |= (unsigned)operation > CUBLAS_OP_C;
    if (operation != CUBLAS_OP_N) matrix.view = transposed_view(matrix.view);
    const TypeInfo *info = type_info(matrix.type);
    if (operation == CUBLAS_OP_C && info && info->is_complex) matrix.view.flags ^= VIEW_CONJUGATED;
    return matrix;
}

Matrix apply_diagonal(Matrix matrix, cublasDiagType_t diagonal) {
    matrix.invalid |= (unsigned)diagonal > CUBLAS_DIAG_UNIT;
    if (diagonal == CUBLAS_DIAG_UNIT) matrix.view.flags |= VIEW_UNIT;
    return matrix;
}
