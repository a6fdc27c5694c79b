// flags: -w
// What nvcc doesn't check in a template until it is instantiated.
#include "results.cuh"

struct Queue;
template <int STEP> __device__ int advance(Queue *queue) { return queue->head += STEP; }
struct Line {
    Queue *queues[2];
};
__device__ int pick(long) { return 1; }
template <int I> __device__ int front(Line line) {
    return line.queues[1]->head + pick(line.queues != 0);
}
template <typename T> __device__ int choose(T x) { return pick(x); }
struct Queue {
    int head;
};
// No template above sees this, in spite of the errors that Clang finds in them.
__device__ int pick(int) { return 2; }

template <typename T> struct Probe {
    __device__ T next_slot(T slot) const { return (slot + 1) % 8; }
    static __device__ T twice(T slot) { return 2 * slot; }
};
template <typename T> struct Table : Probe<T> {
    __device__ T skip(T slot) const { return next_slot(next_slot(slot)); }
    static __device__ T spread(T slot) { return twice(slot); }
};

template <typename T> struct Scaler {
    __device__ T shift();
    __device__ T shift(T x, int, int by);
};
template <typename T>
__device__ T Scaler<T>::shift(T x, int by = Probe<int>::twice(3), int more = 1) {
    return x + by + more;
}
template <typename T> __device__ T times(T x, int by);
template <typename T> __device__ T times(T x, int by = 4) { return x * by; }

template <typename T> struct Runner { template <int SCALE> __device__ T run(T x); };
template <typename T> template <int SCALE> __device__ T Runner<T>::run<SCALE>(T x) {
    return SCALE * x;
}

namespace outer {
namespace inner {
template <typename T> __device__ void put(T *out);
}
} // namespace outer
template <typename T> __device__ void outer::inner::put(T *out, int x) { *out = x; }

#ifdef __CUDA_ARCH__
template <int BITS> struct Number {
    static const int words = (BITS + 31) / 32;
    static __device__ int bytes(int words = words) { return 4 * words; }
};
#endif

template <typename T, int N> __global__ void use(T *out);
template <typename T, int N> __global__ void use<T, N>(T *out) {
    Queue queue{N};
    out[0] = advance<3>(&queue);
    out[1] = Table<int>().skip(7) + Table<int>::spread(10);
    out[2] = Runner<int>().run<3>(5);
    outer::inner::put(out + 4, 3);
    out[5] = front<0>({{nullptr, &queue}}) + 10 * choose(1);
    out[6] = Scaler<int>().shift(10) + 100 * times(2);
#ifdef __CUDA_ARCH__
    out[3] = Number<96>::bytes(Number<96>::words);
#endif
}

template <class T> struct Buffer {
    T *data;
    void fill() { use<T, 4><<<1, 1>>>(data); }
    void never_used() { removed_kernel<<<1, 8>>>(this->data); }
};

int main() {
    Buffer<int> buffer{zeroed_results()};
    buffer.fill();
    EXPECT(buffer.data, 7, 21, 15, 12, 3, 18, 817);
    return pass();
}
