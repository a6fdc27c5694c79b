// Texture objects over linear, pitched and array memory follow CUDA's rules for texel centres,
// filtering, addressing modes, normalised coordinates and normalised-float reads.
#include "check.h"

const int W = 8, H = 5, D = 3, N = 64;
enum Kind { LINE, PLANE, VOLUME, LAYERS, FETCH, FETCH_BYTES };
static float texels[D][H][W];
__device__ float3 points[N];
__device__ float samples[N];

__global__ void sample(cudaTextureObject_t texture, Kind kind) {
    int t = threadIdx.x;
    float3 p = points[t];
    if (kind == LINE) samples[t] = tex1D<float>(texture, p.x);
    if (kind == PLANE) samples[t] = tex2D<float>(texture, p.x, p.y);
    if (kind == VOLUME) samples[t] = tex3D<float>(texture, p.x, p.y, p.z);
    if (kind == LAYERS) samples[t] = tex2DLayered<float>(texture, p.x, p.y, t % D);
    if (kind == FETCH) samples[t] = tex1Dfetch<float>(texture, N - 1 - t);
    if (kind == FETCH_BYTES) {
        float4 v = tex1Dfetch<float4>(texture, t);
        samples[t] = v.x + 2 * v.y + 4 * v.z + 8 * v.w;
    }
}

static void take_samples(cudaResourceDesc resource, cudaTextureDesc how, Kind kind, float *got) {
    cudaTextureObject_t texture;
    OK(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
    sample<<<1, N>>>(texture, kind);
    OK(cudaGetLastError());
    OK(cudaMemcpyFromSymbol(got, samples, N * sizeof(float)));
    OK(cudaDestroyTextureObject(texture));
}

// Adds to weights[] the share that each of `size` texels has in a sample at x.
static void weigh(float x, int size, cudaTextureAddressMode mode, bool linear, double *weights) {
    double start = linear ? x - 0.5 : floor(x), fraction = start - floor(start);
    for (int step = 0; step < 2; step++) {
        int i = (int)floor(start) + step, cycle = (i + 8 * size) % (2 * size);
        if (mode == cudaAddressModeClamp) i = i < 0 ? 0 : i >= size ? size - 1 : i;
        if (mode == cudaAddressModeWrap) i = cycle % size;
        if (mode == cudaAddressModeMirror) i = cycle < size ? cycle : 2 * size - 1 - cycle;
        if (i >= 0 && i < size) weights[i] += step ? fraction : 1 - fraction;
    }
}

static void check_modes(cudaResourceDesc resource, Kind kind) {
    const int size[3] = {W, H, D}, axes = kind == LINE ? 1 : kind == VOLUME ? 3 : 2;
    unsigned seed = 5;
    for (auto mode :
         {cudaAddressModeClamp, cudaAddressModeBorder, cudaAddressModeWrap, cudaAddressModeMirror})
        for (int variant = 0; variant < 4; variant++) {
            bool linear = variant & 1, normalised = variant & 2;
            if (!normalised && mode != cudaAddressModeClamp && mode != cudaAddressModeBorder)
                continue;
            cudaTextureDesc how = {};
            for (int a = 0; a < 3; a++) how.addressMode[a] = a < axes ? mode : cudaAddressModeClamp;
            how.filterMode = linear ? cudaFilterModeLinear : cudaFilterModePoint;
            how.normalizedCoords = normalised;
            float at[N][3], scaled[N][3], got[N];
            for (int t = 0; t < N; t++)
                for (int a = 0; a < 3; a++) {
                    at[t][a] = (int)(next_random(&seed) % (size[a] + 4)) - 2;
                    at[t][a] += 0.1f + 0.8f * next_unit(&seed);
                    scaled[t][a] = normalised ? at[t][a] / size[a] : at[t][a];
                }
            OK(cudaMemcpyToSymbol(points, scaled, sizeof scaled));
            take_samples(resource, how, kind, got);
            for (int t = 0; t < N; t++) {
                double weights[3][W] = {}, want = 0;
                for (int a = 0; a < 3; a++)
                    if (a < axes)
                        weigh(at[t][a], size[a], mode, linear, weights[a]);
                    else
                        weights[a][kind == LAYERS ? t % D : 0] = 1;
                for (int z = 0; z < D; z++)
                    for (int y = 0; y < H; y++)
                        for (int x = 0; x < W; x++)
                            want += weights[0][x] * weights[1][y] * weights[2][z] * texels[z][y][x];
                // The hardware keeps eight fractional bits of each weight.
                if (!(fabs(got[t] - want) <= (linear ? 0.02 : 0)))
                    FAIL("resource %d kind %d mode %d variant %d sample %d is %g, want %g",
                         resource.resType, kind, mode, variant, t, got[t], want);
            }
        }
}

int main() {
    unsigned seed = 6;
    for (int i = 0; i < D * H * W; i++) texels[i / (H * W)][i / W % H][i % W] = next_unit(&seed);
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    const size_t row = W * sizeof(float);
    for (Kind kind : {LINE, PLANE, VOLUME, LAYERS}) {
        cudaResourceDesc resource = {};
        resource.resType = cudaResourceTypeArray;
        cudaExtent extent = make_cudaExtent(W, kind == LINE ? 0 : H, kind >= VOLUME ? D : 0);
        OK(cudaMalloc3DArray(&resource.res.array.array, &format, extent,
                             kind == LAYERS ? cudaArrayLayered : 0));
        cudaMemcpy3DParms copy = {};
        copy.srcPtr = make_cudaPitchedPtr(texels, row, W, H);
        copy.dstArray = resource.res.array.array;
        copy.extent = make_cudaExtent(W, kind == LINE ? 1 : H, kind >= VOLUME ? D : 1);
        copy.kind = cudaMemcpyHostToDevice;
        OK(cudaMemcpy3D(&copy));
        check_modes(resource, kind);
        OK(cudaFreeArray(resource.res.array.array));
    }

    cudaResourceDesc pitched = {};
    pitched.resType = cudaResourceTypePitch2D;
    auto &plane = pitched.res.pitch2D;
    plane.desc = format, plane.width = W, plane.height = H;
    OK(cudaMallocPitch(&plane.devPtr, &plane.pitchInBytes, row, H));
    OK(cudaMemcpy2D(plane.devPtr, plane.pitchInBytes, texels, row, row, H, cudaMemcpyHostToDevice));
    check_modes(pitched, PLANE);

    cudaResourceDesc flat = {};
    flat.resType = cudaResourceTypeLinear;
    flat.res.linear.desc = format, flat.res.linear.sizeInBytes = sizeof texels;
    OK(cudaMalloc(&flat.res.linear.devPtr, sizeof texels));
    OK(cudaMemcpy(flat.res.linear.devPtr, texels, sizeof texels, cudaMemcpyHostToDevice));
    cudaTextureDesc how = {};
    float got[N];
    take_samples(flat, how, FETCH, got);
    for (int i = 0; i < N; i++) CHECK(got[N - 1 - i] == texels[i / (H * W)][i / W % H][i % W]);

    flat.res.linear.desc = cudaCreateChannelDesc<uchar4>();
    how.readMode = cudaReadModeNormalizedFloat;
    take_samples(flat, how, FETCH_BYTES, got);
    for (int t = 0; t < N; t++) {
        const unsigned char *b = (const unsigned char *)texels + 4 * t;
        CHECK_NEAR(got[t], (b[0] + 2 * b[1] + 4 * b[2] + 8 * b[3]) / 255.0, 1e-4);
    }
    return pass();
}
