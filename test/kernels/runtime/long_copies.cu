// Copies of megabytes, between odd addresses. Some devices make them by a kernel, or by a detour.
#include <string.h>
#include <vector>

#include "check.h"

int main() {
    const size_t SIZE = (4 << 20) + 5, FIRST = 1 << 20;
    std::vector<unsigned char> from(SIZE), to(SIZE + 2, 7);
    unsigned seed = 1;
    for (unsigned char &byte : from) byte = next_random(&seed);
    char *d_first, *d_second;
    OK(cudaMalloc(&d_first, SIZE + 1));
    OK(cudaMalloc(&d_second, SIZE + 3));
    OK(cudaMemcpy(d_first + 1, from.data(), SIZE, cudaMemcpyHostToDevice));
    OK(cudaMemcpy(d_second + 3, d_first + 1, SIZE, cudaMemcpyDeviceToDevice));
    OK(cudaMemcpy(&to[1], d_second + 3, FIRST, cudaMemcpyDeviceToHost));
    OK(cudaMemcpy(&to[1 + FIRST], d_second + 3 + FIRST, SIZE - FIRST, cudaMemcpyDeviceToHost));
    CHECK(memcmp(from.data(), to.data() + 1, SIZE) == 0);
    CHECK(to.front() == 7 && to.back() == 7);
    return pass();
}
