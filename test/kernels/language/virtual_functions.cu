// Objects made by device new keep their dynamic type from kernel to kernel: virtual calls, calls
// through a second base class, and virtual destructors all reach the right override.
#include "check.h"

const int N = 96;
__device__ int destroyed[4];

struct Shape {
    __device__ virtual ~Shape() { atomicAdd(&destroyed[0], 1); }
    __device__ virtual int area() const = 0;
    __device__ virtual int corners() const { return 0; }
};

struct Labelled {
    int base = 500;
    __device__ virtual int label() const { return base; }
};

struct Rectangle : Shape {
    int width, height;
    __device__ Rectangle(int width, int height) : width(width), height(height) {}
    __device__ ~Rectangle() override { atomicAdd(&destroyed[1], 1); }
    __device__ int area() const override { return width * height; }
    __device__ int corners() const override { return 4; }
};

struct Frame : Rectangle, Labelled {
    Shape *hole;
    __device__ Frame(int side) : Rectangle(side + 3, side + 3), hole(new Rectangle(side, 2)) {}
    __device__ ~Frame() override {
        delete hole;
        atomicAdd(&destroyed[2], 1);
    }
    __device__ int area() const override { return Rectangle::area() - hole->area(); }
    __device__ int label() const override { return base + width; }
};

struct Disc : Shape {
    int radius;
    __device__ Disc(int radius) : radius(radius) {}
    __device__ ~Disc() override { atomicAdd(&destroyed[3], 1); }
    __device__ int area() const override { return 3 * radius * radius; }
};

struct Entry {
    Shape *shape;
    Labelled *labelled;
};

__global__ void create(Entry *entries) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i % 3 == 0) {
        entries[i] = {new Rectangle(i, 5), nullptr};
    } else if (i % 3 == 1) {
        Frame *frame = new Frame(i);
        entries[i] = {frame, frame};
    } else {
        entries[i] = {new Disc(i), nullptr};
    }
}

__global__ void measure(const Entry *entries, int4 *out) {
    int i = N - 1 - threadIdx.x;
    Labelled plain;
    const Labelled *labelled = entries[i].labelled ? entries[i].labelled : &plain;
    int (Shape::*member)() const = i & 1 ? &Shape::area : &Shape::corners;
    const Shape *shape = entries[i].shape;
    out[i] = make_int4(shape->area(), shape->corners(), labelled->label(), (shape->*member)());
}

__global__ void destroy(Entry *entries) { delete entries[(threadIdx.x + 7) % N].shape; }

int main() {
    Entry *entries;
    int4 *out, got[N];
    OK(cudaMalloc(&entries, N * sizeof(Entry)));
    OK(cudaMalloc(&out, sizeof got));
    create<<<3, N / 3>>>(entries);
    measure<<<1, N>>>(entries, out);
    destroy<<<1, N>>>(entries);
    OK(cudaGetLastError());
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    for (int i = 0; i < N; i++) {
        int areas[3] = {i * 5, (i + 3) * (i + 3) - 2 * i, 3 * i * i}, corners[3] = {4, 4, 0};
        CHECK_EQ(got[i].x, areas[i % 3]);
        CHECK_EQ(got[i].y, corners[i % 3]);
        CHECK_EQ(got[i].z, i % 3 == 1 ? 503 + i : 500);
        CHECK_EQ(got[i].w, i & 1 ? areas[i % 3] : corners[i % 3]);
    }
    int counts[4];
    OK(cudaMemcpyFromSymbol(counts, destroyed, sizeof counts));
    CHECK_EQ(counts[0], N + N / 3);
    CHECK_EQ(counts[1], N);
    CHECK_EQ(counts[2], N / 3);
    CHECK_EQ(counts[3], N / 3);
    return pass();
}
