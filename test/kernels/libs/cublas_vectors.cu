// flags: -lcublas
// Level 1 in every precision, with strides of both signs, rotations, ties and extreme sizes.
#include "blas_model.h"

template <class T> void check_elementwise() {
    const int n = 300;
    T alpha = random_number<T>();
    RealOf<T> cosine = 0.6f, real_sine = 0.8f;
    for (int incx : {1, -2})
        for (int incy : {1, 3}) {
            Vector<T> x(n, incx), y(n, incy);
            auto expect = [&](const char *what, Value xx, Value xy, Value yx, Value yy) {
                for (int i = 0; i < n; i++) {
                    Value old = x(i);
                    x.put(i, xx * old + xy * y(i));
                    y.put(i, yx * old + yy * y(i));
                }
                x.check(what), y.check(what);
            };
            OK(BLAS(axpy)(handle, n, &alpha, x.device, incx, y.device, incy));
            expect("axpy", 1, 0, value(alpha), 1);
            OK(BLAS(swap)(handle, n, x.device, incx, y.device, incy));
            expect("swap", 0, 1, 1, 0);
            OK(BLAS(rot)(handle, n, x.device, incx, y.device, incy, &cosine, &alpha));
            expect("rot", cosine, value(alpha), -conj(value(alpha)), cosine);
            OK(NAMES(Srot, Drot, Csrot, Zdrot)(handle, n, x.device, incx, y.device, incy, &cosine,
                                               &real_sine));
            expect("rot by a real sine", cosine, real_sine, -real_sine, cosine);
            OK(BLAS(scal)(handle, n, &alpha, x.device, incx));
            expect("scal", incx > 0 ? value(alpha) : 1, 0, 0, 1);
            OK(NAMES(Sscal, Dscal, Csscal, Zdscal)(handle, n, &cosine, y.device, incy));
            expect("scal by a real", 1, 0, 0, cosine);
            if constexpr (!is_complex<T>)
                for (T flag : {-2, -1, 0, 1}) {
                    T h[5] = {flag, 0.5, 0.25, -0.75, 1.5};
                    OK(NAMES(Srotm, Drotm, Srotm, Drotm)(handle, n, x.device, incx, y.device, incy,
                                                         h));
                    if (flag == -2) expect("rotm", 1, 0, 0, 1);
                    if (flag == -1) expect("rotm", h[1], h[3], h[2], h[4]);
                    if (flag == 0) expect("rotm", 1, h[3], h[2], 1);
                    if (flag == 1) expect("rotm", h[1], 1, -1, h[4]);
                }
            OK(BLAS(copy)(handle, n, x.device, incx, y.device, incy));
            expect("copy", 1, 0, 1, 0);
        }
}

template <class T> void check_reductions() {
    typedef RealOf<T> Real;
    for (int n : {1, 20011}) {
        Vector<T> x(n, 2), y(n, -1);
        // Of equal extremes the first counts, and the imaginary part counts.
        for (int i : {n / 2, n - 1}) x.put(i, is_complex<T> ? Value(0, -3) : -3);
        for (int i : {n / 3, n / 3 * 2}) x.put(i, n > 1 ? 0 : 1);
        x.upload();
        Value plain = 0, conjugated = 0;
        double squares = 0, sizes = 0;
        for (int i = 0; i < n; i++) {
            plain += x(i) * y(i), conjugated += conj(x(i)) * y(i);
            squares += norm(x(i)), sizes += fabs(x(i).real()) + fabs(x(i).imag());
        }
        T dot;
        Real real;
        int position;
        OK(NAMES(Sdot, Ddot, Cdotu, Zdotu)(handle, n, x.device, 2, y.device, -1, &dot));
        CHECK_NEAR(abs(value(dot) - plain), 0, 1e-4);
        OK(NAMES(Sdot, Ddot, Cdotc, Zdotc)(handle, n, x.device, 2, y.device, -1, &dot));
        CHECK_NEAR(abs(value(dot) - conjugated), 0, 1e-4);
        OK(NAMES(Sasum, Dasum, Scasum, Dzasum)(handle, n, x.device, 2, &real));
        CHECK_NEAR(real, sizes, 1e-5);
        OK(NAMES(Isamax, Idamax, Icamax, Izamax)(handle, n, x.device, 2, &position));
        CHECK_EQ(position, n / 2 + 1);
        OK(NAMES(Isamin, Idamin, Icamin, Izamin)(handle, n, x.device, 2, &position));
        CHECK_EQ(position, n / 3 + 1);
        // The squares overflow at the second scale, and vanish at the third.
        Real far = sizeof(Real) == 4 ? 1e30 : 1e300, scale = 1;
        for (Real factor : {(Real)1, far, 1 / far, 1 / far}) {
            scale *= factor;
            OK(NAMES(Sscal, Dscal, Csscal, Zdscal)(handle, n, &factor, x.device, 2));
            OK(NAMES(Snrm2, Dnrm2, Scnrm2, Dznrm2)(handle, n, x.device, 2, &real));
            CHECK_NEAR(real / scale, sqrt(squares), 1e-5);
        }
    }
}

template <class T> void check_making_rotations() {
    for (int round = 0; round < 8; round++) {
        T a = random_number<T>(), b = random_number<T>(), r = a, z = b, s;
        RealOf<T> c;
        OK(BLAS(rotg)(handle, &r, &z, &c, &s));
        CHECK_NEAR(abs((double)c * value(a) + value(s) * value(b) - value(r)), 0, 1e-6);
        CHECK_NEAR(abs((double)c * value(b) - conj(value(s)) * value(a)), 0, 1e-6);
        CHECK_NEAR(c * c + norm(value(s)), 1, 1e-6);
        if constexpr (!is_complex<T>) {
            // The rotation zeroes y and keeps the weighted length. Large weights are rescaled.
            T d1 = round < 6 ? 2 : 1e9, d2 = 3, x = a, h[5] = {0, 1, -1, 1, 1};
            double length = d1 * a * a + d2 * b * b;
            OK(NAMES(Srotmg, Drotmg, Srotmg, Drotmg)(handle, &d1, &d2, &x, &b, h));
            CHECK_NEAR(h[1] * a + h[3] * b, x, 1e-5);
            CHECK_NEAR(h[2] * a + h[4] * b, 0, 1e-5);
            CHECK_NEAR(d1 * x * x, length, 1e-5);
            CHECK(d1 < 4096 * 4096);
        }
    }
}

int main() {
    OK(cublasCreate(&handle));
    IN_EVERY_PRECISION(check_elementwise);
    IN_EVERY_PRECISION(check_reductions);
    IN_EVERY_PRECISION(check_making_rotations);
    OK(cublasDestroy(handle));
    return pass();
}
