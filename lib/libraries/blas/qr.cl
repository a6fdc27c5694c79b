// The kernels for cuBLAS's batched QR factorisations, which qr.c launches. A reflector is the
// matrix I - b v v', where v is the column a with 1 for its first element.

static Real modulus(Number x) { return hypot(real_part(x), imaginary_part(x)); }

// Makes the reflector that leaves only the first element of the column a, as LAPACK's larfg does.
KERNEL(make_reflector) {
    Place at = own_place(1, 1);
    if (at.i != 0) return;
    Number first = A(0, 0);
    Real rest = 0;
    for (int i = 1; i < views.a.rows; i++) rest = hypot(rest, modulus(A(i, 0)));
    if (rest == 0 && imaginary_part(first) == 0) {
        put(b, views.b, at, 0);
        return;
    }
    Real length = -copysign(hypot(rest, modulus(first)), real_part(first));
    Number divisor = first - from_parts(length, 0);
    put(b, views.b, at, -divisor / length);
    put(a, views.a, at, from_parts(length, 0));
    for (at.i = 1; at.i < views.a.rows; at.i++) put(a, views.a, at, divided(A(at.i, 0), divisor));
}

// Multiplies c by the reflector's conjugate transpose. A work-item has a column of c.
KERNEL(reflect) {
    Place at = own_place(views.c.columns, 1);
    at.j = at.i;
    if (at.j >= views.c.columns) return;
    Number share = C(0, at.j);
    for (int i = 1; i < views.c.rows; i++) share += times(conjugate(A(i, 0)), C(i, at.j));
    share = times(conjugate(B(0, 0)), share);
    for (at.i = 0; at.i < views.c.rows; at.i++)
        put(c, views.c, at, C(at.i, at.j) - (at.i ? times(A(at.i, 0), share) : share));
}
