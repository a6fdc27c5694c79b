// flags: --extended-lambda
// also: rusticl
// Filter weights have eight bits; and formats, borders, gathers, cube maps, mipmaps and views give
// the values that CUDA's hardware does.
#include "check.h"
#include <vector>

typedef cudaTextureObject_t Texture;
__device__ float samples[32];
static int wrong;

template <class Function> __global__ void sample(Function function) {
    samples[threadIdx.x] = function((int)threadIdx.x);
}

// `expression` is evaluated on the device for i = 0, 1, ... and `texture`.
#define EXPECT(expression, tolerance, ...)                                                         \
    do {                                                                                           \
        const std::vector<double> want = {__VA_ARGS__};                                            \
        float got[32];                                                                             \
        sample<<<1, want.size()>>>([=] __device__(int i) -> float { return expression; });         \
        OK(cudaMemcpyFromSymbol(got, samples, sizeof got));                                        \
        for (size_t i = 0; i < want.size(); i++)                                                   \
            if (!(fabs(got[i] - want[i]) <= (tolerance)) && ++wrong)                               \
                printf("line %d gives %.9g for i = %zu, want %.9g\n", __LINE__, got[i], i,         \
                       want[i]);                                                                   \
    } while (0)

template <class Type> void fill(cudaArray_t array, std::vector<Type> texels) {
    cudaMemcpy3DParms copy = {};
    OK(cudaArrayGetInfo(nullptr, &copy.extent, nullptr, array));
    size_t width = copy.extent.width, height = max(copy.extent.height, 1ul);
    copy.extent = make_cudaExtent(width, height, max(copy.extent.depth, 1ul));
    copy.srcPtr = make_cudaPitchedPtr(texels.data(), width * sizeof(Type), width, height);
    copy.dstArray = array;
    copy.kind = cudaMemcpyHostToDevice;
    OK(cudaMemcpy3D(&copy));
}

template <class Type>
cudaResourceDesc array_of(std::vector<Type> texels, cudaExtent extent, unsigned flags = 0,
                          cudaChannelFormatDesc format = cudaCreateChannelDesc<Type>()) {
    cudaResourceDesc resource = {};
    OK(cudaMalloc3DArray(&resource.res.array.array, &format, extent, flags));
    fill(resource.res.array.array, texels);
    return resource;
}

static cudaTextureDesc settings(cudaTextureFilterMode filter,
                                cudaTextureAddressMode mode = cudaAddressModeClamp) {
    cudaTextureDesc how = {{mode, mode, mode}, filter};
    return how;
}

static Texture create(cudaResourceDesc resource, cudaTextureDesc how,
                      const cudaResourceViewDesc *view = nullptr) {
    Texture texture;
    OK(cudaCreateTextureObject(&texture, &resource, &how, view));
    return texture;
}

__device__ float channel(float4 value, int i) {
    return i == 0 ? value.x : i == 1 ? value.y : i == 2 ? value.z : value.w;
}

void check_filtering() {
    Texture texture = create(array_of<float>({0, 256}, {2, 0, 0}), settings(cudaFilterModeLinear));
    EXPECT(tex1D<float>(texture, 0.5f + i / 1024.0f), 0, 0, 0, 1, 1, 1, 1, 2, 2);
    texture = create(array_of<float>({0, 0, 256, 0, 0, 0, 0, 0}, {2, 2, 2}),
                     settings(cudaFilterModeLinear));
    EXPECT(tex3D<float>(texture, 0.5f + (7 * i + 1) / 256.0f, 0.5f + (11 * i + 3) / 256.0f,
                        0.5f + (37 * i + 90) / 256.0f),
           0, 2, 7, 8, 7, 3);
    texture = create(array_of<float>({1, 2, 3, 4, 5, 6}, {3, 2, 0}, cudaArrayTextureGather),
                     settings(cudaFilterModePoint));
    EXPECT(channel(tex2Dgather<float4>(texture, 2, 1), i), 0, 5, 6, 3, 2);
}

// Steps over a texture and past its edges, by 1,024ths of a texel and the floats next to those.
__global__ void compare(Texture floats, Texture halves, float scale, int *differences) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float x = __int_as_float(__float_as_int((i / 3 - 1024) / 1024.0f * scale) + i % 3 - 1);
    float y = (i * 7 % 5121 - 1024) / 1024.0f * scale;
    if (tex2D<float>(floats, x, y) != tex2D<float>(halves, x, y)) atomicAdd(differences, 1);
}

// Samples of floats take a shorter way inside a texture than those of other formats.
void check_edges() {
    int *differences;
    OK(cudaMallocManaged(&differences, sizeof(int)));
    *differences = 0;
    std::vector<float> floats;
    std::vector<unsigned short> halves;
    for (int i = 0; i < 9; i++) floats.push_back(1 << i), halves.push_back((15 + i) << 10);
    cudaResourceDesc own = array_of(floats, {3, 3, 0});
    cudaResourceDesc other = array_of(halves, {3, 3, 0}, 0, cudaCreateChannelDescHalf());
    for (int i = 0; i < 16; i++) {
        cudaTextureDesc how = settings(cudaTextureFilterMode(i & 1), cudaTextureAddressMode(i / 4));
        how.normalizedCoords = i >> 1 & 1;
        compare<<<5 * 3 * 4, 256>>>(create(own, how), create(other, how),
                                    how.normalizedCoords ? 1 / 3.0f : 1, differences);
    }
    OK(cudaDeviceSynchronize());
    CHECK_EQ(*differences, 0);
}

