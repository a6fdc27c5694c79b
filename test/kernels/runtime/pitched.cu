// 2-D and 3-D copies and memsets with odd sizes and offsets change exactly the bytes of their
// region, and agree with a kernel about where each row lies.
// also: shortcuts
#include <vector>

#include "check.h"

using Bytes = std::vector<unsigned char>;

constexpr int W = 37, H = 11, D = 5;

__global__ void add_position(cudaPitchedPtr volume) {
    int x = threadIdx.x, y = blockIdx.x, z = blockIdx.y;
    unsigned char *row = (unsigned char *)volume.ptr + (z * volume.ysize + y) * volume.pitch;
    row[x] += x + 3 * y + 7 * z;
}

static Bytes random_bytes(size_t count, unsigned state) {
    Bytes bytes(count);
    for (unsigned char &byte : bytes) byte = next_random(&state);
    return bytes;
}

template <typename Visit> static void each(int width, int height, int depth, Visit visit) {
    for (int z = 0; z < depth; z++)
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++) visit(x, y, z);
}

static int at(int x, int y, int z = 0) { return (z * H + y) * W + x; }

static void check_2d() {
    unsigned char *a, *b;
    size_t pitch, wide_pitch;
    OK(cudaMallocPitch(&a, &pitch, W, H));
    OK(cudaMallocPitch(&b, &wide_pitch, 1001, H));
    CHECK(pitch >= W && wide_pitch >= 1001);

    Bytes source = random_bytes(41 * H, 1), model(W * H);
    OK(cudaMemcpy2D(a, pitch, &source[2], 41, W, H, cudaMemcpyHostToDevice));
    each(W, H, 1, [&](int x, int y, int) { model[at(x, y)] = source[2 + y * 41 + x]; });
    OK(cudaMemset2D(a + 3 * pitch + 5, pitch, 0xc3, 13, 4));
    each(13, 4, 1, [&](int x, int y, int) { model[at(5 + x, 3 + y)] = 0xc3; });
    add_position<<<H, W>>>(make_cudaPitchedPtr(a, pitch, W, H));
    each(W, H, 1, [&](int x, int y, int) { model[at(x, y)] += x + 3 * y; });

    OK(cudaMemset2DAsync(b, wide_pitch, 0x11, 1001, H));
    OK(cudaMemcpy2DAsync(b + wide_pitch + 963, wide_pitch, a + 2 * pitch + 1, pitch, 35, 9,
                         cudaMemcpyDeviceToDevice));
    Bytes result(43 * H, 0xee), want = result;
    OK(cudaMemcpy2D(&result[1], 43, b + 961, wide_pitch, 39, H, cudaMemcpyDeviceToHost));
    each(39, H, 1, [&](int x, int y, int) { want[1 + y * 43 + x] = 0x11; });
    each(35, 9, 1,
         [&](int x, int y, int) { want[3 + (y + 1) * 43 + x] = model[at(x + 1, y + 2)]; });
    for (size_t i = 0; i < want.size(); i++) CHECK_EQ(result[i], want[i]);

    CHECK_EQ(cudaMemcpy2D(a, pitch, source.data(), W - 1, W, H, cudaMemcpyHostToDevice),
             cudaErrorInvalidPitchValue);
    CHECK_EQ(cudaGetLastError(), cudaErrorInvalidPitchValue);

    // One row has no use for its pitch.
    OK(cudaMemcpy2D(a, 1, source.data(), 0, W, 1, cudaMemcpyHostToDevice));
    OK(cudaMemcpy2DAsync(b, W - 1, a, 8, W, 1, cudaMemcpyDeviceToDevice));
    OK(cudaMemset2D(b + 3, 1, 0x22, 2, 1));
    OK(cudaMemcpy2D(result.data(), 4, b, 4, W, 1, cudaMemcpyDeviceToHost));
    for (int x = 0; x < W; x++) CHECK_EQ(result[x], x == 3 || x == 4 ? 0x22 : source[x]);
    OK(cudaFree(a));
    OK(cudaFree(b));
}

static cudaError_t copy_3d(cudaPitchedPtr to, cudaPos to_position, cudaPitchedPtr from,
                           cudaPos from_position, cudaExtent extent, cudaMemcpyKind kind) {
    cudaMemcpy3DParms copy = {};
    copy.dstPtr = to;
    copy.dstPos = to_position;
    copy.srcPtr = from;
    copy.srcPos = from_position;
    copy.extent = extent;
    copy.kind = kind;
    return cudaMemcpy3D(&copy);
}

static void check_3d() {
    cudaPitchedPtr a, b;
    cudaExtent whole = make_cudaExtent(W, H, D);
    OK(cudaMalloc3D(&a, whole));
    OK(cudaMalloc3D(&b, whole));
    CHECK(a.pitch >= W && a.xsize == W && a.ysize == H);

    Bytes source = random_bytes(23 * 9 * 4, 2), model(W * H * D, 0x21), want(W * H * D, 0x42);
    OK(cudaMemset3D(a, 0x21, whole));
    OK(cudaMemset3D(b, 0x42, whole));
    OK(copy_3d(a, {7, 3, 2}, make_cudaPitchedPtr(source.data(), 23, 23, 9), {3, 1, 1}, {19, 7, 3},
               cudaMemcpyHostToDevice));
    each(19, 7, 3, [&](int x, int y, int z) {
        model[at(7 + x, 3 + y, 2 + z)] = source[((1 + z) * 9 + 1 + y) * 23 + 3 + x];
    });

    // A region shorter than a slice still steps a whole slice for each layer.
    OK(cudaMemset3D(a, 0x99, make_cudaExtent(9, 5, 4)));
    each(9, 5, 4, [&](int x, int y, int z) { model[at(x, y, z)] = 0x99; });
    add_position<<<dim3(H, D), W>>>(a);
    each(W, H, D, [&](int x, int y, int z) { model[at(x, y, z)] += x + 3 * y + 7 * z; });

    OK(copy_3d(b, {3, 0, 0}, a, {1, 2, 1}, {33, 9, 4}, cudaMemcpyDeviceToDevice));
    each(33, 9, 4,
         [&](int x, int y, int z) { want[at(3 + x, y, z)] = model[at(1 + x, 2 + y, 1 + z)]; });
    Bytes result(W * H * D);
    OK(copy_3d(make_cudaPitchedPtr(result.data(), W, W, H), {}, b, {}, whole,
               cudaMemcpyDeviceToHost));
    for (size_t i = 0; i < want.size(); i++) CHECK_EQ(result[i], want[i]);

    // Each of these boxes leaves its row or slice, though it stays in the allocation.
    for (cudaPos start : {cudaPos{a.pitch - 3, 0, 0}, {0, H - 1, 0}, {0, 0, size_t(1) << 63}}) {
        CHECK_EQ(copy_3d(a, start, b, {}, {4, 2, 2}, cudaMemcpyDefault), cudaErrorInvalidValue);
        CHECK_EQ(copy_3d(b, {}, a, start, {4, 2, 2}, cudaMemcpyDefault), cudaErrorInvalidValue);
    }
    CHECK_EQ(cudaGetLastError(), cudaErrorInvalidValue);
    OK(copy_3d(a, {a.pitch - 4, H - 2, D - 2}, b, {}, {4, 2, 2}, cudaMemcpyDefault));
    OK(cudaFree(a.ptr));
    OK(cudaFree(b.ptr));
}

int main() {
    check_2d();
    check_3d();
    OK(cudaGetLastError());
    return pass();
}
