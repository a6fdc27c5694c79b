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

// Solves a x = c in place for a small triangular a, with a work-item for each column of c.
KERNEL(substitute) {
    Place at = own_place(views.c.columns, 1);
    at.j = at.i;
    if (at.j >= views.c.columns) return;
    int order = views.a.rows;
    bool lower = views.a.above == 0;
    for (int step = 0; step < order; step++) {
        at.i = lower ? step : order - 1 - step;
        Number rest = C(at.i, at.j);
        for (int away = min(step, max(views.a.below, views.a.above)); away > 0; away--) {
            int p = lower ? at.i - away : at.i + away;
            rest -= times(A(at.i, p), C(p, at.j));
        }
        put(c, views.c, at, views.a.flags & VIEW_UNIT ? rest : divided(rest, A(at.i, at.i)));
    }
}
