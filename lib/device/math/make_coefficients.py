#!/usr/bin/env python3
"""Writes float_coefficients.cl and double_coefficients.cl. Needs mpmath and clang-format.

Each polynomial is a weighted least-squares fit at Chebyshev nodes, which is close to the minimax
one, of the least degree that meets its tolerance. Coefficients are rounded one at a time from the
lowest, and those above make up for each rounding.
"""

import struct
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import mpmath as m  # type: ignore[import-untyped, import-not-found, unused-ignore]
from mpmath import mpf as Real

m.mp.prec = 320
NODES = 120
Function = Callable[[Real], Real]


@dataclass
class Fit:
    """P(x - centre) approximates function(x) from low to high, to `bits` bits.

    The error is relative to the function, or else it is multiplied by weight(x).
    """

    name: str
    meaning: str
    function: Function
    low: float
    high: float
    bits: float
    centre: float = 0
    weight: Function | None = None


def rounded(x: Real, precision: int) -> Real:
    with m.workprec(precision):
        return +x


def solve(moments: list[Real], targets: list[Real], precisions: list[int]) -> list[Real]:
    """Solves the normal equations, eliminating from the top so that rounding can start at 0."""
    count = len(precisions)
    rows = [[*moments[i : i + count], targets[i]] for i in range(count)]
    for k in reversed(range(count)):
        for i in range(k):
            factor = rows[i][k] / rows[k][k]
            rows[i] = [a - factor * b for a, b in zip(rows[i], rows[k], strict=True)]
    result: list[Real] = []
    for k, row in enumerate(rows):
        result.append(rounded((row[-1] - m.fdot(row[:k], result)) / row[k], precisions[k]))
    return result


def coefficients(fit: Fit, first_precision: int, precision: int) -> list[Real]:
    middle, radius = Real(fit.low + fit.high) / 2, Real(fit.high - fit.low) / 2
    nodes = [middle + radius * m.cospi(Real(2 * i + 1) / (2 * NODES)) for i in range(NODES)]
    values = [fit.function(x) for x in nodes]
    weights = [fit.weight(x) for x in nodes] if fit.weight else [1 / v for v in values]
    points = list(zip([x - fit.centre for x in nodes], values, weights, strict=True))
    moments = [m.fsum(w * w * t**k for t, _, w in points) for k in range(80)]
    targets = [m.fsum(w * w * t**k * v for t, v, w in points) for k in range(40)]
    for degree in range(1, 40):
        result = solve(moments, targets, [first_precision] + [precision] * degree)
        error = max(abs(w * (m.polyval(result[::-1], t) - v)) for t, v, w in points)
        if error < Real(2) ** -fit.bits:
            return result
    raise SystemExit(f"no polynomial reaches {fit.bits} bits for {fit.name}")


def odd_tail(function: Function) -> Function:
    """P, where function(x) = x + x^3 P(x^2)."""
    return lambda z: (function(m.sqrt(z)) / m.sqrt(z) - 1) / z


def of_root(function: Function) -> Function:
    return lambda z: function(m.sqrt(z))


def identity(x: Real) -> Real:
    return x


def one(_: Real) -> Real:
    return Real(1)


def exp_tail(r: Real) -> Real:
    return (m.expm1(r) - r) / r**2


def cos_tail(z: Real) -> Real:
    return (m.cos(m.sqrt(z)) - 1) / z


log_tail = odd_tail(lambda u: 2 * m.atanh(u / 2))
erf_ratio = of_root(lambda x: m.erf(x) / x)


def flat_erfcx(u: Real, pivot: int) -> Real:
    """(1 + 2a) e^(a^2) erfc(a), where u = a / (a + pivot)."""
    a = pivot * u / (1 - u)
    return (1 + 2 * a) * m.exp(a * a) * m.erfc(a)


def erfinv_of_log(w: Real) -> Real:
    """erfinv(y), where w = -log(1 - y^2)."""
    tail = m.exp(-w) / (1 + m.sqrt(-m.expm1(-w)))
    return m.findroot(lambda x: m.log(m.erfc(x) / tail), m.sqrt(w))


def erfinv_ratio(w: Real) -> Real:
    return erfinv_of_log(w) / m.sqrt(-m.expm1(-w))


def stirling(x: Real) -> Real:
    return x * (m.loggamma(x) - (x - 0.5) * m.log(x) + x - m.log(2 * m.pi) / 2)


