// What a benchmark program is written with. A program is one file that defines BENCHMARK(its file's
// name): it makes its data, hands `measure` a step that can be repeated, and then checks the
// result. All programs link into one executable, because starting a GPU takes longer than most of
// them run. A failed check or CUDA call ends the process; the runner goes on with the next program.
#pragma once

#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <vector>

#include <cuda_runtime.h>

struct Program {
    Program(const char *name, void (*run)());
    const char *name;
    void (*run)();
    const Program *next;
};

#define BENCHMARK(name)                                                                            \
    static void run_##name();                                                                      \
    static const Program program_##name(#name, run_##name);                                        \
    static void run_##name()

// Sizes are written for a large GPU. These shrink them by the run's scale: a count to a multiple of
// 1,024, and the side of a problem whose work grows as side^power to a multiple of 32.
int scaled(int count);
int scaled_side(int side, int power);

inline int blocks_for(int count, int block) { return (count + block - 1) / block; }

// A program gets the same numbers on every run.
unsigned random_below(unsigned limit);
std::vector<float> random_floats(size_t count, float low = 0, float high = 1);
std::vector<int> random_integers(size_t count, int limit);

// The indices at which to check a result that is too slow to recompute whole: both ends, and a
// hundred between them.
std::vector<int> samples(int count);

// The tolerance is relative above 1 and absolute below it. A NaN fails.
void expect_near(double got, double want, double tolerance);
void expect_equal(long long got, long long want);
void expect_success(cudaError_t status);

// Reports a figure that is not a time.
void report(const char *label, double value);

// Times phases by the host's clock: `steps` calls of `step`, then a wait for the device. A program
// that measures several things gives each a label.
void measure_phases(const char *label, int steps, void (*call)(void *), void *step);

template <typename Step> void measure(const char *label, int steps, Step step) {
    auto call = [](void *erased) { (*static_cast<Step *>(erased))(); };
    measure_phases(label, steps, call, &step);
}

template <typename Step> void measure(int steps, Step step) { measure(nullptr, steps, step); }

// One cudaMalloc allocation, which converts to its pointer.
template <typename T> class DeviceArray {
  public:
    explicit DeviceArray(size_t count) : count_(count) {
        expect_success(cudaMalloc(&data_, bytes()));
        clear();
    }
    explicit DeviceArray(const std::vector<T> &values) : DeviceArray(values.size()) {
        write(values);
    }
    DeviceArray(const DeviceArray &) = delete;
    DeviceArray &operator=(const DeviceArray &) = delete;
    ~DeviceArray() { cudaFree(data_); }

    operator T *() const { return data_; }
    T *data() const { return data_; }
    size_t bytes() const { return count_ * sizeof(T); }
    void clear() { expect_success(cudaMemsetAsync(data_, 0, bytes())); }

    void write(const std::vector<T> &values) {
        expect_success(cudaMemcpy(data_, values.data(), bytes(), cudaMemcpyHostToDevice));
    }
    std::vector<T> read() const {
        std::vector<T> values(count_);
        expect_success(cudaMemcpy(values.data(), data_, bytes(), cudaMemcpyDeviceToHost));
        return values;
    }
    T at(size_t index) const {
        T value;
        expect_success(cudaMemcpy(&value, data_ + index, sizeof(T), cudaMemcpyDeviceToHost));
        return value;
    }

  private:
    T *data_ = nullptr;
    size_t count_;
};
