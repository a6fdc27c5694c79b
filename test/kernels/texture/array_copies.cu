// Array copies move the box or run of bytes that they name. Bad formats, shapes, boxes and handles
// get CUDA's codes, and a surface access out of range fails its launch.
#include "check.h"

__global__ void read_beyond(cudaSurfaceObject_t surface, int *out) {
    *out = surf2Dread<int>(surface, 4 * sizeof(int), 0);
}

int main() {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
    const cudaMemcpyKind any = cudaMemcpyDefault;
    const int numbers[12] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    int got[12];
    cudaArray_t first, second, refused;
    OK(cudaMallocArray(&first, &format, 4, 3, cudaArraySurfaceLoadStore));
    OK(cudaMallocArray(&second, &format, 4, 3));
    OK(cudaMemcpyToArray(first, 0, 0, numbers, sizeof numbers, any));
    OK(cudaMemcpyArrayToArray(second, 0, 0, first, 0, 0, sizeof numbers));
    OK(cudaMemcpy2DArrayToArray(second, 8, 0, first, 0, 1, 8, 2));
    OK(cudaMemcpy2DToArrayAsync(second, 0, 2, numbers + 3, 1, 4, 1, any));
    OK(cudaMemcpyFromArray(got, second, 4, 0, 11 * sizeof(int), any));
    const int want[11] = {1, 4, 5, 4, 5, 8, 9, 3, 9, 10, 11};
    for (int i = 0; i < 11; i++) CHECK_EQ(got[i], want[i]);

    // Here positions and widths count elements.
    cudaMemcpy3DParms copy = {first, {1, 1, 0}};
    copy.dstPtr = make_cudaPitchedPtr(got, 16, 4, 3);
    copy.extent = make_cudaExtent(2, 2, 1);
    copy.kind = any;
    OK(cudaMemcpy3D(&copy));
    CHECK(got[0] == 5 && got[1] == 6 && got[2] == 5 && got[4] == 9 && got[5] == 10);

    const cudaChannelFormatDesc three = {32, 32, 32, 0, cudaChannelFormatKindFloat};
    CHECK_EQ(cudaMallocArray(&refused, &three, 4, 4), cudaErrorInvalidChannelDescriptor);
    CHECK_EQ(cudaMalloc3DArray(&refused, &format, {2, 3, 6}, cudaArrayCubemap),
             cudaErrorInvalidValue);
    CHECK_EQ(cudaMemcpy2DToArray(first, 4, 0, numbers, 16, 16, 1, any), cudaErrorInvalidValue);
    CHECK_EQ(cudaMemcpy2DToArray(first, 0, 0, numbers, 8, 16, 2, any), cudaErrorInvalidPitchValue);
    CHECK_EQ(cudaMemcpyToArray(first, 4, 2, numbers, 16, any), cudaErrorInvalidValue);

    cudaResourceDesc resource = {cudaResourceTypeArray, {{first}}}, seen;
    cudaTextureDesc how = {};
    cudaTextureObject_t texture;
    how.filterMode = cudaFilterModeLinear;
    CHECK_EQ(cudaCreateTextureObject(&texture, &resource, &how, nullptr),
             cudaErrorInvalidFilterSetting);
    how.filterMode = cudaFilterModePoint;
    OK(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
    OK(cudaGetTextureObjectResourceDesc(&seen, texture));
    CHECK(seen.res.array.array == first);

    cudaSurfaceObject_t surface;
    int *out;
    OK(cudaCreateSurfaceObject(&surface, &resource));
    OK(cudaMalloc(&out, sizeof *out));
    read_beyond<<<1, 1>>>(surface, out);
    CHECK_EQ(cudaDeviceSynchronize(), cudaErrorIllegalAddress);
#ifdef __COCL__ // CUDA leaves a stale handle undefined.
    OK(cudaDeviceReset());
    CHECK_EQ(cudaFreeArray(first), cudaErrorInvalidResourceHandle);
#endif
    return pass();
}
