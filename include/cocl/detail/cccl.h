// Settings for CCCL, which is Thrust, CUB and libcu++. It always includes the runtime API first.
#pragma once

// Its profiling ranges would make even a sort on the host need libcocl, which holds NVTX here.
#ifndef CCCL_DISABLE_NVTX
#define CCCL_DISABLE_NVTX
#endif

// It deprecates much that programs for CUDA 12 use, and they may be built with -Werror.
#ifndef CCCL_IGNORE_DEPRECATED_API
#define CCCL_IGNORE_DEPRECATED_API
#endif
