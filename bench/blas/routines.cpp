// Times cuBLAS routines, and prints "NAME SECONDS" for each. With WITH_CLBLAST it also times
// CLBlast called directly, in the same queue but on buffers of its own, and prints that as a third
// column. The two take turns, and each figure is the least of its rounds. Results are checked.
#include <algorithm>
#include <chrono>
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <functional>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <vector>

#ifdef WITH_CLBLAST
#include <cocl_opencl.h>

#include <clblast_c.h>
static coclQueue queue;
#define DIRECT(routine, ...)                                                                       \
    [&] { require(CLBlast##routine(__VA_ARGS__, &queue.queue, nullptr) == 0); }
#else
#define DIRECT(routine, ...) nullptr
#endif
#define CUBLAS(routine, ...) [&] { require(cublas##routine(handle, __VA_ARGS__) == 0); }

typedef std::function<void()> Step;
static cublasHandle_t handle;
static const float ONE = 1, ZERO = 0;

static void require(bool condition) {
    if (condition) return;
    fputs("a call failed, or gave a wrong answer\n", stderr);
    exit(1);
}

// All ones, in CUDA's memory and in an OpenCL buffer.
struct Ones {
    float *cuda;
#ifdef WITH_CLBLAST
    cl_mem opencl;
#endif
    explicit Ones(size_t count) {
        std::vector<float> ones(count, 1);
        size_t bytes = count * sizeof(float);
        require(cudaMalloc(&cuda, bytes) == cudaSuccess);
        cudaMemcpy(cuda, ones.data(), bytes, cudaMemcpyHostToDevice);
#ifdef WITH_CLBLAST
        opencl = clCreateBuffer(queue.context, CL_MEM_COPY_HOST_PTR, bytes, ones.data(), nullptr);
#endif
    }
    ~Ones() {
        cudaFree(cuda);
#ifdef WITH_CLBLAST
        clReleaseMemObject(opencl);
#endif
    }
    float at(size_t index) const {
        float value = 0;
        cudaMemcpy(&value, cuda + index, sizeof value, cudaMemcpyDeviceToHost);
        return value;
    }
};

static double seconds_each(const Step &step, int count) {
    auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < count; i++) step();
#ifdef WITH_CLBLAST
    clFinish(queue.queue);
#endif
    cudaDeviceSynchronize();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / count;
}

static void measure(const char *name, int size, Step cublas, Step direct) {
    std::vector<Step> steps = {cublas};
    if (direct) steps.push_back(direct);
    for (Step &step : steps) seconds_each(step, 1); // builds the kernels
    int count = std::clamp((int)(0.02 / seconds_each(cublas, 1)), 1, 200);
    std::vector<double> best(steps.size(), 1e9);
    for (int round = 0; round < 7; round++)
        for (size_t i = 0; i < steps.size(); i++)
            best[i] = std::min(best[i], seconds_each(steps[i], count));
    printf("%s_%d", name, size);
    for (double seconds : best) printf(" %.9f", seconds);
    printf("\n");
}

#define PLAIN CLBlastLayoutColMajor, CLBlastTransposeNo

static void matrices(int n) {
    Ones a((size_t)n * n), b((size_t)n * n), c((size_t)n * n);
    measure("sgemm", n,
            CUBLAS(Sgemm, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &ONE, a.cuda, n, b.cuda, n, &ZERO,
                   c.cuda, n),
            DIRECT(Sgemm, PLAIN, CLBlastTransposeNo, n, n, n, 1, a.opencl, 0, n, b.opencl, 0, n, 0,
                   c.opencl, 0, n));
    require(c.at((size_t)n * n - 1) == n);
    measure("sgemv", n,
            CUBLAS(Sgemv, CUBLAS_OP_N, n, n, &ONE, a.cuda, n, c.cuda, 1, &ZERO, b.cuda, 1),
            DIRECT(Sgemv, PLAIN, n, n, 1, a.opencl, 0, n, c.opencl, 0, 1, 0, b.opencl, 0, 1));
    require(b.at(n - 1) == (float)n * n);
    measure("sgemv_t", n,
            CUBLAS(Sgemv, CUBLAS_OP_T, n, n, &ONE, c.cuda, n, b.cuda, 1, &ZERO, a.cuda, 1),
            DIRECT(Sgemv, CLBlastLayoutColMajor, CLBlastTransposeYes, n, n, 1, c.opencl, 0, n,
                   b.opencl, 0, 1, 0, a.opencl, 0, 1));
    require(fabs(a.at(n - 1) / pow(n, 4) - 1) < 1e-3);
}

static void vectors(int n) {
    Ones x(n), y(n), dot(1);
    cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
    measure("sdot", n, CUBLAS(Sdot, n, x.cuda, 1, y.cuda, 1, dot.cuda),
            DIRECT(Sdot, n, dot.opencl, 0, x.opencl, 0, 1, y.opencl, 0, 1));
    require(dot.at(0) == n);
    cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST);
    measure("saxpy", n, CUBLAS(Saxpy, n, &ONE, x.cuda, 1, y.cuda, 1),
            DIRECT(Saxpy, n, 1, x.opencl, 0, 1, y.opencl, 0, 1));
    require(y.at(0) > 1 && y.at(n - 1) == y.at(0));
}

// The arguments are the matrices' orders.
int main(int argc, char **argv) {
    require(cublasCreate(&handle) == CUBLAS_STATUS_SUCCESS);
#ifdef WITH_CLBLAST
    require(coclStreamBegin(nullptr, &queue) == cudaSuccess &&
            coclStreamEnd(&queue) == cudaSuccess);
#endif
    for (int i = 1; i < argc; i++) {
        matrices(atoi(argv[i]));
        vectors(atoi(argv[i]) * atoi(argv[i]));
    }
    return cublasDestroy(handle);
}
