// Structs passed by value keep the host's layout, padding and the pointers inside them.
// Each thread has its own copy, and an empty struct still takes its place in the argument list.
// also: specialised shortcuts
#include "check.h"

struct Padded {
    char tag;
    double weight;
    short steps[3];
    bool flags[2];
};
struct alignas(16) Aligned {
    int value;
};
struct Nested {
    bool enabled;
    Padded parts[2];
    Aligned aligned;
    unsigned low : 3;
    signed int high : 7;
};
struct Sources {
    char count;
    const int *inputs[4];
    struct {
        const int *bias, *unused;
        int *output;
    } io;
};
struct Triple {
    __device__ int operator()(int x) const { return 3 * x; }
};

__global__ void flatten(char before, Nested nested, bool after, double *out) {
    *out++ = before;
    *out++ = nested.enabled;
    for (const Padded &part : nested.parts) {
        *out++ = part.tag;
        *out++ = part.weight;
        for (short step : part.steps) *out++ = step;
        for (bool flag : part.flags) *out++ = flag;
    }
    *out++ = nested.aligned.value;
    *out++ = nested.low;
    *out++ = nested.high;
    *out++ = after;
}

template <class Op> __global__ void combine(Op op, Sources sources, short shift) {
    int t = threadIdx.x;
    sources.io.output += t; // Changes this thread's copy only.
    sources.inputs[t % sources.count] = sources.io.bias;
    __syncthreads();
    int sum = sources.io.unused ? -1000 : shift;
    for (int i = 0; i < sources.count; i++) sum += sources.inputs[i][t];
    *sources.io.output = op(sum);
}

int main() {
    Nested nested = {
        true,
        {{'a', 1.5, {-1, 2, -3}, {false, true}}, {'z', -1e100, {300, -400, 500}, {true, false}}},
        {-123456},
        5,
        -33};
    const double want[20] = {'q',    1,   'a',  1.5, -1, 2, -3,      0, 1,   'z',
                             -1e100, 300, -400, 500, 1,  0, -123456, 5, -33, 1};
    double flat[20], *d_flat;
    OK(cudaMalloc(&d_flat, sizeof flat));
    flatten<<<1, 1>>>('q', nested, true, d_flat);
    OK(cudaGetLastError());
    OK(cudaMemcpy(flat, d_flat, sizeof flat, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 20; i++) CHECK_NEAR(flat[i], want[i], 0);

    const int n = 64;
    int host[6][n + 5], *device[6], got[n];
    unsigned state = 2;
    for (int k = 0; k < 6; k++) {
        for (int &value : host[k]) value = next_random(&state) % 1000;
        OK(cudaMalloc(&device[k], sizeof host[k]));
        OK(cudaMemcpy(device[k], host[k], sizeof host[k], cudaMemcpyHostToDevice));
    }
    Sources sources = {4,
                       {device[0], device[1] + 1, device[2] + 2, device[3] + 3},
                       {device[4], nullptr, device[5] + 5}};
    combine<<<1, n>>>(Triple(), sources, -7);
    OK(cudaGetLastError());
    OK(cudaMemcpy(got, device[5] + 5, sizeof got, cudaMemcpyDeviceToHost));
    for (int t = 0; t < n; t++) {
        int sum = -7;
        for (int k = 0; k < 4; k++) sum += k == t % 4 ? host[4][t] : host[k][t + k];
        CHECK_EQ(got[t], 3 * sum);
    }
    return pass();
}
