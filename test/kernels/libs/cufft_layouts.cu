// flags: -lcufft -O1
// cuFFT against the plain DFT in up to three dimensions, with strides, embeddings and sizes of one;
// and the plans and calls that it refuses. With a number as its argument it tries that many random
// shapes as well.
#include "check.h"
#include <algorithm>
#include <complex>
#include <cufftXt.h>
#include <vector>

typedef std::complex<double> Value;
static unsigned seed = 23;

struct Case {
    std::vector<int> sizes;
    int batch;
    bool real, advanced, in_place;
};

static void transform(std::vector<Value> &x, const std::vector<int> &sizes) {
    size_t stride = 1;
    for (auto size = sizes.rbegin(); size != sizes.rend(); stride *= *size++) {
        size_t n = *size;
        std::vector<Value> roots(n), result(x.size());
        for (size_t k = 0; k < n; k++) roots[k] = std::polar(1.0, -2 * M_PI * k / n);
        for (size_t i = 0; i < x.size(); i++) {
            size_t k = i / stride % n;
            for (size_t j = 0; j < n; j++) result[i] += x[i + (j - k) * stride] * roots[j * k % n];
        }
        x = result;
    }
}

// One side of a transform, whose rows hold `width` elements and have room for `room`.
struct Layout {
    std::vector<int> sizes, embedding;
    int width, stride, distance;
    Layout(const Case &c, int width, int room)
        : sizes(c.sizes), embedding(c.sizes), width(width), stride(c.advanced ? 2 : 1) {
        embedding.back() = room;
        distance = stride;
        for (int &size : embedding) distance *= size += c.advanced;
    }
    int *given() { return stride > 1 ? embedding.data() : nullptr; }
    // Where element i of the whole signal is stored, or -1.
    long place(size_t i) const {
        if ((int)(i % sizes.back()) >= width) return -1;
        long at = 0, step = stride;
        for (int axis = sizes.size() - 1; axis >= 0; i /= sizes[axis], step *= embedding[axis--])
            at += i % sizes[axis] * step;
        return at + i * distance;
    }
};

template <class Real> void check(Case c) {
    bool wide = sizeof(Real) == 8;
    int n = c.sizes.back(), bins = c.real ? n / 2 + 1 : n, parts = c.real ? 1 : 2;
    Layout time(c, n, c.real && c.in_place ? 2 * bins : n), frequency(c, bins, bins);
    double points = 1;
    for (int size : c.sizes) points *= size;
    size_t time_count = (size_t)c.batch * time.distance * parts,
           frequency_count = (size_t)c.batch * frequency.distance * 2;
    Real *x, *spectrum;
    OK(cudaMallocManaged(&x, time_count * sizeof(Real)));
    spectrum = x;
    if (!c.in_place) OK(cudaMallocManaged(&spectrum, frequency_count * sizeof(Real)));
    std::fill(spectrum, spectrum + frequency_count, 7);
    std::vector<Value> signal((size_t)points * c.batch);
    for (size_t i = 0; i < signal.size(); i++) {
        signal[i] = {next_unit(&seed) - 0.5, c.real ? 0 : next_unit(&seed) - 0.5};
        for (int part = 0; part < parts; part++)
            x[time.place(i) * parts + part] = part ? signal[i].imag() : signal[i].real();
    }
    std::vector<Value> want = signal;
    transform(want, c.sizes);

    auto run = [&](Layout &from, Real *input, Layout &to, Real *output, cufftType type,
                   int direction) {
        cufftHandle plan;
        OK(cufftPlanMany(&plan, c.sizes.size(), c.sizes.data(), from.given(), from.stride,
                         from.distance, to.given(), to.stride, to.distance, type, c.batch));
        OK(cufftXtExec(plan, input, output, direction));
        OK(cudaDeviceSynchronize());
        OK(cufftDestroy(plan));
    };
    cufftType complex = wide ? CUFFT_Z2Z : CUFFT_C2C;
    double tolerance = wide ? 1e-13 : 1e-5;
    run(time, x, frequency, spectrum,
        !c.real ? complex
        : wide  ? CUFFT_D2Z
                : CUFFT_R2C,
        CUFFT_FORWARD);
    size_t stored = 0;
    for (size_t i = 0; i < want.size(); i++) {
        long at = frequency.place(i);
        if (at < 0) continue;
        stored += 2;
        CHECK_NEAR(abs(Value(spectrum[2 * at], spectrum[2 * at + 1]) - want[i]), 0,
                   tolerance * sqrt(points));
    }
    CHECK_EQ(std::count(spectrum, spectrum + frequency_count, 7), frequency_count - stored);
    run(frequency, spectrum, time, x,
        !c.real ? complex
        : wide  ? CUFFT_Z2D
                : CUFFT_C2R,
        CUFFT_INVERSE);
    for (size_t i = 0; i < signal.size(); i++) {
        Real *got = x + time.place(i) * parts;
        CHECK_NEAR(abs(Value(got[0], c.real ? 0 : got[1]) / points - signal[i]), 0, tolerance);
    }
    OK(cudaFree(x));
    if (!c.in_place) OK(cudaFree(spectrum));
}