def hankel(order: int, z: Real) -> Real:
    """(P + iQ) / sqrt(pi) of Hankel's expansion, at z = 1 / x^2."""
    x = 1 / m.sqrt(z)
    return m.hankel1(order, x) * m.sqrt(x / 2) / m.expj(x - (2 * order + 1) * m.pi / 4)


ZEROS = {
    "j0": [m.besseljzero(0, k) for k in (1, 2)],
    "j1": [m.besseljzero(1, k) for k in (1, 2)],
    "y0": [m.besselyzero(0, k) for k in (1, 2, 3)],
    "y1": [m.besselyzero(1, k) for k in (1, 2)],
}


def y_without_zeros(order: int, zeros: slice) -> Function:
    return lambda x: m.bessely(order, x) / m.fprod(x - u for u in ZEROS[f"y{order}"][zeros])


def bessel_fits(n: int) -> list[Fit]:
    def j_ratio(z: Real) -> Real:
        return m.besselj(n, m.sqrt(z)) / m.sqrt(z) ** n

    def j_rest(z: Real) -> Real:
        return j_ratio(z) / m.fprod(z - u * u for u in ZEROS[f"j{n}"])

    def y_rest(x: Real) -> Real:
        return (m.bessely(n, x) - 2 / m.pi * m.log(x) * m.besselj(n, x)) * x**n

    def i_far(r: Real) -> Real:
        return m.besseli(n, 1 / r) * m.exp(-1 / r) / m.sqrt(r)

    near, middle = [(0.625, 2.25), (1, 3)][n]
    # fmt: off
    return [
        Fit(f"j{n}", f"J{n}(x) / x^{n} without its zeros, of x^2", j_rest, 0, 64, 54, 56),
        Fit(f"y{n}_log", f"2 J{n}(x) / (pi x^{n}), of x^2", lambda z: 2 / m.pi * j_ratio(z),
            0, near**2, 55),
        Fit(f"y{n}_near", f"x^{n} (Y{n}(x) - 2 log(x) J{n}(x) / pi), of x^2", of_root(y_rest),
            0, near**2, 56, weight=one),
        Fit(f"y{n}_middle", f"Y{n}(x) without its first zero", y_without_zeros(n, slice(1)),
            near, middle, 53, (near + middle) / 2),
        Fit(f"y{n}_far", f"Y{n}(x) without its next zeros", y_without_zeros(n, slice(1, 3)),
            middle, 8, 53, (middle + 8) / 2),
        Fit(f"hankel_p{n}", "Hankel's P / sqrt(pi), of 1 / x^2", lambda z: hankel(n, z).real,
            0, 1 / 64, 54),
        Fit(f"hankel_q{n}", "Hankel's x Q / sqrt(pi), of 1 / x^2",
            lambda z: hankel(n, z).imag / m.sqrt(z), 0, 1 / 64, 54, weight=m.sqrt),
        Fit(f"i{n}", f"I{n}(x) / x^{n}, of x^2", of_root(lambda x: m.besseli(n, x) / x**n),
            0, 36, 55),
        Fit(f"i{n}_far", f"I{n}(x) sqrt(x) / e^x, of 1 / x", i_far, 1 / 800, 1 / 6, 54, 0.078125),
    ]
    # fmt: on


