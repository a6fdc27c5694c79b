// cocl-tune-blas times one large product with each of a list of tunings for CLBlast, and saves the
// quickest for cuBLAS. The factors are small whole numbers, so a right product is exact.
#include <cublas_v2.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "libraries/blas/saved_tunings.h"
#include "util/basics.h"

static const char usage[] =
    "usage: cocl-tune-blas [--doubles] [--order N] [--seconds N] [--choose N] [--help]\n"
    "Finds the quickest way for cuBLAS to multiply large matrices on the first device, and saves "
    "it.\n"
    "--doubles tunes for doubles, and not floats.\n"
    "--order is that of the matrices: by default 4096, or 512 on a CPU.\n"
    "--seconds is the time after which no more tunings are tried: by default 300.\n"
    "--choose saves the tuning of that number, whatever its time, if its product is right.\n";

// A tile's sides and depth, a work-group's sides, the width of vectors, and whether tiles go
// through local memory. The first are for CPUs.
static const struct {
    size_t rows, columns, depth, group_rows, group_columns, width, is_local;
} candidates[] = {
    {32, 32, 16, 2, 4, 8, 0},     {32, 16, 16, 1, 2, 8, 0},    {64, 32, 32, 2, 8, 16, 0},
    {16, 8, 16, 1, 1, 8, 0},      {64, 64, 16, 8, 8, 4, 0},    {64, 64, 16, 8, 8, 4, 1},
    {128, 128, 16, 16, 16, 4, 1}, {128, 64, 16, 16, 8, 4, 1},  {128, 128, 32, 16, 16, 4, 1},
    {128, 128, 16, 8, 16, 4, 1},  {128, 128, 16, 16, 8, 4, 1}, {64, 128, 16, 8, 16, 4, 1},
    {64, 64, 16, 16, 16, 4, 1},   {64, 64, 32, 16, 8, 2, 1},   {128, 64, 32, 16, 16, 2, 1},
    {128, 128, 16, 16, 16, 4, 0}, {32, 32, 32, 8, 8, 2, 1},    {64, 32, 16, 16, 4, 4, 0},
};
enum { FIRST_FOR_GPUS = 5, MOST_ORDER = 16384 };

static struct {
    bool is_double;
    int order, seconds, choice;
} options = {.seconds = 300};

static cublasHandle_t handle;
static void *factor, *result, *host;
static size_t bytes;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static Tuning tuning_of(int number) {
    __auto_type c = candidates[number - 1];
    return (Tuning){{[MWG] = c.rows,
                     [NWG] = c.columns,
                     [KWG] = c.depth,
                     [KWI] = 2,
                     [KREG] = 1,
                     [MDIMC] = c.group_rows,
                     [MDIMA] = c.group_rows,
                     [NDIMC] = c.group_columns,
                     [NDIMB] = c.group_columns,
                     [VWM] = c.width,
                     [VWN] = smaller(c.width, c.columns / c.group_columns),
                     [SA] = c.is_local,
                     [SB] = c.is_local,
                     [STRM] = c.is_local,
                     [STRN] = c.is_local}};
}

static int factor_at(size_t element) { return (int)(element * 2654435761u >> 16 & 7) - 3; }

// Multiplies the square by a vector, and the factor by it twice, which must come to the same.
static bool result_is_right(void) {
    static double once[MOST_ORDER], difference[MOST_ORDER];
    size_t n = (size_t)options.order;
    if (cudaMemcpy(host, result, bytes, cudaMemcpyDeviceToHost) != cudaSuccess) return false;
    for (size_t i = 0; i < n; i++) once[i] = difference[i] = 0;
    for (size_t j = 0; j < n; j++)
        for (size_t i = 0, at = j * n; i < n; i++, at++) {
            once[i] += factor_at(at) * (double)(j + 1);
            difference[i] +=
                (options.is_double ? ((double *)host)[at] : ((float *)host)[at]) * (double)(j + 1);
        }
    for (size_t j = 0; j < n; j++)
        for (size_t i = 0; i < n; i++) difference[i] -= factor_at(j * n + i) * once[j];
    for (size_t i = 0; i < n; i++)
        if (difference[i] != 0) return false;
    return true;
}

static bool square(void) {
    int n = options.order;
    cublasStatus_t status =
        options.is_double ? cublasDgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &(double){1},
                                        factor, n, factor, n, &(double){0}, result, n)
                          : cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &(float){1},
                                        factor, n, factor, n, &(float){0}, result, n);
    return status == CUBLAS_STATUS_SUCCESS && cudaDeviceSynchronize() == cudaSuccess;
}

