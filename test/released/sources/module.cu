// The kernel of every image, which load.cpp runs.
__device__ int scale = 3;

extern "C" __global__ void sum(const int *values, int *result) {
    int own = values[threadIdx.x] * scale;
    for (int distance = 16; distance; distance /= 2) own += __shfl_down_sync(~0u, own, distance);
    if (threadIdx.x == 0) *result = own;
}
