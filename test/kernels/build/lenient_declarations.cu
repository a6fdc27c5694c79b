// flags: -w
// Declarations that nvcc accepts and stock Clang refuses: execution spaces that differ between
// declarations, dynamic shared memory with a size, and sizes that come from a `const float`.
#include "check.h"

__global__ void run(int *out);

__host__ __device__ int declared_for_both(int x);
int declared_for_both(int x) { return x + 1; }

int defined_for_both(int x);
__host__ __device__ int defined_for_both(int x) { return x + 2; }

__device__ int declared_for_device(int x);
int declared_for_device(int x) { return x + 3; }

#ifdef __CUDA_ARCH__
__device__
#endif
    int
    marked_in_device_pass(int x) {
    return x + 4;
}

namespace shapes {
template <typename T> struct Box {
    T content;
    __host__ __device__ Box(T value);
    __host__ __device__ ~Box();
    __host__ __device__ const T &operator()() const;
    __device__ T *address();
    T doubled() const;
    // Nothing calls these, so the members need not exist.
    void clear() { this->absent(); }
    void take(Box &other) { content = other.missing; }
};
template <typename T> Box<T>::Box(T value) : content(value) {}
template <typename T> Box<T>::~Box() {}
template <typename T> const T &Box<T>::operator()() const { return content; }
template <typename T> T *Box<T>::address() { return &content; }
template <typename T> __host__ __device__ T Box<T>::doubled() const { return 2 * content; }
} // namespace shapes

struct Pair {
    int first, second;
    __device__ int sum() const;
    int product() const;
};
int Pair::sum() const { return first + second; }
__device__ int Pair::product() const { return first * second; }

const float growth = 1.5f, slack = 2.5f;
const double load = 0.25;
const int grown = 4 * growth, padded = 2 * slack;
template <int N> struct Row { char cells[N]; };

__global__ void run(int *out) {
    __shared__ char direct[int(8 * growth)][2], indirect[grown];
    out[4] = 100 * sizeof direct + sizeof indirect;
    out[5] = 10 * sizeof(Row<padded>) + sizeof(Row<int(1 / load)>);
    extern __shared__ int sized[4];
    extern __shared__ int first;
    sized[0] = 40;
    first += 2;
    shapes::Box<int> box(5);
    *box.address() += 1;
    out[0] = declared_for_both(10) + defined_for_both(100) + declared_for_device(1000);
    out[1] = marked_in_device_pass(sized[0]);
    out[2] = box() + box.doubled();
    out[3] = Pair{3, 4}.sum() * 100 + Pair{3, 4}.product();
}

int main() {
    int *out, host[6];
    OK(cudaMalloc(&out, sizeof host));
    run<<<1, 1, 4 * sizeof(int)>>>(out);
    OK(cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost));
    CHECK_EQ(host[0], 1116);
    CHECK_EQ(host[1], 46);
    CHECK_EQ(host[2], 18);
    CHECK_EQ(host[3], 712);
    CHECK_EQ(host[4], 2406);
    CHECK_EQ(host[5], 54);
    CHECK_EQ(declared_for_both(1) + defined_for_both(1), 5);
    CHECK_EQ(shapes::Box<int>(7)() + shapes::Box<int>(1).doubled(), 9);
    return pass();
}
