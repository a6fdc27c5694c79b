// How much the process grows over a million launches, and over a million allocations and frees.
#include "counter.h"
#include "process.h"

// The first tenth is a warm-up, in which pools and queues reach their size.
template <typename Step> static void report_growth(const char *label, Step step) {
    auto repeat = [&](int count) {
        for (int i = 1; i <= count; i++) {
            step(i);
            if (i % 10000 == 0) expect_success(cudaDeviceSynchronize());
        }
        return process_megabytes("VmRSS");
    };
    double before = repeat(100000);
    report(label, repeat(1000000) - before);
}

BENCHMARK(endurance) {
    LaunchCounter counter;
    report_growth("million_launches", [&](int) { counter.launch(); });
    report_growth("million_allocations", [&](int i) {
        void *memory;
        expect_success(cudaMalloc(&memory, 256 << i % 12));
        expect_success(cudaFree(memory));
    });
}
