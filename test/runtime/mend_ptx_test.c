// The instructions that NVIDIA's assembler gets wrong are rewritten, and all others are kept.
#include <string.h>

#include "../kernels/check.h"
#include "runtime/build/mend_ptx.h"

#define KEPT ".entry k()\n\n\tneg.s32 \t%r1, %r2;\n\tadd.s16 \t%rs1, %rs2, 1;\n"

static void check(const char *ptx, const char *want) {
    CHECK(ptx_needs_mending(ptx) == (strcmp(ptx, want) != 0));
    char *got = mended_ptx(ptx);
    CHECK(got && strcmp(got, want) == 0);
    free(got);
}

int main(void) {
    check(KEPT, KEPT);
    check(KEPT "\tneg.s16 \t%rs1, %rs2;\n" KEPT, KEPT "\tmul.lo.s16 %rs1, %rs2, -1;\n" KEPT);
    check("\tsub.s16 \t%rs1, 5, %rs3;", "\tmad.lo.s16 %rs1, %rs3, -1, 5;\n");
    check("\tabs.s16 \t%rs1, %rs2;\n",
          "\t{ .reg .b16 minus; mul.lo.s16 minus, %rs2, -1; max.s16 %rs1, %rs2, minus; }\n");
    return pass();
}
