// Records that are copied whole keep every field, although the copies move them as vectors of
// another type. NVIDIA's OpenCL compiler has dropped such copies.
#include "check.h"

constexpr int THREADS = 32, TURNS = 3;

template <class T, int count>
struct alignas(count * sizeof(T) < 16 ? count * sizeof(T) : 16) Record {
    T fields[count];
};

template <class R> __host__ __device__ void rotate(R *first, R *second, bool from_own) {
    R own = *first;
    for (int turn = 0; turn < TURNS; turn++) {
        R *from = from_own ? &own : first, spare = *from;
        *from = *second;
        *second = spare;
        own.fields[0] += second->fields[0];
    }
    *first = own;
}

template <class R> __global__ void rotate_all(R *records) {
    rotate(records + threadIdx.x, records + THREADS + threadIdx.x, threadIdx.x % 3);
}

template <class T, int count> static void check() {
    Record<T, count> want[2 * THREADS], got[2 * THREADS], *records;
    for (int i = 0; i < 2 * THREADS * count; i++) want[i / count].fields[i % count] = T(i % 29);
    OK(cudaMalloc(&records, sizeof want));
    OK(cudaMemcpy(records, want, sizeof want, cudaMemcpyHostToDevice));
    rotate_all<<<1, THREADS>>>(records);
    OK(cudaMemcpy(got, records, sizeof got, cudaMemcpyDeviceToHost));
    for (int t = 0; t < THREADS; t++) rotate(want + t, want + THREADS + t, t % 3);
    CHECK(memcmp(got, want, sizeof got) == 0);
    OK(cudaFree(records));
}

int main() {
    check<unsigned char, 4>();
    check<unsigned short, 4>();
    check<float, 4>();
    check<long long, 4>();
    check<double, 8>();
    return pass();
}
