// The register limits chosen from the reports of NVIDIA's assembler.
#include "../kernels/check.h"
#include "runtime/kernel/registers.h"

int main(void) {
    CHECK(registers_in_log("ptxas info    : 0 bytes gmem\n"
                           "ptxas info    : Used 40 registers, used 0 barriers\n") == 40);
    CHECK(!registers_in_log(""));
    CHECK(registers_to_fill(33, 256, 0) == 32 && registers_to_fill(40, 1024, 0) == 32);
    CHECK(!registers_to_fill(32, 256, 0) && !registers_to_fill(41, 256, 0));
    CHECK(!registers_to_fill(40, 32, 0) && !registers_to_fill(40, 256, 48 << 10));
    CHECK(!registers_to_fill(0, 256, 0) && !registers_to_fill(40, 0, 0));
    CHECK(registers_to_launch(1024) == 64 && !registers_to_launch(256));
    return pass();
}
