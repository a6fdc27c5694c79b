// flags: -w
// A __shared__ variable's constructor is never run, whatever it does and whichever side it is for.
#include "results.cuh"

struct Best {
    int value;
    __host__ __device__ Best() : value(-1) {}
};
struct ByPass {
    int value;
    __host__ __device__ ByPass() {
#ifndef __CUDA_ARCH__
        value = 10;
#endif
    }
};
struct ForHost {
    ForHost() {}
    ~ForHost() {}
    int value;
};
template <int N> struct Asserting {
    int value;
    __device__ Asserting() { static_assert(N % 2 == 0, "even"); }
};
struct Block {
    int cell[4];
};

#define SHARED __shared__
#define DECLARE(type, name) __shared__ type name

extern __shared__ Block block;

template <typename T> __device__ int swapped(T *two) {
    two[threadIdx.x].value = 10 + threadIdx.x;
    __syncthreads();
    return two[1 - threadIdx.x].value;
}

// Had the second call run the constructor, it would find -1.
__device__ int remembered(bool is_first) {
    DECLARE(Best, best);
    if (is_first) best.value = 77;
    return best.value;
}

__global__ void use(int *out) {
    SHARED Best best[2], lone, *pointer;
    __shared__ ByPass by_pass[2];
    __shared__ ForHost for_host[2], slot;
    __device__ __shared__ Asserting<8> asserting[2];
    __shared__ struct { Best inner; } unnamed;
    extern __shared__ int first, again;
    int sum = swapped(best) + swapped(by_pass) + swapped(for_host) + swapped(asserting);
    if (threadIdx.x) lone.value = 5, slot.value = 6, pointer = &lone, remembered(true);
    if (threadIdx.x) unnamed.inner.value = 100;
    block.cell[threadIdx.x] = 3 + threadIdx.x;
    __syncthreads();
    if (threadIdx.x) return;
    out[0] = sum;
    out[1] = pointer->value + slot.value + unnamed.inner.value;
    out[2] = remembered(false);
    out[3] = block.cell[1] + 10 * first + 100 * again;
}

int main() {
    int *out = zeroed_results();
    use<<<1, 2, sizeof(Block)>>>(out);
    EXPECT(out, 44, 111, 77, 334);
    return pass();
}
