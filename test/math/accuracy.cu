// Measures each maths function against MPFR, and fails if one exceeds CUDA's bound.
//
//     accuracy SAMPLES [PATTERN]
//
// prints the worst error of each function whose name matches the regular expression. As in CUDA's
// documentation, an error is the distance in ulps from the correctly rounded result. NaNs, and
// infinities and zeros that are not the result of rounding, must be exact.
#include "../kernels/check.h"
#include "real.h"

#define TRUTH(T, value, slack)                                                                     \
    static Real exact(const Real &x, const Real &y, const Real &z, const Real &w) {                \
        return value;                                                                              \
    }                                                                                              \
    static double allowance(double x, double want) { return slack; }
#include "functions.h"
#include "samples.h"

#include <cstdio>
#include <cstdlib>
#include <regex.h>
#include <utility>

// Building a kernel costs more than running it, so rows share kernels. Those of one kernel have
// arguments of one size, so that floats can be tested without building software doubles.
constexpr int rows_in_a_kernel = 32;

template <int index, int size> __device__ void run_row(int wanted, const void *in, uint64_t *out) {
    if constexpr (index < row_count) {
        using T = typename Row<index>::Argument;
        if constexpr (sizeof(T) == size) {
            if (index != wanted) return;
            const Sample<T> sample = ((const Sample<T> *)in)[blockIdx.x * blockDim.x + threadIdx.x];
            *out = to_bits(Row<index>::run(sample.x, sample.y, sample.z, sample.w));
        }
    }
}

template <int first, int size, int... offsets> __device__ void
run_rows(int wanted, const void *in, uint64_t *out, std::integer_sequence<int, offsets...>) {
    (run_row<first + offsets, size>(wanted, in, out), ...);
}

template <int first, int size> __global__ void evaluate(int wanted, const void *in, uint64_t *out) {
    run_rows<first, size>(wanted, in, out + blockIdx.x * blockDim.x + threadIdx.x,
                          std::make_integer_sequence<int, rows_in_a_kernel>());
}

namespace {

constexpr int block = 64;

struct Run {
    int samples;
    regex_t pattern;
    void *in;
    uint64_t *out;
    int measured, failed;
};

// What the true value rounds to. A conversion to an integer saturates, and has a rule for NaN.
template <class Result, class Argument> Result round_to(const Real &exact) {
    using Limits = std::numeric_limits<Result>;
    if constexpr (std::is_same_v<Result, float>) {
        return mpfr_get_flt(exact.value, mpfr_get_default_rounding_mode());
    } else if constexpr (std::is_same_v<Result, double>) {
        return mpfr_get_d(exact.value, mpfr_get_default_rounding_mode());
    } else {
        if (mpfr_nan_p(exact.value))
            return sizeof(Result) + sizeof(Argument) == 8
                       ? 0
                       : Result(1ULL << (8 * sizeof(Result) - 1));
        if (exact < Limits::min()) return Limits::min();
        return exact < std::ldexp(1, Limits::digits) ? Result(exact.approximate()) : Limits::max();
    }
}

template <class T> double ulps_between(T got, T want, const Real &exact) {
    if constexpr (std::is_integral_v<T>) {
        return got == want ? 0 : INFINITY;
    } else {
        if (std::isnan(got) || std::isnan(want))
            return std::isnan(got) == std::isnan(want) ? 0 : INFINITY;
        if (std::signbit(got) != std::signbit(want)) return INFINITY;
        uint64_t a = to_bits(got), b = to_bits(want);
        return a == b ? 0 : !mpfr_regular_p(exact.value) ? INFINITY : double(a > b ? a - b : b - a);
    }
}

// What the host needs of a row.
template <class T> struct Function {
    const char *name;
    int index, bound;
    double low, high;
    Rounding rounding;
    void (*kernel)(int, const void *, uint64_t *);
    Real (*exact)(const Real &, const Real &, const Real &, const Real &);
    double (*allowance)(double, double);
};

template <class Result, class T> __noinline__ void measure(Run &run, const Function<T> &function) {
    if (regexec(&run.pattern, function.name, 0, nullptr, 0) != 0) return;
    std::vector<Sample<T>> samples = make_samples<T>(run.samples, function.low, function.high);
    std::vector<uint64_t> results(samples.size());
    OK(cudaMemcpy(run.in, samples.data(), samples.size() * sizeof samples[0],
                  cudaMemcpyHostToDevice));
    function.kernel<<<run.samples / block, block>>>(function.index, run.in, run.out);
    OK(cudaGetLastError());
    OK(cudaMemcpy(results.data(), run.out, results.size() * sizeof results[0],
                  cudaMemcpyDeviceToHost));

    // An exact function's value needs every bit of a * b + c, so that it is rounded only once.
    const mpfr_rnd_t modes[] = {MPFR_RNDN, MPFR_RNDZ, MPFR_RNDU, MPFR_RNDD};
    mpfr_set_default_prec(function.bound == 0 ? 4400 : 128);
    mpfr_set_default_rounding_mode(modes[int(function.rounding)]);
    double worst = 0;
    char example[200] = "";
    for (size_t i = 0; i < samples.size(); i++) {
        auto [x, y, z, w] = samples[i];
        Real exact = function.exact(x, y, z, w);
        Result got = from_bits<Result>(results[i]), want = round_to<Result, T>(exact);
        double error = ulps_between(got, want, exact), allowed = function.allowance(x, want);
        if (error <= worst) continue;
        if (allowed > 0 && std::fabs(double(got) - double(want)) <= allowed) continue;
        worst = error;
        std::snprintf(example, sizeof example, "FAIL at %a, %a, %a: got %a, want %a", double(x),
                      double(y), double(z), double(got), double(want));
    }
    run.measured++;
    run.failed += worst > function.bound;
    std::printf("%-20s %g of %d %s\n", function.name, worst, function.bound,
                worst > function.bound ? example : "");
    std::fflush(stdout);
}

template <int index, class R = Row<index>, class T = typename R::Argument>
void measure_row(Run &run) {
    measure<decltype(R::run(0, 0, 0, 0)), T>(
        run, {R::name, index, R::bound, R::low, R::high, R::rounding,
              evaluate<index - index % rows_in_a_kernel, sizeof(T)>, R::exact, R::allowance});
}

template <int... indices> void measure_all(Run &run, std::integer_sequence<int, indices...>) {
    for (auto measure_one : {measure_row<indices>...}) measure_one(run);
}

} // namespace

int main(int argc, char **argv) {
    Run run = {};
    run.samples = argc > 1 ? int(std::strtol(argv[1], nullptr, 10)) / block * block : 0;
    if (run.samples <= 0 || regcomp(&run.pattern, argc > 2 ? argv[2] : "", REG_EXTENDED) != 0) {
        std::printf("usage: accuracy SAMPLES [PATTERN], with at least %d samples\n", block);
        return 2;
    }
    OK(cudaMalloc(&run.in, run.samples * sizeof(Sample<double>)));
    OK(cudaMalloc(&run.out, run.samples * sizeof *run.out));
    measure_all(run, std::make_integer_sequence<int, row_count>());
    bool passed = run.measured > 0 && run.failed == 0;
    std::printf("%d of %d functions exceed their bounds\n%s\n", run.failed, run.measured,
                passed ? "PASS" : "FAIL");
    return passed ? 0 : 1;
}
