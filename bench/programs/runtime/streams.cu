// Streams, events and host functions, each with the smallest kernel between them.
#include "counter.h"

static void measure_events(LaunchCounter &counter, cudaStream_t first, cudaStream_t second) {
    cudaEvent_t start, end, plain;
    expect_success(cudaEventCreate(&start));
    expect_success(cudaEventCreate(&end));
    expect_success(cudaEventCreateWithFlags(&plain, cudaEventDisableTiming));
    measure("launch_and_record", 400, [&] {
        counter.launch(first);
        cudaEventRecord(plain, first);
    });
    measure("launch_and_timed_record", 400, [&] {
        counter.launch(first);
        cudaEventRecord(end, first);
    });
    measure("time_a_launch", 200, [&] {
        float milliseconds;
        cudaEventRecord(start, first);
        counter.launch(first);
        cudaEventRecord(end, first);
        expect_success(cudaEventSynchronize(end));
        expect_success(cudaEventElapsedTime(&milliseconds, start, end));
        expect_equal(milliseconds >= 0, true);
    });
    measure("launch_and_poll_event", 200, [&] {
        counter.launch(first);
        cudaEventRecord(plain, first);
        while (cudaEventQuery(plain) == cudaErrorNotReady) {
        }
    });
    measure("across_two_streams", 400, [&] {
        counter.launch(first);
        cudaEventRecord(plain, first);
        cudaStreamWaitEvent(second, plain);
        std::swap(first, second);
    });
    for (cudaEvent_t event : {start, end, plain}) cudaEventDestroy(event);
    measure("create_event", 1000, [&] {
        expect_success(cudaEventCreate(&start));
        expect_success(cudaEventDestroy(start));
    });
}

BENCHMARK(streams) {
    LaunchCounter counter;
    cudaStream_t first, second;
    expect_success(cudaStreamCreate(&first));
    expect_success(cudaStreamCreate(&second));
    measure("launch_and_wait_for_stream", 200, [&] {
        counter.launch(first);
        expect_success(cudaStreamSynchronize(first));
    });
    measure("launch_and_poll_stream", 200, [&] {
        counter.launch(first);
        while (cudaStreamQuery(first) == cudaErrorNotReady) {
        }
    });
    measure("wait_for_idle_stream", 1000, [&] { expect_success(cudaStreamSynchronize(first)); });
    measure("default_and_other_stream", 200, [&] {
        counter.launch(first);
        counter.launch();
    });
    measure("per_thread_stream", 1000, [&] { counter.launch(cudaStreamPerThread); });
    measure_events(counter, first, second);

    int calls = 0, queued = 0;
    measure("host_function", 50, [&] {
        counter.launch(first);
        cudaLaunchHostFunc(
            first, [](void *count) { ++*static_cast<int *>(count); }, &calls);
        queued++;
    });
    expect_equal(calls, queued);
    cudaStreamDestroy(first);
    cudaStreamDestroy(second);
    measure("create_stream_and_launch", 20, [&] {
        expect_success(cudaStreamCreate(&first));
        counter.launch(first);
        expect_success(cudaStreamSynchronize(first));
        expect_success(cudaStreamDestroy(first));
    });
}
