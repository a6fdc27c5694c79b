// flags: -arch=sm_80
// Every kind of function in cuda_bf16.h gives the correctly rounded result, over edge values.
#include <cuda_bf16.h>

typedef __nv_bfloat16 Scalar;
typedef __nv_bfloat162 Pair;
const int FRACTION = 7;
#define NAME(before, after) before##bfloat16##after

#include "float16.h"
