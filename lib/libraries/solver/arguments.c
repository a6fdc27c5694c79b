// Turns the arguments of cuSOLVER's functions into the parts of a Problem (solver.h).
#include "solver.h"

Operand matrix_of(Use use, cudaDataType type, const void *pointer, Index rows, Index columns,
                  Index ld) {
    return (Operand){dense(type, pointer, CUBLAS_OP_N, rows, columns, ld), use};
}

Operand vector_of(Use use, cudaDataType type, const void *pointer, Index count) {
    return matrix_of(use, type, pointer, count, 1, most(count, 1));
}

Operand pivots_of(Use use, Pivots pivots, Index count) {
    Matrix lists = integer_lists(pivots.pointer, count);
    lists.view.row_step = (Index)(pivots.width / sizeof(int));
    lists.end *= lists.view.row_step;
    return (Operand){lists, use};
}

Operand info_of(int *info) { return (Operand){integer_lists(info, 1), WRITES}; }

Operand optional_info_of(int *info) { return vector_of(WRITES, CUDA_R_32F, info, info ? 1 : 0); }

static char letter(const char *letters, unsigned count, unsigned value) {
    return letters[value < count ? value : count];
}

char fill_letter(cublasFillMode_t fill) { return letter("LU", 2, fill); }
char side_letter(cublasSideMode_t side) { return letter("LR", 2, side); }
char operation_letter(cublasOperation_t operation) { return letter("NTC", 3, operation); }
char vectors_letter(cusolverEigMode_t mode) { return letter("NV", 2, mode); }

Matrix part_of(Matrix matrix, int row, int column, int rows, int columns) {
    Index ld = matrix.view.column_step;
    const char *corner =
        (const char *)matrix.pointer + (row + column * ld) * type_info(matrix.type)->size;
    return dense(matrix.type, corner, CUBLAS_OP_N, rows, columns, ld);
}

Matrix scratch_of(Work *work, cudaDataType type, int rows, int columns) {
    void *memory = work_scratch(work, (size_t)rows * (size_t)columns * type_info(type)->size);
    return dense(type, memory, CUBLAS_OP_N, rows, columns, most(rows, 1));
}

Problem typed(Problem problem, bool types_agree) {
    const TypeInfo *info = type_info(problem.type);
    problem.is_unsupported |= !types_agree || !info || info->format != FORMAT_NATIVE;
    return problem;
}

Problem packed_batch(Problem problem, Index batch) {
    for (int i = 0; i < OPERANDS; i++) {
        View *view = &problem.operands[i].matrix.view;
        view->batch_step = view->column_step * view->columns;
    }
    problem.is_batched = true;
    problem.batch = batch;
    return problem;
}

Problem pointer_batch(Problem problem, Index batch) {
    problem.host = NULL;
    problem.is_batched = problem.has_pointer_arrays = true;
    problem.batch = batch;
    return problem;
}
