// flags: --check
// also: rusticl
// environment: COCL_CACHE_LIMIT=0
// Each bad access is reported with its line, thread and place, is not made, and fails the launch.
#include "check.h"

#include <initializer_list>
#include <string.h>
#include <unistd.h>

enum { COUNT = 100, THREADS = 64, DYNAMIC_BYTES = 40 };

struct Pointers {
    int *device, *freed, *released, *managed, *pinned, *host, *null, **stored;
};

__device__ int table[5], other[5];
__constant__ int constants[3];

__device__ bool is_culprit() { return blockIdx.y == 1 && threadIdx.x == 7 && threadIdx.y == 1; }

__device__ int deep(int *p, int at, int depth) {
    if (!depth) return p[at];
    return deep(p, at, depth - 1) * 3 + deep(p, at, depth - 1);
}
enum { DEEP_LINE = __LINE__ - 3 };

// Each case has one line. `n` is COUNT, which the compiler can't know.
enum { GLOBAL_LINE = __LINE__ + 4 };
__global__ void stray(int which, Pointers p, int n, int *out) {
    int own[6] = {n, 1, 2, 3, 4, 5};
    switch (is_culprit() ? which : -1) {
    case 0: p.device[n] = 1; break;
    case 1: *out = p.device[-1]; break;
    case 2: atomicAdd(p.device + n + 200, 1); break;
    case 3: *out = p.freed[3]; break;
    case 4: *out = p.released[0]; break;
    case 5: p.managed[n] = 1; break;
    case 6: memset(p.pinned, 1, sizeof(int) * n + 1); break;
    case 7: memcpy(out, p.device + n - 1, n / 10); break;
    case 8: *(int *)((char *)p.pinned + 2) = 1; break;
    case 9: *(int4 *)out = *(int4 *)(p.device + 1); break;
    case 10: *out = *p.host; break;
    case 11: p.null[2] = 1; break;
    case 12: (*p.stored)[n] = 1; break;
    case 13: (n > 0 ? table : other)[n / 20] = 1; break;
    case 14: *out = constants[n / 25]; break;
    case 15: *out = own[n / 16]; break;
    }
}

enum { SHARED_LINE = __LINE__ + 7 };
__global__ void meeting(int which, Pointers p, int n, int *out) {
    __shared__ int tile[THREADS], *volatile kept;
    extern __shared__ int dynamic[];
    tile[threadIdx.x + 32 * threadIdx.y] = n;
    __syncthreads();
    switch (is_culprit() ? which : -1) {
    case 0: tile[n - 36] = 1; break;
    case 1: *out = tile[threadIdx.x - 8]; break;
    case 2: atomicExch(dynamic + n / 10, 1); break;
    case 3: *out = (kept = tile, kept[n]); break;
    case 4: *(long long *)(tile + n / 100) = 1; break;
    }
    __syncthreads();
    out[1] = __shfl_xor_sync(~0u, tile[threadIdx.x], 1);
}

enum { HEAP_LINE = __LINE__ + 5 };
__global__ void heap(int which, Pointers p, int n, int *out) {
    if (!is_culprit()) return;
    int own[2] = {n, n}, *block = (int *)malloc(20);
    switch (which) {
    case 0: block[n / 20] = 1; break;
    case 1: *out = block[n - 101]; break;
    case 2: free(block), *out = block[n / 50]; break;
    default: *out = deep(own, n * n, n / 50);
    }
}

