// flags: -w
// Pragmas that come from macros, and the liberties that nvcc allows in device code.
#include "results.cuh"

// clang-format off
#ifdef __CUDA_ARCH__
#define UNROLL #pragma unroll
#define UNROLL_TWICE # pragma unroll 2 // a comment
#else
#define UNROLL
#define UNROLL_TWICE
#endif
#define OPERATOR _Pragma("unroll")
#define RUN(...) __VA_ARGS__

__device__ void pragmas(int *out) {
    UNROLL
    for (int i = 0; i < 5; i++) out[0] += i;
    UNROLL_TWICE
    for (int i = 0; i < 5; i++) out[0] += i;
    RUN({
#pragma unroll 2
        for (int i = 0; i < 4; i++) out[1] += i;
    })
    if (out[0] < 0) OPERATOR out[1] = -1;
    OPERATOR OPERATOR for (int i = 0; i < 2; i++) out[1] += 10;
#pragma unroll
}
// clang-format on

struct Pair {
    int first, second;
};
__device__ int sum(Pair *pair) { return pair->first + pair->second; }

__global__ void use(int *out, void *bytes, int choice) {
    pragmas(out);
    *(int *)(bytes + 2 * sizeof(int)) = (unsigned)(out + 3) - (unsigned)out;
    void *moved = bytes;
    moved += 1 << 4;
    *static_cast<int *>(moved - 4) = moved - bytes;
    *(int *)(16 + bytes) = out > 0;
    switch (choice) {
    case 0:
        int kept = 3;
        out[5] = kept;
        break;
    case 1: kept = 4; out[5] = kept;
    }
    out[6] = sum(&Pair{1, 2});
}

int main() {
    int *out = zeroed_results();
    use<<<1, 1>>>(out, out, 0);
    EXPECT(out, 20, 26, 12, 16, 1, 3, 3);
    return pass();
}
