// A kernel that reads PTX's %dynamic_smem_size gets it from the context's dynamic_bytes, which the
// runtime writes only for kernels with this flag. It is one of ImageKernel's flags.
#pragma once

enum { KERNEL_READS_DYNAMIC_BYTES = 1 << 27 };
