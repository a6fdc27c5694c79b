// Eigen supports nvcc, and Clang's CUDA, but takes __NVCC__ to mean that it need not allow for
// Clang's rules on which side a function belongs to. These are its settings for Clang.
#pragma once

#ifdef __CUDACC__
#undef EIGEN_COMP_NVCC
#define EIGEN_COMP_NVCC 0
#undef EIGEN_USING_STD
#define EIGEN_USING_STD(function) using std::function;
#endif
