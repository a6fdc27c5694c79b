// cuBLAS's kernels for level 1 of BLAS, which works on vectors. A vector may have any stride,
// forwards or backwards.

static Index item(View view, Index i) { return view.offset + i * view.row_step; }

// Runs a statement on each of the work-item's `option` elements x of a and y of c. Unit strides
// have their own loop, which CPU compilers vectorise.
#define ELEMENTWISE(statement)                                                                     \
    Index i = get_global_id(0) * views.option, end = min(i + views.option, (Index)views.c.rows);   \
    if (views.a.row_step == 1 && views.c.row_step == 1)                                            \
        for (; i < end; i++) {                                                                     \
            global Number *x = a + views.a.offset + i, *y = c + views.c.offset + i;                \
            statement;                                                                             \
        }                                                                                          \
    for (; i < end; i++) {                                                                         \
        global Number *x = a + item(views.a, i), *y = c + item(views.c, i);                        \
        statement;                                                                                 \
    }

static void exchange(global Number *x, global Number *y) {
    Number old = *x;
    *x = *y;
    *y = old;
}

// Replaces x and y with the product of a matrix and them.
static void transform(global Number *x, global Number *y, Number xx, Number xy, Number yx,
                      Number yy) {
    Number old_x = *x, old_y = *y;
    *x = times(xx, old_x) + times(xy, old_y);
    *y = times(yx, old_x) + times(yy, old_y);
}

KERNEL(axpy) { ELEMENTWISE(*y += times(alpha, *x)); }
KERNEL(scale) { ELEMENTWISE(*y = scaled(alpha, *y)); }
KERNEL(copy) { ELEMENTWISE(*y = *x); }
KERNEL(swap) { ELEMENTWISE(exchange(x, y)); }
KERNEL(rotate_plane) { ELEMENTWISE(transform(x, y, alpha, beta, -conjugate(beta), alpha)); }

#if !COMPLEX
// alpha and beta are pairs here: the rows of the matrix.
kernel void rotate_modified(global Real *a, global Real *b, global Real *c, Views views,
                            Real2 alpha, Real2 beta) {
    ELEMENTWISE(transform(x, y, alpha.x, alpha.y, beta.x, beta.y));
}
#endif

// Reductions take two kernels: each work-group of the first leaves a Partial, and one work-group
// merges those.

// A sum in x and y; or a norm's three sums; or an extreme size in x, and its position from 1.
typedef struct {
    Real x, y, z;
    int position;
} Partial;

// A norm sums squares in three ranges, scaled so that none overflows or vanishes: Blue, "A portable
// Fortran program to find the Euclidean norm of a vector" (1978).
#if DOUBLE
#define SMALL 0x1p-511
#define LARGE 0x1p486
#define SCALE 0x1p537
#else
#define SMALL 0x1p-63f
#define LARGE 0x1p47f
#define SCALE 0x1p82f
#endif

static void add_square(Partial *sum, Real x) {
    x = fabs(x);
    if (x > LARGE)
        sum->z += (x / SCALE) * (x / SCALE);
    else if (x < SMALL)
        sum->x += (x * SCALE) * (x * SCALE);
    else
        sum->y += x * x;
}

static Real norm_of(Partial sum) {
    if (sum.z > 0) return sqrt(sum.z + sum.y / SCALE / SCALE) * SCALE;
    return sum.x > 0 && !isnan(sum.y) ? hypot(sqrt(sum.y), sqrt(sum.x) / SCALE) : sqrt(sum.y);
}

static Partial partial_of(int kind, global const Number *a, global const Number *b, Views views,
                          Index i) {
    Number x = a[item(views.a, i)];
    Partial partial = {0, 0, 0, (int)i + 1};
    if (kind == DOT) {
        x = times(views.a.flags & VIEW_CONJUGATED ? conjugate(x) : x, b[item(views.b, i)]);
        partial.x = real_part(x);
        partial.y = imaginary_part(x);
    } else if (kind == NORM) {
        add_square(&partial, real_part(x));
        if (COMPLEX) add_square(&partial, imaginary_part(x));
    } else {
        partial.x = magnitude(x);
    }
    return partial;
}

// Of equal extremes the first wins, and a NaN loses to any number.
static Partial merge(int kind, Partial p, Partial q) {
    if (kind < LARGEST) {
        Partial sum = {p.x + q.x, p.y + q.y, p.z + q.z, 0};
        return sum;
    }
    if (!p.position || !q.position) return p.position ? p : q;
    if (isnan(p.x) != isnan(q.x)) return isnan(p.x) ? q : p;
    if (p.x == q.x || isnan(p.x)) return p.position < q.position ? p : q;
    return (p.x > q.x) == (kind == LARGEST) ? p : q;
}

static Partial merge_group(int kind, Partial own, local Partial *shared) {
    int id = get_local_id(0);
    shared[id] = own;
    for (int span = get_local_size(0) / 2; span > 0; span /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < span) shared[id] = merge(kind, shared[id], shared[id + span]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return shared[0];
}

// Work-items take turns at runs of `option` elements: long runs suit CPUs and single ones GPUs.
static void reduce(int kind, global const Number *a, global const Number *b,
                   global Partial *partials, Views views, local Partial *shared) {
    Partial own = {0, 0, 0, 0};
    Index run = views.option, count = views.a.rows;
    for (Index start = get_global_id(0) * run; start < count; start += get_global_size(0) * run) {
        Partial part = {0, 0, 0, 0};
        for (Index i = start; i < min(start + run, count); i++)
            part = merge(kind, part, partial_of(kind, a, b, views, i));
        own = merge(kind, own, part);
    }
    own = merge_group(kind, own, shared);
    if (get_local_id(0) == 0) partials[get_group_id(0)] = own;
}

#define REDUCTION(name, kind)                                                                      \
    KERNEL(name) {                                                                                 \
        local Partial shared[GROUP_LIMIT];                                                         \
        reduce(kind, a, b, (global Partial *)c, views, shared);                                    \
    }

REDUCTION(reduce_dot, DOT)
REDUCTION(reduce_absolute_sum, ABSOLUTE_SUM)
REDUCTION(reduce_norm, NORM)
REDUCTION(reduce_largest, LARGEST)
REDUCTION(reduce_smallest, SMALLEST)

// Merges the partials in a, of the kind in `option`. The result is a Number, a Real or an integer.
KERNEL(finish_reduction) {
    local Partial shared[GROUP_LIMIT];
    int kind = views.option;
    Partial all = {0, 0, 0, 0};
    for (int i = get_local_id(0); i < views.a.rows; i += get_local_size(0))
        all = merge(kind, all, ((global const Partial *)a)[i]);
    all = merge_group(kind, all, shared);
    if (get_local_id(0) != 0) return;
    if (kind == DOT)
        c[views.c.offset] = from_parts(all.x, all.y);
    else if (views.c.format == FORMAT_INT64)
        ((global long *)c)[views.c.offset] = all.position;
    else if (kind >= LARGEST)
        ((global int *)c)[views.c.offset] = all.position;
    else
        ((global Real *)c)[views.c.offset] = kind == NORM ? norm_of(all) : all.x;
}
