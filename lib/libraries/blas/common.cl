// What all of cuBLAS's kernels use: arithmetic on their type of number, and access to a matrix
// through a view (view.h). They are built once for each precision, with DOUBLE and COMPLEX defined
// as 0 or 1.

#if DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double Real;
typedef double2 Real2;
#else
typedef float Real;
typedef float2 Real2;
#endif

#if COMPLEX
typedef Real2 Number;
static Number from_parts(Real re, Real im) { return (Number)(re, im); }
static Real real_part(Number x) { return x.x; }
static Real imaginary_part(Number x) { return x.y; }
static Number times(Number x, Number y) {
    return (Number)(x.x * y.x - x.y * y.y, x.x * y.y + x.y * y.x);
}
// Scaled, so that the divisor's square can't overflow.
static Number divided(Number x, Number y) {
    Real scale = fabs(y.x) + fabs(y.y);
    y /= scale;
    return times(x / scale, (Number)(y.x, -y.y)) / (y.x * y.x + y.y * y.y);
}
#else
typedef Real Number;
static Number from_parts(Real re, Real im) { return re; }
static Real real_part(Number x) { return x; }
static Real imaginary_part(Number x) { return 0; }
static Number times(Number x, Number y) { return x * y; }
static Number divided(Number x, Number y) { return x / y; }
#endif

static Number conjugate(Number x) { return from_parts(real_part(x), -imaginary_part(x)); }
static bool is_zero(Number x) { return real_part(x) == 0 && imaginary_part(x) == 0; }

// Multiplying by one must not turn a complex infinity into a NaN.
static Number scaled(Number factor, Number x) {
    return imaginary_part(factor) == 0 ? real_part(factor) * x : times(factor, x);
}

// BLAS measures a complex number by the sum of its parts' sizes.
static Real magnitude(Number x) { return fabs(real_part(x)) + fabs(imaginary_part(x)); }

#define KERNEL(name)                                                                               \
    kernel void name(global Number *a, global Number *b, global Number *c, Views views,            \
                     Number alpha, Number beta)

typedef struct {
    int i, j, batch;
} Place;

// A matrix kernel has whole work-groups for each column of each matrix of the batch.
static Place own_place(int rows, int columns) {
    uint size = get_local_size(0), groups = (rows + size - 1) / size;
    uint column = (uint)get_group_id(0) / groups;
    Place place = {(uint)get_group_id(0) % groups * size + get_local_id(0), column % columns,
                   column / columns};
    return place;
}

static bool is_stored(View view, int i, int j) {
    int down = (view.first_row + i) - (view.first_column + j);
    return down <= view.below && -down <= view.above;
}

static Index locate(View view, int row, int column, int batch) {
    Index i = view.first_row + row, j = view.first_column + column;
    Index at = view.offset + i * view.row_step + j * view.column_step + batch * view.batch_step;
    if (view.row_packing | view.column_packing)
        at += view.row_packing * (i * (i + 1) / 2) + view.column_packing * (j * (j + 1) / 2);
    return at;
}

static bool on_diagonal(View view, int i, int j) {
    return view.first_row + i == view.first_column + j;
}

// Symmetric and Hermitian views are never cut into blocks that are read.
static Number element(global const Number *memory, View view, int i, int j, int batch) {
    Number x = 0;
    if (view.flags & VIEW_UNIT && on_diagonal(view, i, j)) return from_parts(1, 0);
    if (is_stored(view, i, j)) {
        x = memory[locate(view, i, j, batch)];
    } else if (view.flags & (VIEW_SYMMETRIC | VIEW_HERMITIAN) && is_stored(view, j, i)) {
        x = memory[locate(view, j, i, batch)];
        if (view.flags & VIEW_HERMITIAN) x = conjugate(x);
    }
    if (view.flags & VIEW_HERMITIAN && on_diagonal(view, i, j)) x = from_parts(real_part(x), 0);
    return view.flags & VIEW_CONJUGATED ? conjugate(x) : x;
}

static void put(global Number *memory, View view, Place at, Number x) {
    if (view.flags & VIEW_HERMITIAN && on_diagonal(view, at.i, at.j))
        x = from_parts(real_part(x), 0);
    memory[locate(view, at.i, at.j, at.batch)] = x;
}

// The element becomes alpha sum + beta times itself, and is not read if beta is zero.
static void put_product(global Number *memory, View view, Place at, Number alpha, Number sum,
                        Number beta) {
    sum = scaled(alpha, sum);
    if (!is_zero(beta)) sum += scaled(beta, element(memory, view, at.i, at.j, at.batch));
    put(memory, view, at, sum);
}
