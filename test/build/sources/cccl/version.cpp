#include <cuda/version>
#include <stdio.h>

int main() { printf("%d\n", CCCL_MAJOR_VERSION); }
