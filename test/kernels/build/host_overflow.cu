// flags: -O3
// Signed overflow wraps in host code, as programs' own random generators expect of g++.
#include "check.h"

__attribute__((noinline)) static long long next_seed(int seed) { return 1103515245 * seed + 12345; }
__attribute__((noinline)) static bool grows(int x) { return x + 1 > x; }

int main() {
    volatile int seed = 7, largest = 2147483647;
    CHECK_EQ(next_seed(seed), (int)(1103515245u * 7 + 12345));
    CHECK(!grows(largest));
    return pass();
}