# fmt: off
FLOAT_FITS = [
    Fit("exp", "(e^r - 1 - r) / r^2", exp_tail, -0.347, 0.347, 25.5, weight=identity),
    Fit("log", "(log(1 + f) - f) / f^2", lambda f: (m.log1p(f) - f) / f**2, -0.293, 0.4143, 26,
        weight=identity),
    Fit("pow", "(2 atanh(u / 2) - u) / u^3, of u^2", log_tail, 0, 0.118, 32, weight=identity),
    Fit("sinh", "(sinh x - x) / x^3, of x^2", odd_tail(m.sinh), 0, 1, 24.5, weight=identity),
    Fit("tanh", "(tanh x - x) / x^3, of x^2", odd_tail(m.tanh), 0, 0.766, 24.5, weight=identity),
    Fit("sin", "(sin x - x) / x^3, of x^2", odd_tail(m.sin), 0, 0.617, 26, weight=identity),
    Fit("cos", "(cos x - 1) / x^2, of x^2", cos_tail, 0, 0.617, 26, weight=identity),
    Fit("asin", "(asin x - x) / x^3, of x^2", odd_tail(m.asin), 0, 0.25, 26, weight=identity),
    Fit("atan", "(atan x - x) / x^3, of x^2", odd_tail(m.atan), 0, 1, 25.5, weight=identity),
    Fit("erf", "erf(x) / x - 1, of x^2", lambda z: erf_ratio(z) - 1, 0, 1, 26, weight=one),
    Fit("log_erfc", "log erfc(x)", lambda x: m.log(m.erfc(x)), 1, 4, 25.5, 1, m.erfc),
    Fit("erfcx", "(1 + 2a) erfcx(a) - 1, of a / (a + 2)", lambda u: flat_erfcx(u, 2) - 1,
        0, 1, 25, 0.5, one),
    Fit("erfinv", "erfinv(y) / y - 1, of -log2(1 - y^2)", lambda w: erfinv_ratio(w * m.ln2) - 1,
        0, 8, 25.5, weight=lambda w: 1 / (1 + w / 6)),
    Fit("erfinv_tail", "erfinv(y) - s, of 1 / s, where s^2 = -log(1 - y^2)",
        lambda t: erfinv_of_log(t**-2) - 1 / t, 0.098, 0.425, 25.5, 0.25, identity),
]

DOUBLE_FITS = [
    Fit("exp", "(e^r - 1 - r) / r^2", exp_tail, -0.347, 0.347, 58, weight=identity),
    Fit("log", "(2 atanh(u / 2) - u) / u^3, of u^2", log_tail, 0, 0.118, 65, weight=identity),
    Fit("sin", "(sin x - x) / x^3, of x^2", odd_tail(m.sin), 0, 0.617, 57, weight=identity),
    Fit("cos", "(cos x - 1) / x^2, of x^2", cos_tail, 0, 0.617, 57, weight=identity),
    Fit("atan", "(atan x - x) / x^3, of x^2", odd_tail(m.atan), 0, 1.00001, 56, weight=identity),
    Fit("erf", "erf(x) / x, of x^2", erf_ratio, 0, 1, 56),
    Fit("erfcx", "(a + 1/2) erfcx(a), of a / (a + 4)", lambda u: flat_erfcx(u, 4) / 2,
        0, 1, 54, 0.5),
    Fit("erfinv", "erfinv(y) / y, of -log(1 - y^2)", erfinv_ratio, 0, 6.001, 54, 3),
    Fit("erfinv_tail", "erfinv(y) - s, of 1 / sqrt(s), where s^2 = -log(1 - y^2)",
        lambda t: erfinv_of_log(t**-4) - t**-2, 0.191, 0.64, 54, 0.40625, lambda t: t * t),
    Fit("lgamma", "lgamma(x) / ((x - 1)(x - 2))", lambda x: m.loggamma(x) / (x - 1) / (x - 2),
        0.9999, 3.0001, 56, 2),
    Fit("stirling", "x times what Stirling's formula leaves of lgamma(x), of 1 / x^2",
        lambda z: stirling(1 / m.sqrt(z)), 0, 0.11112, 58, weight=m.sqrt),
    *bessel_fits(0),
    *bessel_fits(1),
]
# fmt: on

# X_SHORT has so few bits that its product with an exponent is exact, and X_REST is the rest of X.
# X_LOW is what rounding lost from X.
LOG10_2 = m.log10(2)
FLOAT_CONSTANTS = {
    "LN2": m.ln2,
    "LN2_SHORT": rounded(m.ln2, 15),
    "LN2_REST": m.ln2 - rounded(m.ln2, 15),
    "LN10": m.ln10,
    "LN10_LOW": m.ln10 - rounded(m.ln10, 24),
    "LOG2_E": 1 / m.ln2,
    "LOG2_E_LOW": 1 / m.ln2 - rounded(1 / m.ln2, 24),
    "LOG2_10": 1 / LOG10_2,
    "LOG2_10_LOW": 1 / LOG10_2 - rounded(1 / LOG10_2, 24),
    "LOG10_E": 1 / m.ln10,
    "LOG10_E_LOW": 1 / m.ln10 - rounded(1 / m.ln10, 24),
    "LOG10_2": LOG10_2,
    "LOG10_2_SHORT": rounded(LOG10_2, 15),
    "LOG10_2_REST": LOG10_2 - rounded(LOG10_2, 15),
    "PI": m.pi,
    "PI_LOW": m.pi - rounded(m.pi, 24),
    "PI_LEAST": m.pi - rounded(m.pi, 24) - rounded(m.pi - rounded(m.pi, 24), 24),
    "ROOT_2": m.sqrt(2),
    "1_OVER_ROOT_PI": 1 / m.sqrt(m.pi),
}
DOUBLE_CONSTANTS = {
    "LN2": m.ln2,
    "LN2_SHORT": rounded(m.ln2, 40),
    "LN2_REST": m.ln2 - rounded(m.ln2, 40),
    "LN10_REST": m.ln10 - 2.25,
    "LOG2_E": 1 / m.ln2,
    "LOG10_E": 1 / m.ln10,
    "PI": m.pi,
    "PI_LOW": m.pi - rounded(m.pi, 53),
    "ROOT_2": m.sqrt(2),
    "MINUS_THIRD": Real(-1) / 3,
    "STIRLING_CONSTANT": (m.log(2 * m.pi) - 1) / 2,
    "LGAMMA_OVERFLOW": m.findroot(lambda x: m.loggamma(x * 1e305) / 2**1024 - 1, 2.5) * 1e305,
}


