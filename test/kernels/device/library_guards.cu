// Programs test for the libraries' include guards, and libcu++ declares names that Clang also has
// as built-in traits.
template <class Type> struct __decay;

#include "check.h"
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cublas_v2.h>
#include <cufft.h>
#include <curand_kernel.h>
#include <nvrtc.h>

#if !defined CUBLAS_API_H_ || !defined _CUFFT_H_ || !defined CURAND_H_ ||                          \
    !defined CURAND_KERNEL_H_ || !defined __NVRTC_H__ || !defined CU_COMPLEX_H_
#error "a guard is missing"
#endif

int main() { return pass(); }
