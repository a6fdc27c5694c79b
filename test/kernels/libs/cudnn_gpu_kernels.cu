// flags: -lcudnn
// environment: COCL_GPU_KERNELS=1
// labels: slow
// More random cases, of every type, with the matrix products that GPUs run.
#define CASES 600
#include "cudnn_random.cu"
