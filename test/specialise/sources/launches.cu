// Launches for the scripts beside this folder. The first argument names what to do; each part
// checks its own results.
#include "check.h"

#include <string.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <vector>

constexpr int BLOCK = 64;

struct Line {
    long long offset;
    short slope;
};

__global__ void draw(long long *out, Line line, int step) {
    out[threadIdx.x] += line.offset + line.slope * (int)threadIdx.x + step;
}

// If `total` and `term` were wrongly taken to be apart, `term` would be read only once.
__global__ void add_repeatedly(int *total, const int *term, int index, int times) {
    for (int i = 0; i < times; i++) *total += term[index];
}

__global__ void series(float *out, int terms, int divisor) {
    float x = (float)threadIdx.x / divisor, sum = 0;
    for (int i = 1; i <= terms; i++) sum += sinf(x * i) / divisor + sqrtf(divisor) * x / terms;
    out[threadIdx.x] = sum * terms + __expf(1.0f / divisor);
}

__global__ void add_place(int *out, int count) {
    int i = (blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x;
    if (i >= count) return;
    out[i] += i + gridDim.x;
}

template <typename T> static T *zeros(size_t count) {
    T *array;
    OK(cudaMalloc(&array, count * sizeof(T)));
    OK(cudaMemset(array, 0, count * sizeof(T)));
    return array;
}

template <typename T> static T value_at(const T *pointer) {
    T value;
    OK(cudaMemcpy(&value, pointer, sizeof value, cudaMemcpyDeviceToHost));
    return value;
}

static int sum_of_four(int *total, const int *term, int index) {
    int one = 1;
    OK(cudaMemcpy((int *)term + index, &one, sizeof one, cudaMemcpyHostToDevice));
    OK(cudaMemcpy(total, &one, sizeof one, cudaMemcpyHostToDevice));
    add_repeatedly<<<1, 1>>>(total, term, index, 4);
    return value_at(total);
}

static void overlap() {
    int *a = zeros<int>(64), *b = zeros<int>(64), *c = zeros<int>(64);
    CHECK_EQ(sum_of_four(a, c, 0), 5);
    CHECK_EQ(sum_of_four(a, a, 0), 16);
    CHECK_EQ(sum_of_four(a + 1, a, 1), 16);
    // These pointers lie outside the allocation that they lead to, and perhaps in the next.
    CHECK_EQ(sum_of_four(a, a + 64, -64), 16);
    CHECK_EQ(sum_of_four(b, b - 100, 100), 16);
    CHECK_EQ(sum_of_four(a, c, 0), 5);
}

// Large enough for blocks to be merged, 4, 2 and 1 to a work-group. The last pointer is misaligned.
static void grids() {
    int units;
    OK(cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, 0));
    for (int width : {512, 514, 513}) {
        int count = width * units * BLOCK - 3, *out = zeros<int>(count + 2);
        int *first = out + width % 2;
        add_place<<<dim3(width, units), BLOCK>>>(first, count);
        std::vector<int> got(count + 1);
        OK(cudaMemcpy(got.data(), first, got.size() * sizeof(int), cudaMemcpyDeviceToHost));
        for (int i = 0; i <= count; i++) CHECK_EQ(got[i], i < count ? i + width : 0);
    }
}

// Launches `draw` and checks the total, where `step_of` gives each launch's last argument.
template <typename Step> static void draw_many(int launches, Step step_of) {
    long long *out = zeros<long long>(BLOCK), want = 0;
    Line line = {-(1LL << 40), -3};
    for (int i = 0; i < launches; i++) {
        draw<<<1, BLOCK>>>(out, line, step_of(i));
        want += line.offset + line.slope * (BLOCK - 1) + step_of(i);
        if (i % 8 == 0) OK(cudaDeviceSynchronize());
    }
    CHECK_EQ(value_at(out + BLOCK - 1), want);
    OK(cudaFree(out));
}

static void draw_steadily(int launches) {
    draw_many(launches, [](int) { return -7; });
}

static void late_change() {
    draw_many(10020, [](int i) { return i < 10000 ? -7 : 5; });
}

static void ever_changing() {
    draw_many(400, [](int i) { return i; });
}

static void print_bits() {
    float *out = zeros<float>(BLOCK);
    series<<<1, BLOCK>>>(out, 5, 7);
    for (int i = 0; i < BLOCK; i++) printf("%a\n", value_at(out + i));
}

// Each of these comes while a build is under way.
static void interruptions() {
    draw_steadily(1);
    pid_t child = fork();
    if (child == 0) _exit(cudaDeviceSynchronize() == cudaErrorInitializationError ? 0 : 1);
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
    OK(cudaDeviceReset());
    draw_steadily(1);
    std::thread([] { draw_many(1, [](int) { return 1; }); }).join();
}

int main(int argc, char **argv) {
    const struct {
        const char *name;
        void (*run)();
    } parts[] = {
        {"overlap", overlap},
        {"grids", grids},
        {"no-launch", [] { OK(cudaFree(zeros<int>(1))); }},
        {"once", [] { draw_steadily(1); }},
        {"steady", [] { draw_steadily(100); }},
        {"late-change", late_change},
        {"ever-changing", ever_changing},
        {"bits", print_bits},
        {"interruptions", interruptions},
    };
    for (auto part : parts) {
        if (argc != 2 || strcmp(argv[1], part.name) != 0) continue;
        part.run();
        return pass();
    }
    FAIL("no such part");
}
