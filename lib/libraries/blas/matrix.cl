// cuBLAS's kernels over matrices in any storage, with a work-item for each element of the result c
// unless they say otherwise. They do what is bound by memory, and what CLBlast has no routine for.

#define A(i, j) element(a, views.a, i, j, at.batch)
#define B(i, j) element(b, views.b, i, j, at.batch)
#define C(i, j) element(c, views.c, i, j, at.batch)

static bool own_element(View view, Place *at) {
    *at = own_place(view.rows, view.columns);
    return at->i < view.rows && is_stored(view, at->i, at->j);
}

// c = alpha a + beta b. A matrix whose factor is zero is not read.
KERNEL(combine) {
    Place at;
    if (!own_element(views.c, &at)) return;
    Number sum = 0;
    if (!is_zero(alpha)) sum = scaled(alpha, A(at.i, at.j));
    if (!is_zero(beta)) sum += scaled(beta, B(at.i, at.j));
    put(c, views.c, at, sum);
}

KERNEL(fill) {
    Place at;
    if (own_element(views.c, &at)) put(c, views.c, at, alpha);
}

KERNEL(multiply_elements) {
    Place at;
    if (own_element(views.c, &at)) put(c, views.c, at, times(A(at.i, at.j), B(at.i, at.j)));
}

// c = alpha a b + beta c, visiting only a's band.
KERNEL(multiply) {
    Place at;
    if (!own_element(views.c, &at)) return;
    Index left = views.a.below, right = views.a.above;
    if (views.a.flags & (VIEW_SYMMETRIC | VIEW_HERMITIAN)) left = right = max(left, right);
    Index diagonal = views.a.first_row + at.i - views.a.first_column;
    int end = (int)min(diagonal + right + 1, (Index)views.a.columns);
    Number sum = 0;
    for (int p = (int)max(diagonal - left, (Index)0); p < end; p++)
        sum += times(A(at.i, p), B(p, at.j));
    put_product(c, views.c, at, alpha, sum, beta);
}

// c += alpha a b' + beta b a', for vectors a and b. The option makes ' conjugate.
KERNEL(update) {
    Place at;
    if (!own_element(views.c, &at)) return;
    Number sum = C(at.i, at.j), x = B(at.j, 0);
    sum += times(A(at.i, 0), scaled(alpha, views.option ? conjugate(x) : x));
    if (!is_zero(beta)) {
        x = A(at.j, 0);
        sum += times(B(at.i, 0), scaled(beta, views.option ? conjugate(x) : x));
    }
    put(c, views.c, at, sum);
}

// Solves a x = c in place, for a triangle a of a few tiles. A work-group keeps TILE_SIDES columns
// of c in local memory, and takes one tile of a at a time. It turns an upper triangle into a lower
// one by counting rows and columns from the end.
KERNEL(substitute) {
    local Number tile[TILE][TILE], x[TILE_SIDES][SOLVE_ORDER(sizeof(Number))]; // by columns
    int lanes = min((int)get_local_size(0), TILE), teams = get_local_size(0) / lanes;
    int lane = get_local_id(0) % lanes, team = get_local_id(0) / lanes;
    uint groups = ((uint)views.c.columns + TILE_SIDES - 1) / TILE_SIDES, group = get_group_id(0);
    Place at = {0, group % groups * TILE_SIDES, group / groups};
    int order = views.a.rows, sides = min(TILE_SIDES, views.c.columns - at.j);
    int band = min(max(views.a.below, views.a.above), order);
    int first = views.a.above == 0 ? 0 : order - 1, sign = first ? -1 : 1;
    for (int j = team; j < sides; j += teams)
        for (int i = lane; i < order; i += lanes) x[j][i] = C(first + sign * i, at.j + j);
    for (int left = 0; left < order; left += TILE)
        for (int top = left; top < order; top += TILE) {
            int height = min(TILE, order - top), width = min(TILE, order - left);
            for (int j = team; j < width; j += teams)
                for (int i = lane; i < height; i += lanes)
                    tile[j][i] = A(first + sign * (top + i), first + sign * (left + j));
            barrier(CLK_LOCAL_MEM_FENCE);
            for (int step = 0; step < (top == left ? width : 0); step++) {
                for (int j = get_local_id(0); j < sides && !(views.a.flags & VIEW_UNIT);
                     j += get_local_size(0))
                    x[j][left + step] = divided(x[j][left + step], tile[step][step]);
                barrier(CLK_LOCAL_MEM_FENCE);
                for (int j = team; j < sides; j += teams)
                    for (int i = step + 1 + lane; i < min(height, step + 1 + band); i += lanes)
                        x[j][top + i] -= times(tile[step][i], x[j][left + step]);
                barrier(CLK_LOCAL_MEM_FENCE);
            }
            for (int j = team; j < (top == left ? 0 : sides); j += teams)
                for (int i = lane; i < height; i += lanes) {
                    Number rest = x[j][top + i];
                    for (int p = max(0, top + i - left - band); p < TILE; p++)
                        rest -= times(tile[p][i], x[j][left + p]);
                    x[j][top + i] = rest;
                }
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    for (int j = team; j < sides; j += teams)
        for (int i = lane; i < order; i += lanes)
            put(c, views.c, (Place){first + sign * i, at.j + j, at.batch}, x[j][i]);
}
