// The least short is its own negation, however that is written and then read. NVIDIA's assembler
// has made it +32768.
#include "check.h"

constexpr int WAYS = 7, COUNT = 6;
struct Results {
    long long of[WAYS];
};

// Each way has its own copy of the number, so that none is compiled in terms of another.
__host__ __device__ Results negate(const short *x, short zero, int turns) {
    Results results;
    results.of[0] = short(-x[0]);
    results.of[1] = short(x[1] < 0 ? -x[1] : x[1]);
    results.of[2] = short(-x[2]) < x[3];
    results.of[3] = short(-x[4]) >> 3;
    results.of[4] = (long long)float(short(~x[5] + 1));
    results.of[5] = short(zero - x[6]);
    results.of[6] = 0;
    short left = 0;
    for (int turn = 0; turn < turns; turn++) {
        left -= x[7];
        results.of[6] = 3 * results.of[6] + left;
    }
    return results;
}

struct Copies {
    short of[8];
};

__global__ void negate_all(const Copies *in, Results *out, short zero, int turns) {
    out[threadIdx.x] = negate(in[threadIdx.x].of, zero, turns);
}

int main() {
    const short numbers[COUNT] = {-32768, -32767, -1, 0, 1, 32767};
    Copies copies[COUNT], *in;
    Results got[COUNT], *out;
    for (int i = 0; i < COUNT; i++)
        for (short &copy : copies[i].of) copy = numbers[i];
    OK(cudaMalloc(&in, sizeof copies));
    OK(cudaMalloc(&out, sizeof got));
    OK(cudaMemcpy(in, copies, sizeof copies, cudaMemcpyHostToDevice));
    negate_all<<<1, COUNT>>>(in, out, 0, 3);
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    for (int i = 0; i < COUNT; i++) {
        Results want = negate(copies[i].of, 0, 3);
        for (int way = 0; way < WAYS; way++) CHECK(got[i].of[way] == want.of[way]);
    }
    return pass();
}
