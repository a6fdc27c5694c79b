// Renders mirrored spheres over a chequered floor, writes the picture as a PNG, and checks it
// against the same code run on the host. Usage: ray_tracer [PICTURE]
#include <cstdint>
#include <cstdio>
#include <vector>

constexpr int WIDTH = 800, HEIGHT = 450, SPHERE_COUNT = 4, BOUNCES = 5, LEVELS = 256;

#define MUST(call)                                                                                 \
    do {                                                                                           \
        cudaError_t status = (call);                                                               \
        if (status != cudaSuccess) {                                                               \
            fprintf(stderr, "%s: %s\n", #call, cudaGetErrorString(status));                        \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

__host__ __device__ float3 operator+(float3 a, float3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
__host__ __device__ float3 operator-(float3 a, float3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
__host__ __device__ float3 operator*(float3 a, float s) { return {a.x * s, a.y * s, a.z * s}; }
__host__ __device__ float dot(float3 a, float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
__host__ __device__ float3 unit(float3 a) { return a * (1 / sqrtf(dot(a, a))); }

struct Sphere {
    float3 centre, colour;
    float radius, mirror;
};

struct Hit {
    float distance;
    float3 normal, colour;
    float mirror;
};

const Sphere host_spheres[SPHERE_COUNT] = {
    {{0, 1, 0}, {0.9f, 0.9f, 0.9f}, 1, 0.8f},
    {{-2.1f, 0.8f, -0.4f}, {0.9f, 0.1f, 0.1f}, 0.8f, 0.25f},
    {{1.9f, 0.7f, -0.8f}, {0.1f, 0.3f, 0.9f}, 0.7f, 0.25f},
    {{0.6f, 0.35f, -2}, {0.9f, 0.7f, 0.1f}, 0.35f, 0.4f},
};
__constant__ Sphere device_spheres[SPHERE_COUNT];

__host__ __device__ Hit nearest_hit(const Sphere *spheres, float3 origin, float3 direction) {
    Hit hit = {INFINITY, {}, {}, 0};
    float to_floor = -origin.y / direction.y;
    if (to_floor > 0 && to_floor < 30) {
        float3 point = origin + direction * to_floor;
        float grey = (int)(floorf(point.x) + floorf(point.z)) & 1 ? 0.85f : 0.15f;
        hit = {to_floor, {0, 1, 0}, {grey, grey, grey}, 0.15f};
    }
    for (int i = 0; i < SPHERE_COUNT; i++) {
        const Sphere &sphere = spheres[i];
        float3 offset = sphere.centre - origin;
        float along = dot(offset, direction);
        float inside = along * along - dot(offset, offset) + sphere.radius * sphere.radius;
        float distance = inside > 0 ? along - sqrtf(inside) : 0;
        if (distance > 0 && distance < hit.distance)
            hit = {distance, unit(direction * distance - offset), sphere.colour, sphere.mirror};
    }
    return hit;
}

__host__ __device__ unsigned char to_level(float light) {
    return (unsigned char)(255 * sqrtf(fminf(light, 1)));
}

__host__ __device__ uchar3 shade(const Sphere *spheres, int x, int y) {
    const float3 sun = unit({-0.5f, 0.8f, -0.6f});
    float3 origin = {0.03f, 1.7f, -6.5f}, light = {0, 0, 0};
    float3 direction = unit({(x + 0.5f) / HEIGHT - 0.89f, 0.32f - (y + 0.5f) / HEIGHT, 1.4f});
    float weight = 1;
    for (int bounce = 0; bounce < BOUNCES; bounce++) {
        Hit hit = nearest_hit(spheres, origin, direction);
        if (isinf(hit.distance)) {
            light = light + float3{0.5f, 0.7f, 1} * (weight * (1 - 0.7f * fabsf(direction.y)));
            break;
        }
        origin = origin + direction * hit.distance + hit.normal * 1e-3f;
        direction = direction - hit.normal * (2 * dot(direction, hit.normal));
        bool lit = isinf(nearest_hit(spheres, origin, sun).distance);
        float diffuse = 0.15f + (lit ? fmaxf(dot(hit.normal, sun), 0) : 0);
        float glint = lit ? powf(fmaxf(dot(direction, sun), 0), 60) : 0;
        light =
            light + (hit.colour * (diffuse * (1 - hit.mirror)) + float3{1, 1, 1} * glint) * weight;
        weight *= hit.mirror;
    }
    return {to_level(light.x), to_level(light.y), to_level(light.z)};
}

// Also counts the pixels at each level of green, first within the block.
__global__ void render(uchar3 *pixels, unsigned *histogram) {
    __shared__ unsigned counts[LEVELS];
    unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    counts[thread] = 0;
    __syncthreads();
    if (x < WIDTH && y < HEIGHT) {
        uchar3 pixel = shade(device_spheres, x, y);
        pixels[y * WIDTH + x] = pixel;
        atomicAdd(&counts[pixel.y], 1);
    }
    __syncthreads();
    atomicAdd(&histogram[thread], counts[thread]);
}

using Bytes = std::vector<uint8_t>;

static void append_number(Bytes &bytes, uint32_t number) {
    for (int shift = 24; shift >= 0; shift -= 8) bytes.push_back(number >> shift);
}

static void append_chunk(Bytes &file, const char *name, Bytes data) {
    append_number(file, data.size());
    data.insert(data.begin(), name, name + 4);
    uint32_t crc = ~0u;
    for (uint8_t byte : data) {
        file.push_back(byte);
        crc ^= byte;
        for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    }
    append_number(file, ~crc);
}

// Each row is one uncompressed block of the zlib stream.
static bool write_png(const char *path, const std::vector<uchar3> &pixels) {
    constexpr unsigned ROW = 1 + 3 * WIDTH;
    Bytes file = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'}, header, stream = {0x78, 1};
    uint32_t low = 1, high = 0;
    for (int y = 0; y < HEIGHT; y++) {
        stream.insert(stream.end(),
                      {y == HEIGHT - 1, ROW & 255, ROW >> 8, ~ROW & 255, ~ROW >> 8 & 255});
        for (unsigned i = 0; i < ROW; i++) {
            stream.push_back(i ? ((const uint8_t *)&pixels[y * WIDTH])[i - 1] : 0);
            low = (low + stream.back()) % 65521;
            high = (high + low) % 65521;
        }
    }
    append_number(stream, high << 16 | low);
    append_number(header, WIDTH);
    append_number(header, HEIGHT);
    header.insert(header.end(), {8, 2, 0, 0, 0});
    append_chunk(file, "IHDR", header);
    append_chunk(file, "IDAT", stream);
    append_chunk(file, "IEND", {});
    FILE *output = fopen(path, "wb");
    return output && fwrite(file.data(), file.size(), 1, output) == 1 && fclose(output) == 0;
}

// Rounding may move an edge by a pixel, so a few pixels are allowed to differ.
static bool is_right(const std::vector<uchar3> &pixels, const std::vector<unsigned> &histogram) {
    std::vector<unsigned> counts(LEVELS);
    int different = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        uchar3 got = pixels[i], want = shade(host_spheres, i % WIDTH, i / WIDTH);
        different += abs(got.x - want.x) + abs(got.y - want.y) + abs(got.z - want.z) > 3;
        counts[got.y]++;
    }
    printf("%d of %d pixels differ from the host's\n", different, WIDTH * HEIGHT);
    return different < WIDTH * HEIGHT / 1000 && counts == histogram;
}

int main(int argc, char **argv) {
    const char *path = argc > 1 ? argv[1] : "picture.png";
    cudaDeviceProp device;
    MUST(cudaGetDeviceProperties(&device, 0));
    printf("Rendering on %s\n", device.name);

    std::vector<uchar3> pixels(WIDTH * HEIGHT);
    std::vector<unsigned> histogram(LEVELS);
    uchar3 *device_pixels;
    unsigned *device_histogram;
    MUST(cudaMalloc(&device_pixels, pixels.size() * sizeof(uchar3)));
    MUST(cudaMalloc(&device_histogram, LEVELS * sizeof(unsigned)));
    MUST(cudaMemset(device_histogram, 0, LEVELS * sizeof(unsigned)));
    MUST(cudaMemcpyToSymbol(device_spheres, host_spheres, sizeof host_spheres));
    render<<<dim3((WIDTH + 15) / 16, (HEIGHT + 15) / 16), dim3(16, 16)>>>(device_pixels,
                                                                          device_histogram);
    MUST(cudaGetLastError());
    MUST(cudaMemcpy(pixels.data(), device_pixels, pixels.size() * sizeof(uchar3),
                    cudaMemcpyDeviceToHost));
    MUST(cudaMemcpy(histogram.data(), device_histogram, LEVELS * sizeof(unsigned),
                    cudaMemcpyDeviceToHost));
    MUST(cudaFree(device_pixels));
    MUST(cudaFree(device_histogram));

    if (!write_png(path, pixels)) {
        perror(path);
        return 1;
    }
    printf("Wrote %s\n", path);
    bool right = is_right(pixels, histogram);
    puts(right ? "PASS" : "FAIL");
    return right ? 0 : 1;
}
