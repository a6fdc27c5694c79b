// Each launch sees its own arguments, whichever of them changed since the last one and wherever its
// pointers lead: to one allocation, to distant ones, to pinned memory, or nowhere.
// also: shortcuts
// environment: COCL_NO_HOST_SHARING=1
#include "check.h"

__device__ int bias = 1000;

__global__ void combine(char small, int *out, double half, const int *in, short times,
                        const int *optional, long long large) {
    *out = bias + small + (int)(2 * half) + times * *in + (int)(large >> 40) +
           (optional ? *optional : 0);
}

static void expect(int *out, const int *in, int in_value, const int *optional, int optional_value) {
    for (int changed = 0; changed < 5; changed++) {
        int a = 1 + (changed > 0), b = 3 + (changed > 1), c = -5 - (changed > 2);
        int d = 7 + (changed > 3), got = 0;
        combine<<<1, 1>>>((char)a, out, b / 2.0, in, (short)c, optional, (long long)d << 40);
        OK(cudaMemcpy(&got, out, sizeof got, cudaMemcpyDefault));
        CHECK_EQ(got, 1000 + a + b + c * in_value + d + optional_value);
    }
}

static int *holding(int value, size_t bytes) {
    int *memory;
    OK(cudaMalloc(&memory, bytes));
    OK(cudaMemcpy(memory, &value, sizeof value, cudaMemcpyHostToDevice));
    return memory;
}

int main() {
    int *out = holding(0, 64), *two = holding(2, 64), *three = holding(3, 64), *pinned;
    expect(out, two, 2, three, 3);
    expect(out + 1, three, 3, two, 2);
    expect(out, two, 2, nullptr, 0);
    expect(out, two, 2, two, 2);

    int *far = holding(4, 64 << 20);
    expect(out, far, 4, two, 2);
    expect(far + 1, two, 2, three, 3);
    OK(cudaMallocHost(&pinned, sizeof *pinned));
    *pinned = 5;
    expect(out, pinned, 5, nullptr, 0);
    expect(out, two, 2, three, 3);
    return pass();
}
