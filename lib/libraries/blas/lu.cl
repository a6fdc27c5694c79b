// The kernels for LU factorisations, which lu.c launches. Pivots and failures count rows from 1, as
// in LAPACK.

#define INTEGER(x, i, batch) ((global int *)x)[locate(views.x, i, 0, batch)]
#define CELL(i, j) c[locate(views.c, i, j, batch)]

static void exchange_cells(global Number *x, global Number *y) {
    Number kept = *x;
    *x = *y;
    *y = kept;
}

// Leaves in places[0] the first of the work-items' rows that has the largest size.
static void elect_pivot(local Real *sizes, local int *places, Real size, int place) {
    int own = get_local_id(0);
    sizes[own] = size;
    places[own] = place;
    for (int span = get_local_size(0) / 2; span > 0; span /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (own < span && (sizes[own + span] > sizes[own] ||
                           (sizes[own + span] == sizes[own] && places[own + span] < places[own]))) {
            sizes[own] = sizes[own + span];
            places[own] = places[own + span];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

// Subtracts from an element of the panel what the first `done` columns of L and rows of U explain.
static Number reduce_cell(global Number *panel, Index ld, int i, int j, int done) {
    Number x = panel[i + j * ld];
#pragma unroll 8
    for (int p = 0; p < done; p++) x -= times(panel[i + p * ld], panel[p + j * ld]);
    return panel[i + j * ld] = x;
}

// Crout's method, with a work-group for each panel c. A panel starts on its matrix's diagonal, and
// is no wider than it is tall. As in LAPACK, a zero pivot is reported in b and passed over.
KERNEL(factor) {
    local Real sizes[PANEL_GROUP_LIMIT];
    local int places[PANEL_GROUP_LIMIT];
    int batch = get_group_id(0), own = get_local_id(0), size = get_local_size(0);
    int rows = views.c.rows, columns = views.c.columns, start = views.c.first_row;
    int failure = own == 0 && start ? INTEGER(b, 0, batch) : 0;
    global Number *panel = &CELL(0, 0);
    Index ld = views.c.column_step;
    for (int step = 0; step < columns; step++) {
        Real largest = -1;
        int best = step;
        for (int i = step + own; i < rows; i += size) {
            Real candidate = magnitude(reduce_cell(panel, ld, i, step, step));
            if (candidate > largest) largest = candidate, best = i;
        }
        elect_pivot(sizes, places, largest, best);
        best = views.a.rows ? places[0] : step;
        for (int j = own; j < columns; j += size)
            exchange_cells(&panel[step + j * ld], &panel[best + j * ld]);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        Number pivot = panel[step + step * ld];
        if (own == 0 && views.a.rows) INTEGER(a, start + step, batch) = start + best + 1;
        if (!failure && is_zero(pivot)) failure = start + step + 1;
        for (int j = step + 1 + own; j < columns; j += size) reduce_cell(panel, ld, step, j, step);
        for (int i = step + 1 + own; i < rows && !is_zero(pivot); i += size)
            panel[i + step * ld] = divided(panel[i + step * ld], pivot);
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
    if (own == 0) INTEGER(b, 0, batch) = failure;
}

// Applies the block b of the pivots, or with the option undoes it. A work-item has a column of c.
KERNEL(exchange_rows) {
    Place at = own_place(views.c.columns, 1);
    int column = at.i, batch = at.batch, count = views.b.rows;
    if (column >= views.c.columns) return;
    for (int step = 0; step < count; step++) {
        int i = views.option ? count - 1 - step : step, other = INTEGER(b, i, batch);
        if (other >= 1 && other <= views.c.rows)
            exchange_cells(&CELL(views.b.first_row + i, column), &CELL(other - 1, column));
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
