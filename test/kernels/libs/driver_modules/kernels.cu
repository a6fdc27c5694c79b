#include <assert.h>

texture<float, 1> line;
texture<unsigned char, 2, cudaReadModeNormalizedFloat> picture;

extern "C" {
__global__ void affine(char factor, double *values, float term) {
    values[blockIdx.x * blockDim.x + threadIdx.x] =
        factor * (blockIdx.x * blockDim.x + threadIdx.x) + term;
}

__global__ void sample(double *values, cudaTextureObject_t object) {
    values[0] = tex1Dfetch(line, 1);
    values[1] = tex2D(picture, 2, 1);
    values[2] = tex2D<unsigned char>(object, 1, 0);
}

__global__ void fail(int zero) { assert(zero); }
}
