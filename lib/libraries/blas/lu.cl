// The kernels for cuBLAS's batched LU factorisations, which lu.c launches. Pivots and failures
// count rows from 1, as in LAPACK.

#define INTEGER(x, i, batch) ((global int *)x)[locate(views.x, i, 0, batch)]
#define CELL(i, j) c[locate(views.c, i, j, batch)]

static void exchange_cells(global Number *x, global Number *y) {
    Number kept = *x;
    *x = *y;
    *y = kept;
}

// A work-group for each matrix c. As in LAPACK, a zero pivot is reported in b and passed over.
KERNEL(factor) {
    local int pivot_row;
    int batch = get_group_id(0), own = get_local_id(0), size = get_local_size(0);
    int order = views.c.rows, failure = 0;
    for (int step = 0; step < order; step++) {
        if (own == 0) {
            int best = step;
            for (int i = step + 1; i < views.a.rows; i++)
                if (magnitude(CELL(i, step)) > magnitude(CELL(best, step))) best = i;
            if (views.a.rows) INTEGER(a, step, batch) = best + 1;
            if (!failure && is_zero(CELL(best, step))) failure = step + 1;
            INTEGER(b, 0, batch) = failure;
            pivot_row = best;
        }
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        for (int j = own; j < order; j += size) exchange_cells(&CELL(step, j), &CELL(pivot_row, j));
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        Number pivot = CELL(step, step);
        for (int i = step + 1 + own; i < order && !is_zero(pivot); i += size) {
            Number multiple = divided(CELL(i, step), pivot);
            CELL(i, step) = multiple;
            for (int j = step + 1; j < order; j++) CELL(i, j) -= times(multiple, CELL(step, j));
        }
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
}

// Applies the pivots b, or with the option undoes them. A work-item has a column of c.
KERNEL(exchange_rows) {
    Place at = own_place(views.c.columns, 1);
    int column = at.i, batch = at.batch, order = views.c.rows;
    if (column >= views.c.columns) return;
    for (int step = 0; step < order; step++) {
        int i = views.option ? order - 1 - step : step, other = INTEGER(b, i, batch);
        if (other >= 1 && other <= order)
            exchange_cells(&CELL(i, column), &CELL(other - 1, column));
    }
}

// c = the place of the first zero on a's diagonal, or 0.
KERNEL(find_zero) {
    Place at;
    if (!own_element(views.c, &at)) return;
    int i = 0;
    while (i < views.a.columns && !is_zero(A(i, i))) i++;
    INTEGER(c, 0, at.batch) = i < views.a.columns ? i + 1 : 0;
}
