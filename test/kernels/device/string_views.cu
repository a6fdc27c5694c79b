// std::string_view works on text that is known only at run time.
// flags: --expt-relaxed-constexpr
#include "check.h"
#include <string_view>

enum { COUNT = 7 };

__host__ __device__ int sign(int x) { return (x > 0) - (x < 0); }

__host__ __device__ void examine(const char *a, const char *b, int *out) {
    std::string_view first(a), second(b);
    const int answers[COUNT] = {
        (int)first.size(),           first == second,
        sign(first.compare(second)), std::string_view(a, 3) == std::string_view(b, 3),
        (int)first.find('\xe9'),     (int)first.find("fe"),
        (int)second.find('z')};
    for (int i = 0; i < COUNT; i++) out[i] = answers[i];
}

__global__ void run(const char *a, const char *b, int *out) { examine(a, b, out); }

int main() {
    char *text;
    int *got, want[COUNT];
    OK(cudaMallocManaged(&text, 32));
    OK(cudaMallocManaged(&got, sizeof want));
    strcpy(text, "caf\xe9 coffee");
    strcpy(text + 16, "cafe");
    run<<<1, 1>>>(text, text + 16, got);
    OK(cudaDeviceSynchronize());
    examine(text, text + 16, want);
    for (int i = 0; i < COUNT; i++) CHECK_EQ(got[i], want[i]);
    return pass();
}
