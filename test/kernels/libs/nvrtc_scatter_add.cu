// flags: -lnvrtc -lcuda
// An array library's x[indices] += y on half storage, compiled at run time: byte offsets, signed
// strides, negative and repeated indices, and a 16-bit atomic built on its enclosing word.
#include "check.h"
#include <cuda.h>
#include <nvrtc.h>
#include <string>

const char *SOURCE = R"(
struct stored_half { unsigned short bits; };

__device__ float widen(unsigned short bits) {
    float x;
    asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(bits));
    return x;
}

__device__ unsigned short narrow(float x) {
    unsigned short bits;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(x));
    return bits;
}

__device__ void atomic_add(stored_half *target, stored_half amount) {
    unsigned *word = (unsigned *)((size_t)target & ~(size_t)3);
    bool upper = (size_t)target & 2;
    unsigned seen = atomicOr(word, 0), expected;
    do {
        expected = seen;
        float sum = widen(__byte_perm(seen, 0, upper ? 0x4432 : 0x4410)) + widen(amount.bits);
        seen = atomicCAS(word, expected, __byte_perm(seen, narrow(sum), upper ? 0x5410 : 0x3254));
    } while (seen != expected);
}

extern "C" __global__ void scatter_add(
    stored_half *x, size_t x_offset, size_t rows, size_t columns, size_t x_stride,
    const stored_half *y, size_t y_offset, long long y_row_stride, long long y_column_stride,
    const long long *indices, size_t indices_offset, size_t count, int *error) {
    x = (stored_half *)((char *)x + x_offset);
    y = (const stored_half *)((const char *)y + y_offset);
    indices = (const long long *)((const char *)indices + indices_offset);
    for (size_t i = blockIdx.x; i < count; i += gridDim.x) {
        long long row = indices[i] < 0 ? indices[i] + (long long)rows : indices[i];
        if (row < 0 || row >= (long long)rows) {
            atomicExch(error, 1);
            continue;
        }
        for (size_t j = threadIdx.x; j < columns; j += blockDim.x)
            atomic_add(&x[row * x_stride + j],
                       y[(long long)i * y_row_stride + (long long)j * y_column_stride]);
    }
}
)";

const int ROWS = 5, COLUMNS = 37, STRIDE = 39, COUNT = 60, CELLS = 200;

// For whole numbers from 0 to 2047, which half holds exactly whatever the order of the additions.
static unsigned short encode(int n) {
    return n ? ((ilogb(n) + 14) << 10) + (n << (10 - ilogb(n))) : 0;
}

static CUdeviceptr upload(const void *from, size_t bytes) {
    CUdeviceptr to;
    OK(cuMemAlloc(&to, bytes));
    OK(cuMemcpyHtoD(to, from, bytes));
    return to;
}

int main() {
    nvrtcProgram program;
    size_t bytes;
    OK(nvrtcCreateProgram(&program, SOURCE, "scatter_add.cu", 0, nullptr, nullptr));
    OK(nvrtcCompileProgram(program, 0, nullptr));
    OK(nvrtcGetPTXSize(program, &bytes));
    std::string ptx(bytes, '\0');
    OK(nvrtcGetPTX(program, &ptx[0]));
    OK(nvrtcDestroyProgram(&program));
    CUdevice device;
    CUcontext context;
    CUmodule module;
    CUfunction kernel;
    OK(cuInit(0));
    OK(cuDeviceGet(&device, 0));
    OK(cuDevicePrimaryCtxRetain(&context, device));
    OK(cuCtxSetCurrent(context));
    OK(cuModuleLoadData(&module, ptx.c_str()));
    OK(cuModuleGetFunction(&kernel, module, "scatter_add"));

    unsigned seed = 13;
    for (int bad = 0; bad < 2; bad++) {
        // x starts in the middle of a word; y is transposed, with its rows in reverse.
        unsigned short x[CELLS], y[COLUMNS][COUNT];
        long long indices[1 + COUNT] = {};
        int want[CELLS], error = 0;
        for (int i = 0; i < CELLS; i++) x[i] = encode(want[i] = i);
        for (int i = 0; i < COUNT; i++) {
            long long index = (int)(next_random(&seed) % (2 * ROWS)) - ROWS;
            bool outside = bad && i % 20 == 3;
            indices[1 + i] = !outside ? index : i == 3 ? ROWS : i == 23 ? -ROWS - 1 : 1ll << 32;
            for (int j = 0; j < COLUMNS; j++) {
                int amount = next_random(&seed) % 16;
                y[j][COUNT - 1 - i] = encode(amount);
                if (!outside) want[3 + (index + ROWS) % ROWS * STRIDE + j] += amount;
            }
        }
        CUdeviceptr dx = upload(x, sizeof x), dy = upload(y, sizeof y);
        CUdeviceptr di = upload(indices, sizeof indices), flag = upload(&error, sizeof error);
        size_t x_offset = 6, y_offset = 2 * (COUNT - 1), indices_offset = 8;
        size_t rows = ROWS, columns = COLUMNS, stride = STRIDE, count = COUNT;
        long long y_row_stride = -1, y_column_stride = COUNT;
        void *arguments[] = {
            &dx,           &x_offset,        &rows, &columns,        &stride, &dy,  &y_offset,
            &y_row_stride, &y_column_stride, &di,   &indices_offset, &count,  &flag};
        OK(cuLaunchKernel(kernel, 7, 1, 1, 32, 1, 1, 0, nullptr, arguments, nullptr));
        OK(cuMemcpyDtoH(x, dx, sizeof x));
        OK(cuMemcpyDtoH(&error, flag, sizeof error));
        CHECK_EQ(error, bad);
        for (int i = 0; i < CELLS; i++) CHECK_EQ(x[i], encode(want[i]));
        for (CUdeviceptr p : {dx, dy, di, flag}) OK(cuMemFree(p));
    }
    OK(cuModuleUnload(module));
    return pass();
}