static void check_refusals() {
    cufftHandle plan;
    int sizes[4] = {2, 2, 2, 2};
    CHECK_EQ(cufftPlan1d(&plan, 0, CUFFT_C2C, 1), CUFFT_INVALID_SIZE);
    CHECK_EQ(cufftPlan2d(&plan, 4, -4, CUFFT_R2C), CUFFT_INVALID_SIZE);
    CHECK_EQ(cufftPlan1d(&plan, 4, (cufftType)0x2b, 1), CUFFT_INVALID_TYPE);
    CHECK(cufftPlanMany(&plan, 4, sizes, nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2C, 1) !=
          CUFFT_SUCCESS);
    CHECK(cufftPlan3d(&plan, 1 << 14, 1 << 14, 1 << 14, CUFFT_Z2Z) != CUFFT_SUCCESS);
    cufftComplex *data;
    OK(cudaMalloc(&data, sizeof *data));
    OK(cufftPlan1d(&plan, 1, CUFFT_C2C, 1));
    CHECK_EQ(cufftExecC2C(plan, nullptr, data, CUFFT_FORWARD), CUFFT_INVALID_VALUE);
    CHECK(cufftExecC2R(plan, data, &data->x) != CUFFT_SUCCESS);
    auto work_bytes = [&](cudaDataType type, cufftResult want) {
        long long size = 8;
        size_t bytes = -1;
        CHECK_EQ(cufftXtGetSizeMany(plan, 1, &size, nullptr, 1, 8, type, nullptr, 1, 8, type, 1,
                                    &bytes, type),
                 want);
        return bytes;
    };
    CHECK(work_bytes(CUDA_C_32F, CUFFT_SUCCESS) != work_bytes(CUDA_C_8I, CUFFT_NOT_SUPPORTED));
    CHECK_EQ(cufftXtSetWorkAreaPolicy(plan, (cufftXtWorkAreaPolicy)3, nullptr),
             CUFFT_INVALID_VALUE);
#ifdef __COCL__
    CHECK_EQ(cufftXtClearCallback(plan, CUFFT_CB_LD_REAL), CUFFT_NOT_SUPPORTED);
#endif
    OK(cufftDestroy(plan));
    CHECK_EQ(cufftExecC2C(plan, data, data, CUFFT_FORWARD), CUFFT_INVALID_PLAN);
    CHECK_EQ(cufftDestroy(plan), CUFFT_INVALID_PLAN);
}

static void check_random_shapes(int count) {
    for (int i = 0; i < count; i++) {
        unsigned bits = next_random(&seed), rank = 1 + i % 3;
        Case c = {{}, 1 + (int)(bits >> 8) % 3, bool(bits & 2), bool(bits & 4), (bits & 12) == 8};
        for (unsigned axis = 0; axis < rank; axis++) {
            c.sizes.push_back(1 + next_random(&seed) % (rank == 1 ? 12000 : rank == 2 ? 200 : 36));
            printf("%d ", c.sizes.back());
        }
        printf("(%x)\n", bits);
        fflush(stdout);
        bits & 16 ? check<double>(c) : check<float>(c);
    }
}

int main(int argc, char **argv) {
    check_refusals();
    check<float>({{4, 3, 8}, 2, true, false, true});
    check<float>({{1, 6, 1}, 1, false, true, false});
    check<float>({{2}, 3, true, false, false});
    check<double>({{4, 5}, 2, true, true, false});
    check<double>({{34}, 1, true, false, false});
    if (argc > 1) check_random_shapes(atoi(argv[1]));
    return pass();
}