void check_formats() {
    cudaTextureDesc how = settings(cudaFilterModePoint, cudaAddressModeBorder);
    how.borderColor[0] = 7;
    Texture texture = create(
        array_of<unsigned short>({0x3c00, 0xc100}, {2, 0, 0}, 0, cudaCreateChannelDescHalf()), how);
    EXPECT(tex1D<float>(texture, i), 0, 1, -2.5, 7);

    how.borderColor[0] = 0.3f, how.borderColor[1] = 7;
    how.readMode = cudaReadModeNormalizedFloat;
    texture = create(array_of<uchar2>({{1, 2}}, {1, 0, 0}), how);
    EXPECT(channel(tex1D<float4>(texture, -3), i), 0, 76 / 255.0f, 1, 0, 0);

    how = settings(cudaFilterModePoint);
    cudaResourceDesc bytes = array_of<signed char>({-128, -127, 3, 127}, {4, 0, 0});
    texture = create(bytes, how);
    EXPECT(tex1D<int>(texture, i), 0, -128, -127, 3, 127);
    how.readMode = cudaReadModeNormalizedFloat;
    texture = create(bytes, how);
    EXPECT(tex1D<float>(texture, i), 1e-4, -1, -1, 3 / 127.0, 1);
    how.sRGB = 1;
    texture = create(array_of<uchar4>({{10, 128, 255, 128}}, {1, 0, 0}), how);
    EXPECT(channel(tex1D<float4>(texture, 0), i), 1e-3, 0.003035, 0.215861, 1, 128 / 255.0);
}

// A texel's value is ten times its face, plus its place in the face.
void check_cubes() {
    std::vector<float> texels;
    for (int i = 0; i < 48; i++) texels.push_back(i / 4 * 10 + i % 4);
    cudaTextureDesc how = settings(cudaFilterModePoint);
    how.normalizedCoords = 1;
    Texture texture =
        create(array_of(texels, {2, 2, 12}, cudaArrayCubemap | cudaArrayLayered), how);
    EXPECT(texCubemapLayered<float>(texture, i / 2 == 0 ? 1 - 2 * (i % 2) : 0.5f,
                                    i / 2 == 1 ? 1 - 2 * (i % 2) : 0.5f,
                                    i / 2 == 2 ? 1 - 2 * (i % 2) : 0.5f, 1),
           0, 60, 71, 83, 91, 101, 110);
    how.filterMode = cudaFilterModeLinear;
    how.seamlessCubemap = 1;
    texture = create(array_of(texels, {2, 2, 6}, cudaArrayCubemap), how);
    EXPECT(texCubemap<float>(texture, 1, 0.5f, 0.5f + 0.25f * i), 0, 0, 41 / 4.0);
    EXPECT(texCubemap<float>(texture, 1, 1, 1), 1e-4, (0 + 23 + 41) / 3.0);
}

// Level n holds 256 n.
void check_mipmaps() {
    cudaResourceDesc resource = {cudaResourceTypeMipmappedArray};
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    OK(cudaMallocMipmappedArray(&resource.res.mipmap.mipmap, &format, {8, 8, 0}, 4));
    for (int level = 0; level < 4; level++) {
        cudaArray_t array;
        OK(cudaGetMipmappedArrayLevel(&array, resource.res.mipmap.mipmap, level));
        fill(array, std::vector<float>(64, 256 * level));
    }
    cudaTextureDesc how = settings(cudaFilterModePoint);
    how.normalizedCoords = how.disableTrilinearOptimization = 1;
    how.maxMipmapLevelClamp = 9;
    Texture texture = create(resource, how);
    EXPECT(tex2DLod<float>(texture, 0.5f, 0.5f, 0.8f * i - 0.2f), 0, 0, 256, 256, 512, 768, 768);
    EXPECT(tex2DGrad<float>(texture, 0.5f, 0.5f, {0, (1 << i) / 8.0f}, {0.1f, 0}), 0, 0, 256, 512);
    how.mipmapFilterMode = cudaFilterModeLinear;
    how.mipmapLevelBias = 1;
    how.maxMipmapLevelClamp = 2;
    texture = create(resource, how);
    EXPECT(tex2DLod<float>(texture, 0.5f, 0.5f, 0.375f * i), 0, 256, 352, 448, 512);
    cudaResourceViewDesc view = {cudaResViewFormatFloat1, 8, 8, 0, 2, 3};
    how.mipmapLevelBias = 0;
    texture = create(resource, how, &view);
    EXPECT(tex2DLod<float>(texture, 0.5f, 0.5f, i), 0, 512, 768, 768);
    OK(cudaDestroyTextureObject(texture));
    OK(cudaFreeMipmappedArray(resource.res.mipmap.mipmap));
}

int main() {
    check_filtering();
    check_edges();
    check_formats();
    check_cubes();
    check_mipmaps();
    CHECK_EQ(wrong, 0);
    return pass();
}
