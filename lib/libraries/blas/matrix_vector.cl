// cuBLAS's kernels for c = alpha a b + beta c, with a dense matrix a and vectors b and c. Memory
// bounds the speed, so each kernel reads a in the order that suits its kind of device.

typedef struct {
    global const Number *first;
    Index row_step, column_step;
    bool is_conjugated;
} Dense;

static Dense dense_of(global const Number *memory, View view, int batch) {
    Dense dense = {memory + locate(view, 0, 0, batch), view.row_step, view.column_step,
                   view.flags & VIEW_CONJUGATED};
    return dense;
}

static Number term(Dense matrix, Index in_matrix, Dense vector, Index in_vector) {
    Number x = matrix.first[in_matrix], y = vector.first[in_vector];
    return times(matrix.is_conjugated ? conjugate(x) : x, vector.is_conjugated ? conjugate(y) : y);
}

// The first of the work-group's `height` rows.
static Place group_place(View view, uint height) {
    uint groups = (view.rows + height - 1) / height, group = get_group_id(0);
    Place place = {group % groups * height, 0, group / groups};
    return place;
}

#define IN_FLIGHT 8

// `option` work-items share each row. Neighbouring ones read neighbouring elements.
KERNEL(share_rows) {
    local Number parts[GROUP_LIMIT];
    int id = get_local_id(0), lanes = views.option, height = get_local_size(0) / lanes;
    bool down = views.a.row_step == 1;
    int lane = down ? id / height : id % lanes, row = down ? id % height : id / lanes;
    Place at = group_place(views.c, height);
    bool exists = row < views.c.rows - at.i;
    Dense matrix = dense_of(a, views.a, at.batch), vector = dense_of(b, views.b, at.batch);
    Number sum = 0;
    if (exists) {
        at.i += row;
        matrix.first += at.i * matrix.row_step;
        uint p = lane, columns = views.a.columns;
        // With no test between them, these loads overlap.
        for (; p + (IN_FLIGHT - 1) * lanes < columns; p += IN_FLIGHT * lanes)
#pragma unroll
            for (uint q = 0; q < IN_FLIGHT; q++)
                sum += term(matrix, (p + q * lanes) * matrix.column_step, vector,
                            (p + q * lanes) * vector.row_step);
        for (; p < columns; p += lanes)
            sum += term(matrix, p * matrix.column_step, vector, p * vector.row_step);
    }
    parts[id] = sum;
    for (int span = lanes / 2; span > 0; span /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < span) parts[id] += parts[id + (down ? span * height : span)];
    }
    if (exists && lane == 0) put_product(c, views.c, at, alpha, parts[id], beta);
}

// For CPUs, whose compilers make vectors of a strip. A group is one work-item, which has a strip
// of rows. The last strip overlaps the one before it. a's columns are contiguous.
KERNEL(sum_strips_down) {
    Place at = group_place(views.c, STRIP);
    Dense matrix = dense_of(a, views.a, at.batch), vector = dense_of(b, views.b, at.batch);
    int top = min(at.i, views.c.rows - STRIP);
    Number sums[STRIP] = {0};
    for (int p = 0; p < views.a.columns; p++)
#pragma unroll
        for (int s = 0; s < STRIP; s++)
            sums[s] += term(matrix, top + p * matrix.column_step + s, vector, p * vector.row_step);
    for (; at.i < top + STRIP; at.i++) put_product(c, views.c, at, alpha, sums[at.i - top], beta);
}

// The same, but the work-item has one row. a's rows and b are contiguous.
KERNEL(sum_strips_across) {
    Place at = group_place(views.c, 1);
    Dense matrix = dense_of(a, views.a, at.batch), vector = dense_of(b, views.b, at.batch);
    matrix.first += at.i * matrix.row_step;
    Number sums[STRIP] = {0}, sum = 0;
    Index p = 0;
    for (; p + STRIP <= views.a.columns; p += STRIP)
#pragma unroll
        for (int s = 0; s < STRIP; s++) sums[s] += term(matrix, p + s, vector, p + s);
    for (; p < views.a.columns; p++) sum += term(matrix, p, vector, p);
    for (int s = 0; s < STRIP; s++) sum += sums[s];
    put_product(c, views.c, at, alpha, sum, beta);
}
