// Eight kernels, each timed three ways over the same data: as CUDA, as hand-written OpenCL C with
// the same algorithm (twins.cl) and as OpenMP C (twins_openmp.c). OpenMP's result checks the
// others. All take (a, b, out, n), so that one table can drive them.
#include "bench.h"
#include "opencl.h"
#include "twins_openmp.h"

#include <string>

__device__ inline int index_x() { return blockIdx.x * blockDim.x + threadIdx.x; }
__device__ inline int index_y() { return blockIdx.y * blockDim.y + threadIdx.y; }

__global__ void axpy(const float *a, const float *b, float *out, int n) {
    int i = index_x();
    if (i < n) out[i] = 2.5f * a[i] + b[i];
}

__global__ void relax(const float *a, const float *b, float *out, int n) {
    int x = index_x(), y = index_y(), i = y * n + x;
    if (x > 0 && y > 0 && x < n - 1 && y < n - 1)
        out[i] = 0.25f * (a[i - 1] + a[i + 1] + a[i - n] + a[i + n] - b[i]);
}

__global__ void matvec(const float *a, const float *b, float *out, int n) {
    int row = index_x();
    float sum = 0;
    for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k];
    out[row] = sum;
}

__global__ void product(const float *a, const float *b, float *out, int n) {
    int x = index_x(), y = index_y();
    float sum = 0;
    for (int k = 0; k < n; k++) sum += a[y * n + k] * b[k * n + x];
    out[y * n + x] = sum;
}

__global__ void add_transposed(const float *a, const float *b, float *out, int n) {
    __shared__ float tile[16][17];
    tile[threadIdx.y][threadIdx.x] =
        a[(blockIdx.x * 16 + threadIdx.y) * n + blockIdx.y * 16 + threadIdx.x];
    __syncthreads();
    int i = index_y() * n + index_x();
    out[i] = tile[threadIdx.x][threadIdx.y] + b[i];
}

__global__ void block_dot(const float *a, const float *b, float *out, int) {
    __shared__ float sums[256];
    sums[threadIdx.x] = a[index_x()] * b[index_x()];
    for (int span = 128; span > 0; span /= 2) {
        __syncthreads();
        if (threadIdx.x < span) sums[threadIdx.x] += sums[threadIdx.x + span];
    }
    if (threadIdx.x == 0) out[blockIdx.x] = sums[0];
}

__global__ void potential(const float *a, const float *b, float *out, int n) {
    int i = index_x();
    float sum = 0;
    for (int j = 0; j < n; j++) sum += b[j] / sqrtf((a[i] - a[j]) * (a[i] - a[j]) + 0.01f);
    out[i] = sum;
}

__global__ void softplus(const float *a, const float *b, float *out, int n) {
    int i = index_x();
    if (i < n) out[i] = b[i] * logf(1 + expf(a[i]));
}

typedef void Kernel(const float *a, const float *b, float *out, int n);

struct Twin {
    const char *name;
    Kernel *cuda, *openmp;
    int n;
    int array_dimensions; // the arrays hold n or n * n floats
    int grid_dimensions;  // and there are n or n * n threads
};

static const Twin twins[] = {
    {"axpy", axpy, openmp_axpy, 4 << 20, 1, 1},
    {"relax", relax, openmp_relax, 2000, 2, 2},
    {"matvec", matvec, openmp_matvec, 2048, 2, 1},
    {"product", product, openmp_product, 240, 2, 2},
    {"add_transposed", add_transposed, openmp_add_transposed, 1600, 2, 2},
    {"block_dot", block_dot, openmp_block_dot, 2 << 20, 1, 1},
    {"potential", potential, openmp_potential, 2048, 1, 1},
    {"softplus", softplus, openmp_softplus, 512 << 10, 1, 1},
};

constexpr int STEPS = 4;

static void expect_same(const std::vector<float> &got, const std::vector<float> &want) {
    for (size_t i = 0; i < want.size(); i++) expect_near(got[i], want[i], 1e-4);
}

static void measure_twin(const Twin &twin, const OpenCL &cl, cl_program program) {
    std::string name = twin.name;
    int n = twin.n;
    size_t count = twin.array_dimensions == 1 ? n : n * n, bytes = count * sizeof(float);
    std::vector<float> a = random_floats(count), b = random_floats(count), want(count), got(count);
    dim3 block = twin.grid_dimensions == 1 ? dim3(256) : dim3(16, 16);
    dim3 grid(n / block.x, twin.grid_dimensions == 1 ? 1 : n / block.y);

    DeviceArray<float> d_a(a), d_b(b), d_out(count);
    measure((name + ":cuda").c_str(), STEPS,
            [&] { twin.cuda<<<grid, block>>>(d_a, d_b, d_out, n); });

    cl_kernel kernel = opencl_kernel(program, twin.name);
    cl_mem buffers[] = {opencl_buffer(&cl, a.data(), bytes), opencl_buffer(&cl, b.data(), bytes),
                        opencl_buffer(&cl, got.data(), bytes)};
    for (int i = 0; i < 3; i++)
        expect_opencl(clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i]));
    expect_opencl(clSetKernelArg(kernel, 3, sizeof n, &n));
    size_t local[] = {block.x, block.y}, global[] = {grid.x * block.x, grid.y * block.y};
    measure((name + ":opencl").c_str(), 1, [&] {
        for (int i = 0; i < STEPS; i++)
            expect_opencl(clEnqueueNDRangeKernel(cl.queue, kernel, 2, nullptr, global, local, 0,
                                                 nullptr, nullptr));
        expect_opencl(clFinish(cl.queue));
    });
    expect_opencl(clEnqueueReadBuffer(cl.queue, buffers[2], CL_TRUE, 0, bytes, got.data(), 0,
                                      nullptr, nullptr));
    for (cl_mem buffer : buffers) clReleaseMemObject(buffer);
    clReleaseKernel(kernel);

    measure((name + ":openmp").c_str(), STEPS,
            [&] { twin.openmp(a.data(), b.data(), want.data(), n); });
    expect_same(d_out.read(), want);
    expect_same(got, want);
}

BENCHMARK(twins) {
    cudaDeviceProp device;
    expect_success(cudaGetDeviceProperties(&device, 0));
    OpenCL cl = opencl_open(device.name);
    size_t size;
    char *source = read_whole_file("programs/cpu/twins.cl", &size);
    expect_equal(source != nullptr, true);
    cl_program program = opencl_build(&cl, source);
    free(source);
    for (const Twin &twin : twins) measure_twin(twin, cl, program);
}
