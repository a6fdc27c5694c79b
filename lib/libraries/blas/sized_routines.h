// The classic functions of one width, in all four precisions, for routines.c.
#define COCL_BLAS_TEMPLATE "libraries/blas/routines.h"
#include <detail/cublas_precisions.h>
