// Includes the file that COCL_BLAS_SIZED_TEMPLATE names twice: for cuBLAS's functions whose sizes
// are ints, and for their twins with 64-bit sizes, whose names end in _64. There, COCL_I is the
// type of a size and COCL_BLAS_SIZED(name) makes a name. Afterwards both are left as for ints.

#undef COCL_I
#undef COCL_BLAS_SIZED
#define COCL_I int64_t
#define COCL_BLAS_SIZED(name) name##_64
#include COCL_BLAS_SIZED_TEMPLATE

#undef COCL_I
#undef COCL_BLAS_SIZED
#define COCL_I int
#define COCL_BLAS_SIZED(name) name
#include COCL_BLAS_SIZED_TEMPLATE

#undef COCL_BLAS_SIZED_TEMPLATE
