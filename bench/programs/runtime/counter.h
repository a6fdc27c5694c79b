// The smallest kernel whose launches can be checked: it counts them.
#pragma once

#include "bench.h"

static __global__ void increment(int *counter) { ++*counter; }

class LaunchCounter {
  public:
    ~LaunchCounter() { expect_equal(counter_.at(0), launches_); }

    void launch(cudaStream_t stream = 0) {
        increment<<<1, 1, 0, stream>>>(counter_);
        launches_++;
    }
    // For launches made by replaying a graph.
    void expect_more(int launches) { launches_ += launches; }

  private:
    DeviceArray<int> counter_{1};
    int launches_ = 0;
};