def float_literal(x: Real) -> str:
    digits, exponent = float(rounded(x, 24)).hex().split("p")
    return f"{digits.rstrip('0').rstrip('.')}p{int(exponent)}f"


def bits(x: Real) -> str:
    return f"0x{struct.pack('>d', float(rounded(x, 53))).hex()}ul"


def two_doubles(x: Real) -> list[str]:
    return [bits(x), bits(x - rounded(x, 53))]


def two_over_pi(whole_bits: int, width: int, count: int) -> list[int]:
    """The words of 2 / pi in fixed point, with `whole_bits` zeros before the point."""
    with m.workprec(width * count + 64):
        digits = int(m.ldexp(2 / m.pi, width * count - whole_bits))
    return [digits >> (width * i) & (2**width - 1) for i in reversed(range(count))]


def comment(fit: Fit) -> str:
    centre = f", less {fit.centre:g}" if fit.centre else ""
    return f"// {fit.meaning} in [{fit.low:.3g}, {fit.high:.3g}]{centre}."


def table(name: str, entries: list[str]) -> str:
    return f"constant ulong cocl_{name}[] = {{{', '.join(entries)}}};"


def float_snippets() -> Iterator[str]:
    for name, value in FLOAT_CONSTANTS.items():
        yield f"#define COCL_{name}_F32 ({float_literal(value)})"
    words = enumerate(two_over_pi(26, 32, 7))
    yield "\n".join(f"#define COCL_2_OVER_PI_WORD_{i} 0x{word:08x}u" for i, word in words)
    for fit in FLOAT_FITS:
        lowest, *middle, highest = map(float_literal, coefficients(fit, 24, 24))
        lines = [comment(fit), f"COCL_MATH float cocl_{fit.name}_polynomial_f32(float x) {{"]
        lines.append(f"float sum = {highest};")
        lines += [f"sum = cocl_mad_f32(sum, x, {c});" for c in reversed(middle)]
        yield "\n".join([*lines, f"return cocl_mad_f32(sum, x, {lowest});", "}"])


def double_snippets() -> Iterator[str]:
    for name, value in DOUBLE_CONSTANTS.items():
        yield f"#define COCL_{name} cocl_wide_constant({', '.join(two_doubles(value))})"
    yield table("2_over_pi_words", [f"0x{word:016x}ul" for word in two_over_pi(55, 64, 20)])
    for name, zeros in ZEROS.items():
        yield table(f"{name}_zeros", [part for zero in zeros for part in two_doubles(zero)])
    for fit in DOUBLE_FITS:
        lowest, *others = coefficients(fit, 106, 53)
        entries = [*reversed(two_doubles(lowest)), *map(bits, others)]
        yield f"{comment(fit)}\n{table(f'{fit.name}_table', entries)}"


def write(kind: str, snippets: Iterator[str]) -> None:
    path = Path(__file__).with_name(f"{kind}_coefficients.cl")
    heading = f"// Constants and polynomials for {kind}s. Written by {Path(__file__).name}."
    path.write_text("\n\n".join([heading, *snippets]) + "\n")
    subprocess.run(["clang-format", "-i", path], check=True)


if __name__ == "__main__":
    write("float", float_snippets())
    write("double", double_snippets())
