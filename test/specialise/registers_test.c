// The register limits chosen from the reports of NVIDIA's assembler.
#include "builder/log.h"
#include "../kernels/check.h"
#include "runtime/module/registers.h"

int main(void) {
    struct cudaDeviceProp large = {.maxThreadsPerMultiProcessor = 2048,
                                   .maxBlocksPerMultiProcessor = 32,
                                   .sharedMemPerMultiprocessor = 96 << 10};
    struct cudaDeviceProp small = large;
    small.maxThreadsPerMultiProcessor = 1536;
    CHECK(!registers_to_fill(&small, 40, 256, 0) && registers_to_fill(&small, 41, 256, 0) == 40);
    CHECK(registers_in_log("ptxas info    : 0 bytes gmem\n"
                           "ptxas info    : Used 40 registers, used 0 barriers\n") == 40);
    CHECK(!registers_in_log(""));
    CHECK(registers_to_fill(&large, 33, 256, 0) == 32 &&
          registers_to_fill(&large, 40, 1024, 0) == 32);
    CHECK(!registers_to_fill(&large, 32, 256, 0) && !registers_to_fill(&large, 41, 256, 0));
    CHECK(!registers_to_fill(&large, 40, 32, 0) && !registers_to_fill(&large, 40, 256, 48 << 10));
    CHECK(!registers_to_fill(&large, 0, 256, 0) && !registers_to_fill(&large, 40, 0, 0));
    CHECK(registers_to_launch(1024) == 64 && !registers_to_launch(256));
    return pass();
}