static const struct Case {
    void (*kernel)(int, Pointers, int, int *);
    int which, line;
    const char *access, *place;
} cases[] = {
#define GLOBAL(which) stray, which, GLOBAL_LINE + which
#define SHARED(which) meeting, which, SHARED_LINE + which
#define HEAP(which) heap, which, HEAP_LINE + which
    {GLOBAL(0), "write 4 bytes at an illegal", "offset 400 of a device allocation of 400 bytes"},
    {GLOBAL(1), "read 4 bytes at an illegal", "offset -4 of a device allocation of 400 bytes"},
    {GLOBAL(2), "atomically update 4 bytes at an illegal", "allocation of 400 bytes"},
    {GLOBAL(3), "read 4 bytes at an illegal", "offset 12 of a freed allocation of 400 bytes"},
    {GLOBAL(4), "read 4 bytes at an illegal", "offset 0 of a freed allocation of 400 bytes"},
    {GLOBAL(5), "write 4 bytes at an illegal", "offset 400 of a managed allocation of 400 bytes"},
    {GLOBAL(6), "write 401 bytes at an illegal", "offset 0 of a pinned allocation of 400 bytes"},
    {GLOBAL(7), "read 10 bytes at an illegal", "offset 396 of a device allocation"},
    {GLOBAL(8), "write 4 bytes at an address that is not a multiple of 4", "offset 2 of a pinned"},
    {GLOBAL(9), "read 16 bytes at an address that is not a multiple of 16", "offset 4 of a device"},
    {GLOBAL(10), "read 4 bytes at an illegal", "is in no allocation"},
    {GLOBAL(11), "write 4 bytes at an illegal", "address 0x8 is in no allocation"},
    {GLOBAL(12), "write 4 bytes at an illegal", "offset 400 of a device allocation of 400 bytes"},
    {GLOBAL(13), "write 4 bytes at an illegal", "offset 20 of the variable 'table', which has 20"},
    {GLOBAL(14), "read 4 bytes at an illegal", "offset 16 of the variable 'constants'"},
    {GLOBAL(15), "read 4 bytes at an illegal", "offset 24 of the local variable 'own'"},
    {SHARED(0), "write 4 bytes at an illegal", "offset 256 of the shared variable 'tile'"},
    {SHARED(1), "read 4 bytes at an illegal", "offset -4 of the shared variable 'tile'"},
    {SHARED(2), "atomically update 4 bytes", "shared array 'dynamic', which has 40 bytes"},
    {SHARED(3), "read 4 bytes at an illegal", "of the block's shared memory"},
    {SHARED(4), "write 8 bytes at an address that is not a multiple of 8",
     "offset 4 of the shared"},
    {HEAP(0), "write 4 bytes at an illegal", "heap, outside the bounds of any block"},
    {HEAP(1), "read 4 bytes at an illegal", "heap, outside the bounds of any block"},
    {HEAP(2), "read 4 bytes at an illegal", "heap, in a block that has been freed"},
    {heap, 3, DEEP_LINE, "read 4 bytes at an illegal", "of the local variable 'own'"},
};

static Pointers allocate() {
    static int plain;
    Pointers p = {};
    const size_t bytes = COUNT * sizeof(int);
    int *successor;
    OK(cudaMalloc(&p.device, bytes));
    OK(cudaMalloc(&p.freed, bytes));
    OK(cudaFree(p.freed));
    OK(cudaMalloc(&successor, bytes));
    OK(cudaMallocAsync(&p.released, bytes, 0));
    OK(cudaFreeAsync(p.released, 0));
    OK(cudaMallocManaged(&p.managed, bytes));
    OK(cudaHostAlloc(&p.pinned, bytes, cudaHostAllocMapped));
    memset(p.pinned, 0, bytes);
    OK(cudaMalloc(&p.stored, sizeof(int *)));
    OK(cudaMemcpy(p.stored, &p.device, sizeof(int *), cudaMemcpyHostToDevice));
    p.host = &plain;
    return p;
}

static void expect(const char *message, const char *part) {
    if (!strstr(message, part)) FAIL("'%s' is not in: %s", part, message);
}

static void run(const Case &c) {
    Pointers p = allocate();
    int *out;
    OK(cudaMalloc(&out, 16));
    FILE *messages = tmpfile();
    CHECK(messages && dup2(fileno(messages), STDERR_FILENO) >= 0);
    c.kernel<<<dim3(2, 2), dim3(32, 2), DYNAMIC_BYTES>>>(c.which, p, COUNT, out);
    cudaError_t status = cudaDeviceSynchronize();

    char message[4096] = "", line[64];
    CHECK(pread(fileno(messages), message, sizeof message - 1, 0) > 0);
    fclose(messages);
    snprintf(line, sizeof line, "bad_accesses.cu:%d: kernel ", c.line);
    for (const char *part : {(const char *)line, c.access, c.place, ",1,0), thread (7,1,0)"})
        expect(message, part);
    CHECK_EQ(status,
             strstr(c.access, "multiple") ? cudaErrorMisalignedAddress : cudaErrorIllegalAddress);
    for (int i = 0; i < COUNT; i++) CHECK_EQ(p.pinned[i], 0);
    OK(cudaDeviceReset());
}

int main() {
    for (const Case &c : cases) run(c);
    return pass();
}
