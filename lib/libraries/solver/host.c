// Small jobs on the host's copies of matrices, in any precision (host.h).
#include "host.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

HostMatrix host_matrix(cudaDataType type, int rows, int columns) {
    int ld = rows ? rows : 1;
    return (HostMatrix){calloc((size_t)ld * (size_t)columns + 1, type_info(type)->size), rows,
                        columns, ld};
}

void *cell(cudaDataType type, HostMatrix matrix, Index row, Index column) {
    return (char *)matrix.data + (row + column * matrix.ld) * type_info(type)->size;
}

void copy_corner(cudaDataType type, HostMatrix to, HostMatrix from) {
    size_t bytes = (size_t)least(to.rows, from.rows) * type_info(type)->size;
    for (Index j = 0; j < least(to.columns, from.columns); j++)
        memmove(cell(type, to, 0, j), cell(type, from, 0, j), bytes);
}

bool is_finite(cudaDataType type, HostMatrix matrix, char fill) {
    const TypeInfo *info = type_info(type);
    Index parts = info->is_complex ? 2 : 1;
    for (Index j = 0; j < matrix.columns; j++) {
        const void *column = cell(type, matrix, 0, j);
        Index end = parts * (fill == 'U' ? j + 1 : matrix.rows);
        for (Index i = fill == 'L' ? parts * j : 0; i < end; i++)
            if (!isfinite(info->is_double ? ((const double *)column)[i]
                                          : ((const float *)column)[i]))
                return false;
    }
    return true;
}

int give_up(const Problem *problem, HostJob *job) {
    for (int i = 0; i < OPERANDS; i++) {
        HostMatrix matrix = job->matrices[i];
        if (!(problem->operands[i].use & WRITES)) continue;
        // All ones are a NaN in every precision.
        memset(matrix.data, 0xff,
               (size_t)matrix.rows * (size_t)matrix.columns *
                   type_info(problem->operands[i].matrix.type)->size);
    }
    return (int)least(job->a.rows, job->a.columns) + 1;
}

double lost_norm(cudaDataType type, double norm, HostMatrix values) {
    double length = 0;
    for (int i = 0; i < values.rows; i++)
        length =
            hypot(length, read_number(cell(real_type(type), values, i, 0), real_type(type)).re);
    return fabs(norm - length);
}
