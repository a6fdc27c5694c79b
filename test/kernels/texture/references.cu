// Texture and surface references bind to linear memory, pitched memory and arrays. A launch sees
// the settings and the binding that its reference had at that moment.
#include "check.h"

texture<int> line;
static texture<uchar2, 2, cudaReadModeNormalizedFloat> plane;
namespace image {
texture<float, cudaTextureType2D> pixels(0, cudaFilterModePoint, cudaAddressModeBorder);
static surface<void, 2> canvas;
} // namespace image

__device__ int fetch_from(texture<int> source, int i) { return tex1Dfetch(source, i); }

__global__ void fetch(float *out) { out[threadIdx.x] = fetch_from(line, threadIdx.x); }
__global__ void read_plane(float *out) { out[threadIdx.x] = tex2D(plane, threadIdx.x, 1).y; }
__global__ void paint() { surf2Dwrite(8.0f * threadIdx.x, image::canvas, 4 * threadIdx.x, 0); }
__global__ void read_image(float *out) {
    out[threadIdx.x] = tex2D(image::pixels, threadIdx.x, 0.5f);
}

int main() {
    int numbers[128], *memory;
    for (int i = 0; i < 128; i++) numbers[i] = 0x01000100 * i;
    float *out, got[20];
    OK(cudaMalloc(&memory, sizeof numbers));
    OK(cudaMalloc(&out, sizeof got));
    OK(cudaMemcpy(memory, numbers, sizeof numbers, cudaMemcpyHostToDevice));

    size_t offset = 1;
    OK(cudaBindTexture(&offset, line, memory + 1, 3 * sizeof(int)));
    CHECK_EQ(offset, 0);
    fetch<<<1, 4>>>(out);
    OK(cudaBindTexture(nullptr, line, memory + 64));
    fetch<<<1, 4>>>(out + 4);
    OK(cudaUnbindTexture(line));
    CHECK_EQ(cudaGetTextureAlignmentOffset(&offset, line), cudaErrorInvalidTextureBinding);

    OK(cudaBindTexture2D(nullptr, plane, memory, 3, 2, 128));
    read_plane<<<1, 4>>>(out + 8);

    cudaArray_t array;
    OK(cudaMallocArray(&array, &image::pixels.channelDesc, 3, 1, cudaArraySurfaceLoadStore));
    OK(cudaBindSurfaceToArray(image::canvas, array));
    OK(cudaBindTextureToArray(image::pixels, array));
    paint<<<1, 3>>>();
    read_image<<<1, 4>>>(out + 12);
    image::pixels.filterMode = cudaFilterModeLinear;
    read_image<<<1, 4>>>(out + 16);

    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 4; i++) {
        const float smooth[4] = {0, 4, 12, 8};
        CHECK_NEAR(got[i], i < 3 ? (float)numbers[i + 1] : 0, 0);
        CHECK_NEAR(got[4 + i], (float)numbers[64 + i], 0);
        CHECK_NEAR(got[8 + i], (i < 2 ? 32 : 33) / 255.0f, 0);
        CHECK_NEAR(got[12 + i], i < 3 ? 8 * i : 0, 0);
        CHECK_NEAR(got[16 + i], smooth[i], 0);
    }

    textureReference stranger = line;
    CHECK_EQ(cudaBindTexture(nullptr, &stranger, memory, &line.channelDesc),
             cudaErrorInvalidTexture);
    return pass();
}
