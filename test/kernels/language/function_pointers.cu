// Device function pointers are ordinary values: they sit in tables, differ from lane to lane,
// compare equal across kernels, and survive a round trip through the host.
#include "check.h"

const int N = 96;
typedef int (*Binary)(int, int);
typedef void (*Update)(int *, int);
struct Bound {
    int operand;
    Binary function;
};

__host__ __device__ int add(int a, int b) { return a + b; }
__host__ __device__ int subtract(int a, int b) { return a - b; }
__host__ __device__ int multiply(int a, int b) { return a * b; }
__host__ __device__ int larger(int a, int b) { return a > b ? a : b; }
__device__ void add_thread(int *p, int x) { *p += x + threadIdx.x; }
__device__ void scale(int *p, int x) { *p *= x; }

__device__ Binary table[4] = {add, subtract, multiply, larger};
__constant__ Update updates[2] = {add_thread, scale};
__device__ Binary chosen;

__global__ void from_table(int *out) {
    int t = threadIdx.x;
    out[t] = table[t % 4](t, table[t / 4 % 4](7, t));
}

__global__ void from_arguments(int *out, Binary function, Bound bound, Binary absent) {
    int t = threadIdx.x, x = bound.function(function(t, 5), bound.operand);
    out[t] = absent ? absent(x, x) : x;
}

__global__ void choose(int which) { chosen = which ? multiply : subtract; }

__global__ void from_variable(int *out) {
    int t = threadIdx.x;
    out[t] = chosen(t, 3) + (chosen == table[2] ? 1000 : 0) + (chosen == subtract ? 5000 : 0);
}

// One callee is handed private, shared and global addresses.
__global__ void through_every_space(int *out) {
    __shared__ int tile[N];
    int t = threadIdx.x, mine = 1;
    tile[t] = 2;
    out[t] = 3;
    Update update = updates[t & 1];
    update(&mine, 10);
    update(&tile[t], 20);
    update(&out[t], 30);
    __syncthreads();
    out[t] += mine + tile[t ^ 1];
}

int main() {
    const Binary on_host[4] = {add, subtract, multiply, larger};
    int *out, got[N];
    OK(cudaMalloc(&out, sizeof got));
    auto fetch = [&] {
        OK(cudaGetLastError());
        OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    };
    from_table<<<1, N>>>(out);
    fetch();
    for (int t = 0; t < N; t++) CHECK_EQ(got[t], on_host[t % 4](t, on_host[t / 4 % 4](7, t)));

    Binary copies[4];
    OK(cudaMemcpyFromSymbol(copies, table, sizeof copies));
    for (int i = 0; i < 4; i++) {
        from_arguments<<<1, N>>>(out, copies[i], Bound{9, copies[3 - i]}, nullptr);
        fetch();
        for (int t = 0; t < N; t++) CHECK_EQ(got[t], on_host[3 - i](on_host[i](t, 5), 9));
    }

    choose<<<1, 1>>>(1);
    from_variable<<<1, N>>>(out);
    fetch();
    for (int t = 0; t < N; t++) CHECK_EQ(got[t], t * 3 + 1000);
    OK(cudaMemcpyToSymbol(chosen, &copies[1], sizeof(Binary)));
    from_variable<<<1, N>>>(out);
    fetch();
    for (int t = 0; t < N; t++) CHECK_EQ(got[t], t - 3 + 5000);

    through_every_space<<<1, N>>>(out);
    fetch();
    for (int t = 0; t < N; t++)
        CHECK_EQ(got[t], t & 1 ? 90 + 10 + (22 + t - 1) : (33 + t) + (11 + t) + 40);
    return pass();
}
