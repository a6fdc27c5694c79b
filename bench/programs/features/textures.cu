// Textures and surfaces. Each texel holds x + 2y + 3z, so that a filtered value is known too.
#include "bench.h"

namespace {

constexpr int TAPS = 8;

template <typename Read> __global__ void sum_taps(float *sums, int side, Read read) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int tap = 0; tap < TAPS; tap++)
        sum += read((i + tap) % side, i / side % side, i / side / side);
    sums[i] = sum;
}

struct Fetch {
    cudaTextureObject_t texture;
    int side;
    __device__ float operator()(int x, int y, int) {
        return tex1Dfetch<float>(texture, y * side + x);
    }
};

struct Sample2D {
    cudaTextureObject_t texture;
    __device__ float operator()(int x, int y, int) {
        return tex2D<float>(texture, x + .75f, y + .5f);
    }
};

struct Sample3D {
    cudaTextureObject_t texture;
    __device__ float operator()(int x, int y, int z) {
        return tex3D<float>(texture, x + .75f, y + .5f, z + .5f);
    }
};

struct ReadSurface {
    cudaSurfaceObject_t surface;
    __device__ float operator()(int x, int y, int) { return surf2Dread<float>(surface, x * 4, y); }
};

float texel(int i, int side) { return i % side + 2 * (i / side % side) + 3 * (i / side / side); }

std::vector<float> texels(int n, int side) {
    std::vector<float> values(n);
    for (int i = 0; i < n; i++) values[i] = texel(i, side);
    return values;
}

// A filter moves each sample but a row's last by `shift` towards the next texel.
template <typename Read>
void measure_reads(const char *label, int n, int side, float shift, Read read) {
    DeviceArray<float> sums(n);
    measure(label, 10, [&] { sum_taps<<<n / 256, 256>>>(sums.data(), side, read); });
    for (int i : samples(n)) {
        double want = 0;
        for (int tap = 0; tap < TAPS; tap++) {
            int x = (i + tap) % side;
            want += texel(i - i % side + x, side) + (x < side - 1 ? shift : 0);
        }
        expect_near(sums.at(i), want, 1e-5);
    }
}

cudaResourceDesc make_array(int side, int depth) {
    cudaResourceDesc resource = {cudaResourceTypeArray};
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    expect_success(cudaMalloc3DArray(&resource.res.array.array, &format,
                                     make_cudaExtent(side, side, depth),
                                     cudaArraySurfaceLoadStore));
    cudaMemcpy3DParms copy = {};
    copy.extent = make_cudaExtent(side, side, depth ? depth : 1);
    std::vector<float> values = texels(side * side * copy.extent.depth, side);
    copy.srcPtr = make_cudaPitchedPtr(values.data(), side * sizeof(float), side, side);
    copy.dstArray = resource.res.array.array;
    copy.kind = cudaMemcpyHostToDevice;
    expect_success(cudaMemcpy3D(&copy));
    return resource;
}

struct Texture {
    Texture(const cudaResourceDesc &resource, cudaTextureFilterMode filter) {
        cudaTextureDesc settings = {};
        for (cudaTextureAddressMode &mode : settings.addressMode) mode = cudaAddressModeClamp;
        settings.filterMode = filter;
        expect_success(cudaCreateTextureObject(&handle, &resource, &settings, nullptr));
    }
    ~Texture() { cudaDestroyTextureObject(handle); }
    cudaTextureObject_t handle;
};

} // namespace

BENCHMARK(textures) {
    int side = scaled_side(2048, 2), n = side * side, edge = scaled_side(160, 3);
    DeviceArray<float> values(texels(n, side));
    cudaResourceDesc line = {cudaResourceTypeLinear};
    line.res.linear = {values.data(), cudaCreateChannelDesc<float>(), values.bytes()};
    cudaResourceDesc square = make_array(side, 0), cube = make_array(edge, edge);
    cudaTextureFilterMode point = cudaFilterModePoint, linear = cudaFilterModeLinear;

    measure_reads("texture_fetch", n, side, 0, Fetch{Texture(line, point).handle, side});
    measure_reads("texture_2d_point", n, side, 0, Sample2D{Texture(square, point).handle});
    measure_reads("texture_2d_filtered", n, side, .25f, Sample2D{Texture(square, linear).handle});
    measure_reads("texture_3d_filtered", edge * edge * edge, edge, .25f,
                  Sample3D{Texture(cube, linear).handle});
    cudaSurfaceObject_t surface;
    expect_success(cudaCreateSurfaceObject(&surface, &square));
    measure_reads("surface_2d", n, side, 0, ReadSurface{surface});
    cudaDestroySurfaceObject(surface);
    measure("create_texture", 50, [&] { Texture texture(square, linear); });
    cudaFreeArray(square.res.array.array);
    cudaFreeArray(cube.res.array.array);
}