// Prints and gives the least time of a product, which is infinite if it fails or is wrong.
static double measure(void) {
    double least = INFINITY;
    bool works = cudaMemset(result, 0, bytes) == cudaSuccess && square() && result_is_right();
    for (int round = 0; round < 5 && works; round++) {
        double start = now();
        works = square();
        least = fmin(least, now() - start);
    }
    if (works)
        printf("%.3f ms\n", 1000 * least);
    else
        puts("doesn't work here");
    fflush(stdout);
    return works ? least : INFINITY;
}

static bool make_matrices(void) {
    size_t count = (size_t)options.order * (size_t)options.order;
    bytes = count * (options.is_double ? sizeof(double) : sizeof(float));
    if (!(host = malloc(bytes))) return false;
    for (size_t at = 0; at < count; at++)
        if (options.is_double)
            ((double *)host)[at] = factor_at(at);
        else
            ((float *)host)[at] = (float)factor_at(at);
    return cudaMalloc(&factor, bytes) == cudaSuccess && cudaMalloc(&result, bytes) == cudaSuccess &&
           cudaMemcpy(factor, host, bytes, cudaMemcpyHostToDevice) == cudaSuccess;
}

static bool read_number(const char *word, long least, long most, int *number) {
    char *end = NULL;
    long value = word ? strtol(word, &end, 10) : 0;
    *number = (int)value;
    return end && end != word && !*end && value >= least && value <= most;
}

static bool read_options(char **words) {
    for (bool is_valid = true; *words; words++) {
        if (strcmp(*words, "--doubles") == 0)
            options.is_double = true;
        else if (strcmp(*words, "--order") == 0)
            is_valid = read_number(*++words, 64, MOST_ORDER, &options.order);
        else if (strcmp(*words, "--seconds") == 0)
            is_valid = read_number(*++words, 0, INT_MAX, &options.seconds);
        else if (strcmp(*words, "--choose") == 0)
            is_valid = read_number(*++words, 1, COUNT_OF(candidates), &options.choice);
        else
            is_valid = false;
        if (!is_valid) return false;
    }
    return true;
}

static int fail(const char *message) {
    fprintf(stderr, "cocl-tune-blas: error: %s\n", message);
    return 1;
}

// Gives the number of the best tuning, or 0 if none is clearly quicker than the present one.
static int search(const coclQueue *queue, CLBlastPrecision precision) {
    const int count = COUNT_OF(candidates);
    double end = now() + options.seconds;
    printf("present tuning: ");
    double time_to_beat = 0.97 * measure();
    int best = 0, first = queue->deviceFlags & coclDeviceIsCpu ? 0 : FIRST_FOR_GPUS;
    for (int i = 0; options.choice ? i == 0 : i < count && now() < end; i++) {
        int number = options.choice ? options.choice : (first + i) % count + 1;
        Tuning tuning = tuning_of(number);
        if (!apply_tuning(queue->device, precision, &tuning)) continue;
        printf("tuning %d: ", number);
        double time = measure();
        if (time < (options.choice ? INFINITY : time_to_beat)) best = number, time_to_beat = time;
    }
    return best;
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--help") == 0) return fputs(usage, stdout) < 0;
    if (!read_options(argv + 1)) {
        fputs(usage, stderr);
        return 2;
    }
    coclQueue queue;
    if (cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS ||
        coclStreamBegin(NULL, &queue) != cudaSuccess || coclStreamEnd(&queue) != cudaSuccess)
        return fail("no device works; cocl-info may say why");
    if (options.is_double && !(queue.deviceFlags & coclDeviceHasFp64))
        return fail("the device has no doubles");
    if (!options.order) options.order = queue.deviceFlags & coclDeviceIsCpu ? 512 : 4096;
    if (!make_matrices()) return fail("the matrices don't fit; give a smaller --order");

    // Whatever the order, the product must use the kernel for large ones.
    CLBlastPrecision precision =
        options.is_double ? CLBlastPrecisionDouble : CLBlastPrecisionSingle;
    CLBlastOverrideParameters(queue.device, "GemmRoutine", precision, 1,
                              &(const char *){"XGEMM_MIN_INDIRECT_SIZE"}, &(size_t){1});
    int best = search(&queue, precision);
    if (!best)
        return options.choice ? fail("that tuning was not saved") : puts("Nothing changed.") < 0;
    Tuning tuning = tuning_of(best);
    if (!save_tuning(queue.device, precision, &tuning))
        return fail("the cache can't be written; set COCL_CACHE_DIR");
    return printf("Saved tuning %d.\n", best) < 0;
}
