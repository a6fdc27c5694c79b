// Wraps the system's header of this name, and adds nothing to it except inside CCCL.
//
// CCCL finds the driver API by opening libcuda.so.1 and looking up cuGetProcAddress there. That
// library may be absent, or NVIDIA's, or a second copy of our runtime, and none of those knows the
// program's streams. So the two calls that follow CCCL's include of this header are made to give
// the function that the program is linked with. Each macro removes itself when it is used.
#pragma GCC system_header
#include_next <dlfcn.h>

#if (defined(_CUDA___DRIVER_DRIVER_API_H) || defined(_CUDA___DRIVER_ENTRY_POINT_H)) &&             \
    !defined(__COCL_CCCL_HAS_DRIVER)
#define __COCL_CCCL_HAS_DRIVER
#include <cuda.h>

inline void *__cocl_driver_lookup() { return (void *)cuGetProcAddress; }

#pragma push_macro("dlopen")
#pragma push_macro("dlsym")
#define dlopen(library, flags) _Pragma("pop_macro(\"dlopen\")") __cocl_driver_lookup()
#define dlsym(handle, name) _Pragma("pop_macro(\"dlsym\")") __cocl_driver_lookup()
#endif
