// Runs the programs named on the command line, and prints one line for each thing the runner needs:
//
//   device NAME                  the device, first
//   time LABEL FIRST MEDIAN      seconds for the first phase, and for the later ones
//   value LABEL NUMBER
//   pass PROGRAM                 its checks held
//
// usage: suite SCALE SETTLE PROGRAM...
// SETTLE is the seconds for which phases are repeated, untimed, after the first. It lets clocks
// rise and background builds finish.
#include "bench.h"

#include <algorithm>
#include <chrono>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

namespace {

constexpr int TIMED_PHASES = 5;
constexpr double ENOUGH_SECONDS = 0.25; // slow phases are steady, and need fewer repeats
constexpr unsigned PROGRAM_LIMIT_SECONDS = 120;

const Program *programs;
const Program *current;
double scale;
double settle_seconds;
uint64_t random_state;

double now() {
    auto time = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration<double>(time).count();
}

double time_phase(int steps, void (*call)(void *), void *step) {
    double start = now();
    for (int i = 0; i < steps; i++) call(step);
    expect_success(cudaDeviceSynchronize());
    double seconds = now() - start;
    expect_success(cudaGetLastError());
    return seconds;
}

int round_up(double value, int multiple) { return (int)ceil(value / multiple) * multiple; }

const Program *find_program(const char *name) {
    for (const Program *program = programs; program; program = program->next)
        if (strcmp(program->name, name) == 0) return program;
    fprintf(stderr, "no program is named %s\n", name);
    exit(2);
}

} // namespace

Program::Program(const char *name, void (*run)()) : name(name), run(run), next(programs) {
    programs = this;
}

int scaled(int count) { return round_up(count * scale, 1024); }

int scaled_side(int side, int power) { return round_up(side * pow(scale, 1.0 / power), 32); }

unsigned random_below(unsigned limit) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (unsigned)((random_state >> 32) * limit >> 32);
}

std::vector<float> random_floats(size_t count, float low, float high) {
    std::vector<float> values(count);
    for (float &value : values) value = low + (high - low) * (random_below(1 << 24) * 0x1p-24f);
    return values;
}

std::vector<int> random_integers(size_t count, int limit) {
    std::vector<int> values(count);
    for (int &value : values) value = (int)random_below(limit);
    return values;
}

std::vector<int> samples(int count) {
    std::vector<int> indices = random_integers(100, count);
    indices.insert(indices.end(), {0, count - 1});
    return indices;
}

void expect_near(double got, double want, double tolerance) {
    if (fabs(got - want) <= tolerance * fmax(1.0, fabs(want))) return;
    fprintf(stderr, "wrong result: got %.9g, want %.9g\n", got, want);
    exit(1);
}

void expect_equal(long long got, long long want) {
    if (got == want) return;
    fprintf(stderr, "wrong result: got %lld, want %lld\n", got, want);
    exit(1);
}

void expect_success(cudaError_t status) {
    if (status == cudaSuccess) return;
    fprintf(stderr, "%s\n", cudaGetErrorString(status));
    exit(1);
}

void report(const char *label, double value) { printf("value %s %.9g\n", label, value); }

void measure_phases(const char *label, int steps, void (*call)(void *), void *step) {
    expect_success(cudaDeviceSynchronize());
    double first = time_phase(steps, call, step);
    for (double spent = 0; spent < settle_seconds;) spent += time_phase(steps, call, step);

    std::vector<double> times;
    for (double spent = 0; times.size() < TIMED_PHASES && spent < ENOUGH_SECONDS;) {
        times.push_back(time_phase(steps, call, step));
        spent += times.back();
    }
    std::sort(times.begin(), times.end());
    printf("time %s %.9g %.9g\n", label ? label : current->name, first,
           times[(times.size() - 1) / 2]);
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fprintf(stderr, "usage: %s SCALE SETTLE PROGRAM...\n", argv[0]);
        return 2;
    }
    scale = strtod(argv[1], nullptr);
    settle_seconds = strtod(argv[2], nullptr);
    setvbuf(stdout, nullptr, _IOLBF, 0);

    cudaDeviceProp device;
    expect_success(cudaGetDeviceProperties(&device, 0));
    printf("device %s\n", device.name);

    for (int i = 3; i < argc; i++) {
        current = find_program(argv[i]);
        random_state = 1;
        alarm(PROGRAM_LIMIT_SECONDS);
        current->run();
        printf("pass %s\n", current->name);
    }
    return 0;
}
