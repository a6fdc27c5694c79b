// Prints the names of the CUDA devices, and any of rusticl's variables that the process then has.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <cuda_runtime_api.h>

int main(void) {
    struct cudaDeviceProp properties;
    for (int i = 0; cudaGetDeviceProperties(&properties, i) == cudaSuccess; i++)
        printf("%s%s", i ? " " : "", properties.name);
    for (char **entry = environ; *entry; entry++)
        if (strncmp(*entry, "RUSTICL_", strlen("RUSTICL_")) == 0) printf(" %s", *entry);
}
