// host_writes WHEN COUNT: the host sets the last of COUNT managed bytes at the moment that WHEN
// names. Prints the status of the wait that follows.
#include <stdio.h>
#include <string.h>

__global__ void store(char *target) { *target = 1; }
__global__ void store_through(char **table) { **table = 1; }
__global__ void load(char *target, const char *source) { *target = *source; }

int main(int, char **arguments) {
    auto is = [&](const char *when) { return strcmp(arguments[1], when) == 0; };
    size_t count = strtoul(arguments[2], nullptr, 10);
    char *managed, *device, **table;
    cudaMallocManaged(&managed, count);
    cudaMalloc(&device, 1);
    cudaMalloc(&table, sizeof device);
    cudaMemcpy(table, &device, sizeof device, cudaMemcpyDefault);
    memset(managed, 0, count);

    if (is("during-store") || is("after-store")) store<<<1, 1>>>(managed);
    if (is("after-store")) cudaDeviceSynchronize();
    if (is("during-stored-pointer")) store_through<<<1, 1>>>(table);
    if (is("during-load") || is("between-loads")) load<<<1, 1>>>(device, managed);
    managed[count - 1] = 7;
    if (is("between-loads")) load<<<1, 1>>>(device, managed + count - 1);

    cudaError_t status = cudaDeviceSynchronize();
    puts(status || managed[count - 1] == 7 ? cudaGetErrorName(status) : "lost");
}
