// Wraps the header in which CCCL finds out its compiler, in our copy or in a program's own. CCCL
// takes __NVCC__ to mean that it need not allow for Clang's rules, and __clang__ to mean that there
// is a host side, even under NVRTC. So the misleading macros are hidden from that header alone.
#pragma once
#pragma clang system_header

#pragma push_macro("__NVCC__")
#pragma push_macro("__clang__")
#pragma push_macro("__GNUC__")

#ifdef __CUDACC_RTC__
#undef __clang__
#undef __GNUC__
// CCCL avoids this feature in Clang 19, where it is faulty, but only if it sees Clang.
#undef __cpp_pack_indexing
// NVRTC has these built in.
#define CUDART_VERSION (__CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10)
#define __NV_BUILTIN_INITIALIZER_LIST
#define __NV_BUILTIN_MOVE_FORWARD
namespace std {
enum class align_val_t : size_t;
}
#else
// Clang's own CUDA headers include this, and CCCL then takes the version from it.
#include <cuda.h>
#undef __NVCC__
// Otherwise -rdc would let device code call the algorithms, and they need the host's runtime API.
#ifndef CCCL_DISABLE_CDP
#define CCCL_DISABLE_CDP
#endif
#endif

#include_next <cuda/std/__cccl/compiler.h>

#pragma pop_macro("__NVCC__")
#pragma pop_macro("__clang__")
#pragma pop_macro("__GNUC__")
