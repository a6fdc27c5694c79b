// Relocatable code that parent.cu uses.
__device__ int offset = 1;
static __device__ int own = 10;

__device__ int triple(int value) { return 3 * value; }

__global__ void child(int *values, int first) { values[threadIdx.x] = first + threadIdx.x + own; }
