// A kernel that fails stops its stream. Nothing that is queued behind it, in that stream or in one
// that waits for it, has an effect that the host can see, and the first error is the one reported.
// flags: -lcublas
// also: copying shortcuts rusticl
#undef NDEBUG
#include <assert.h>
#include <cooperative_groups.h>
#include <cublas_v2.h>

#include "held_streams.h"

__global__ void require_small(const int *value) { assert(*value < 100); }
__global__ void trap_unless_small(const int *value) {
    if (*value >= 100) __trap();
}
__global__ void set(int *seen) { *seen = 1; }
__global__ void scatter(const int *index, int *out) { out[*index] = 1; }
__global__ void print_and_set(int *seen, bool prints) {
    if (prints) printf("FAIL\n");
    *seen = 1;
}
// Those of a launch that come after the failure still meet the others at the barrier.
__global__ void count_and_require(const int *value, int *seen) {
    __shared__ int sum;
    if (threadIdx.x == 0) sum = 0;
    __syncthreads();
    atomicAdd(&sum, 1);
    __syncthreads();
    if (threadIdx.x == 0) atomicAdd(seen, sum);
    assert(*value < 100 || threadIdx.x + blockIdx.x);
}
__global__ void set_after_grid_sync(int *seen) {
    cooperative_groups::this_grid().sync();
    *seen = 1;
}

constexpr int BAD = 2000000000, LARGE = 1 << 16;
static int *value, *ones, *pinned, *managed, plain[LARGE];
static cudaStream_t first, second, third;
static cudaEvent_t event;
static cudaError_t called_with;

static void follow(cudaStream_t later, cudaStream_t earlier) {
    cudaEventRecord(event, earlier);
    cudaStreamWaitEvent(later, event);
}

// Each queues work behind `first` that leaves a 1 in one of those places, unless it is stopped. The
// statuses are not checked, since any call may be the one that finds the failure.
static void (*const works[])() = {
    [] { set<<<1, 1, 0, first>>>(pinned); },
    [] {
        scatter<<<1, 1, 0, first>>>(value, ones);
        trap_unless_small<<<1, 1, 0, first>>>(value);
        print_and_set<<<1, 1, 0, first>>>(managed, false);
    },
    [] {
        cudaMemcpyAsync(pinned, ones, sizeof(int), cudaMemcpyDefault, first);
        cudaMemcpyAsync(managed, ones, sizeof(int), cudaMemcpyDefault, first);
        cudaMemcpy2DAsync(pinned + 1, 64, ones, 128, sizeof(int), 2, cudaMemcpyDefault, first);
        cudaMemsetAsync(pinned + 2, 1, 1, first);
        cudaMemsetAsync(managed + 2, 1, 1, first);
        int one = 1;
        cudaMemcpyAsync(managed + 3, &one, sizeof one, cudaMemcpyDefault, first);
    },
    [] { cudaMemcpy(plain, ones, sizeof(int), cudaMemcpyDefault); },
    [] { cudaMemcpyAsync(plain, ones, sizeof plain, cudaMemcpyDefault, first); },
    [] { cudaMemcpy(pinned, ones, sizeof(int), cudaMemcpyDefault); },
    [] {
        cudaLaunchHostFunc(
            first, [](void *) { *plain = 1; }, nullptr);
        cudaStreamAddCallback(
            first, [](cudaStream_t, cudaError_t status, void *) { called_with = status; }, nullptr,
            0);
    },
    [] { set<<<1, 1>>>(pinned); },
    [] {
        trap_unless_small<<<1, 1, 0, third>>>(ones);
        follow(second, first);
        follow(second, third);
        follow(third, second);
        set<<<1, 1, 0, third>>>(pinned);
    },
    [] {
        cudaGraph_t graph;
        cudaGraphExec_t executable;
        OK(cudaStreamBeginCapture(second, cudaStreamCaptureModeRelaxed));
        set<<<1, 1, 0, second>>>(pinned);
        cudaMemcpyAsync(plain, ones, sizeof(int), cudaMemcpyDefault, second);
        OK(cudaStreamEndCapture(second, &graph));
        OK(cudaGraphInstantiate(&executable, graph, 0));
        cudaGraphLaunch(executable, first);
    },
    [] {
        void *arguments[] = {&managed};
        cudaLaunchCooperativeKernel((void *)set_after_grid_sync, 1, 1, arguments, 0, first);
    },
    [] {
        cublasHandle_t handle;
        if (cublasCreate(&handle)) return;
        cublasScopy(handle, 1, (float *)ones, 1, (float *)managed, 1);
        cublasDestroy(handle);
    },
};

static void open_device() {
    OK(cudaMalloc(&value, sizeof(int)));
    OK(cudaMalloc(&ones, sizeof plain));
    OK(cudaMallocHost(&pinned, sizeof plain));
    OK(cudaMallocManaged(&managed, sizeof plain));
    for (int &one : plain) one = 1;
    OK(cudaMemcpy(ones, plain, sizeof plain, cudaMemcpyDefault));
    OK(cudaStreamCreate(&first));
    OK(cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking));
    OK(cudaStreamCreateWithFlags(&third, cudaStreamNonBlocking));
    OK(cudaEventCreate(&event));
}

static int effects() {
    int count = 0;
    for (int i = 0; i < 4; i++) count += plain[i] + pinned[i] + managed[i];
    return count;
}

static cudaError_t run_behind(int number, void (*work)()) {
    for (int i = 0; i < 4; i++) plain[i] = pinned[i] = managed[i] = 0;
    OK(cudaMemcpy(value, &number, sizeof number, cudaMemcpyDefault));
    delay(first);
    require_small<<<1, 1, 0, first>>>(value);
    work();
    return cudaDeviceSynchronize();
}

int main() {
    for (auto work : works) {
        open_device();
        OK(run_behind(1, work));
        CHECK(effects() > 0);
        CHECK_EQ(run_behind(BAD, work), cudaErrorAssert);
        CHECK_EQ(effects(), 0);
        OK(cudaDeviceReset());
    }
    CHECK_EQ(called_with, cudaErrorAssert);

    // The failed launch itself is not cut short, but the next one of the same kernel is stopped.
    open_device();
    *pinned = 0;
    OK(cudaMemcpy(value, &BAD, sizeof BAD, cudaMemcpyDefault));
    for (int i = 0; i < 3; i++) count_and_require<<<4, 64, 0, first>>>(value, pinned);
    follow(second, first);
    cudaEventRecord(event, second);
    CHECK_EQ(cudaEventSynchronize(event), cudaErrorAssert);
    CHECK_EQ(*pinned, 4 * 64);
    OK(cudaDeviceReset());

    // None of this makes the host wait.
    open_device();
    OK(run_behind(1, works[0]));
    OK(cudaLaunchHostFunc(first, wait_for_release, nullptr));
    require_small<<<1, 1, 0, first>>>(value);
    set<<<1, 1, 0, first>>>(ones);
    OK(cudaMemcpyAsync(pinned, ones, sizeof(int), cudaMemcpyDefault, first));
    follow(second, first);
    released = true;
    OK(cudaDeviceSynchronize());
    CHECK(!gave_up);
    return pass();
}
