// Every kind of function in cuda_fp16.h gives the correctly rounded result, over edge values.
#include <cuda_fp16.h>

typedef __half Scalar;
typedef __half2 Pair;
const int FRACTION = 10;
#define NAME(before, after) before##half##after

#include "float16.h"
