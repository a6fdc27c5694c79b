// Kernels that use pinned or managed memory disturb no byte that they do not write, whatever the
// host and other streams do meanwhile, and find pinned memory through pointers stored on the
// device.
#include <initializer_list>

#include "check.h"
#include "held_streams.h"

constexpr int N = 256;

__global__ void add(int *values, int amount) { values[threadIdx.x] += amount; }
__global__ void add_through(int **table, int amount) { (*table)[threadIdx.x] += amount; }

static void check_streams_share(int *values) {
    cudaStream_t streams[2];
    for (cudaStream_t &stream : streams)
        OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    for (int i = 0; i < 3 * N; i++) values[i] = i;
    delay(streams[0]);
    OK(cudaMemsetAsync(values + 2 * N, 0, N * sizeof(int), streams[0]));
    for (int round = 0; round < 5; round++)
        for (int half = 0; half < 2; half++)
            add<<<1, N, 0, streams[half]>>>(values + half * N, 1 + half);
    for (cudaStream_t stream : streams) OK(cudaStreamDestroy(stream));
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < 3 * N; i++) CHECK_EQ(values[i], i < 2 * N ? i + 5 * (1 + i / N) : 0);
}

static void check_host_writes_beside(int *pinned) {
    volatile int *counter = pinned + N;
    pinned[0] = *counter = 0;
    for (int round = 0; round < 50; round++) add<<<1, N>>>(pinned, 1);
    int stores = 0;
    do *counter = *counter + 1, stores++;
    while (cudaStreamQuery(0) == cudaErrorNotReady);
    CHECK_EQ(pinned[0], 50);
    CHECK_EQ(*counter, stores);
}

static void check_stored_pointer(int *host) {
    int **table;
    OK(cudaMalloc(&table, sizeof host));
    OK(cudaMemcpy(table, &host, sizeof host, cudaMemcpyHostToDevice));
    host[N - 1] = 40;
    add_through<<<1, N>>>(table, 2);
    OK(cudaDeviceSynchronize());
    CHECK_EQ(host[N - 1], 42);
    OK(cudaFree(table));
}

static void check_host_function_sees(int *managed) {
    managed[0] = 1;
    add<<<1, N>>>(managed, 2);
    OK(cudaLaunchHostFunc(
        0, [](void *value) { *(int *)value *= 10; }, managed));
    add<<<1, N>>>(managed, 4);
    OK(cudaDeviceSynchronize());
    CHECK_EQ(managed[0], 34);
}

// The kernel could reach `managed` when it was launched, but the host has it by the time it writes.
static void check_attached_to_host(int *managed) {
    cudaStream_t busy, other;
    int *device, **table;
    OK(cudaStreamCreate(&busy));
    OK(cudaStreamCreate(&other));
    OK(cudaMalloc(&device, N * sizeof(int)));
    OK(cudaMalloc(&table, sizeof device));
    OK(cudaMemcpy(table, &device, sizeof device, cudaMemcpyHostToDevice));
    managed[0] = 1;
    add_through<<<1, N, 0, busy>>>(table, 1);
    usleep(40000); // lets the kernel start, with the old value
    OK(cudaStreamAttachMemAsync(other, managed, 0, cudaMemAttachHost));
    OK(cudaStreamSynchronize(other));
    managed[0] = 2;
    OK(cudaStreamAttachMemAsync(other, managed, 0, cudaMemAttachGlobal));
    OK(cudaDeviceSynchronize());
    CHECK_EQ(managed[0], 2);
    for (void *memory : {(void *)device, (void *)table}) OK(cudaFree(memory));
    for (cudaStream_t stream : {busy, other}) OK(cudaStreamDestroy(stream));
}

__global__ void count_slowly(int *value) {
    volatile int *counter = value;
    for (int i = 0; i < 30000; i++) *counter = *counter + 1;
}

// The copies are queued while the kernel runs, and the second must read what the first will write.
static void check_round_trip(int *host) {
    int *device, result = 0;
    OK(cudaMalloc(&device, 2 * sizeof(int)));
    OK(cudaMemset(device, 0, 2 * sizeof(int)));
    for (int round = 1; round <= 2; round++) {
        count_slowly<<<1, 1>>>(device);
        OK(cudaMemcpyAsync(host, device, sizeof(int), cudaMemcpyDefault));
        OK(cudaMemcpyAsync(device + 1, host, sizeof(int), cudaMemcpyDefault));
        OK(cudaMemcpy(&result, device + 1, sizeof result, cudaMemcpyDeviceToHost));
        CHECK_EQ(result, round * 30000);
    }
    OK(cudaFree(device));
}

int main() {
    static int registered[3 * N];
    int *pinned, *managed;
    OK(cudaMallocHost(&pinned, sizeof registered));
    check_stored_pointer(pinned);
    OK(cudaHostRegister(registered, sizeof registered, cudaHostRegisterDefault));
    OK(cudaMallocManaged(&managed, sizeof registered));
    for (int *values : {pinned, registered, managed}) {
        check_stored_pointer(values);
        check_streams_share(values);
        check_host_function_sees(values);
        check_round_trip(values);
    }
    check_attached_to_host(managed);
    check_host_writes_beside(pinned);
    check_host_writes_beside(registered);

    // The other devices reach the same managed memory.
    int devices;
    OK(cudaGetDeviceCount(&devices));
    for (int device = 1; device < devices; device++) {
        OK(cudaSetDevice(device));
        check_stored_pointer(managed);
        check_host_function_sees(managed);
    }
    return pass();
}
