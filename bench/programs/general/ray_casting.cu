// Casts a ray from each pixel into a scene of spheres: small classes and divergent branches.
#include "bench.h"

struct Vector {
    float x, y, z;

    __host__ __device__ Vector operator-(Vector v) const { return {x - v.x, y - v.y, z - v.z}; }
    __host__ __device__ Vector operator*(float s) const { return {x * s, y * s, z * s}; }
    __host__ __device__ float dot(Vector v) const { return x * v.x + y * v.y + z * v.z; }
    __host__ __device__ Vector unit() const { return *this * (1 / sqrtf(dot(*this))); }
};

struct Sphere {
    Vector centre;
    float radius, brightness;

    // Shortens `distance` if the ray from the origin meets this sphere before it.
    __host__ __device__ bool hit(Vector ray, float &distance) const {
        float along = centre.dot(ray);
        float inside = radius * radius - centre.dot(centre) + along * along;
        if (inside < 0 || along - sqrtf(inside) >= distance) return false;
        distance = along - sqrtf(inside);
        return true;
    }
};

__host__ __device__ inline float shade(const Sphere *spheres, int count, int x, int y, int side) {
    Vector ray = Vector{(float)x / side - 0.5f, (float)y / side - 0.5f, 1}.unit();
    const Sphere *nearest = nullptr;
    float distance = 1e30f;
    for (int i = 0; i < count; i++)
        if (spheres[i].hit(ray, distance)) nearest = &spheres[i];
    if (!nearest) return 0;
    return nearest->brightness * fabsf((ray * distance - nearest->centre).unit().dot(ray));
}

__global__ void cast_rays(const Sphere *spheres, int count, float *image, int side) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < side && y < side) image[y * side + x] = shade(spheres, count, x, y, side);
}

BENCHMARK(ray_casting) {
    int n = scaled_side(1536, 2), count = 60;
    std::vector<Sphere> spheres(count);
    for (Sphere &sphere : spheres) {
        std::vector<float> r = random_floats(5);
        sphere = {{4 * r[0] - 2, 4 * r[1] - 2, 4 + r[2]}, 0.1f + 0.3f * r[3], r[4]};
    }
    DeviceArray<Sphere> d_spheres(spheres);
    DeviceArray<float> d_image(n * n);
    measure(30,
            [&] { cast_rays<<<dim3(n / 8, n / 8), dim3(8, 8)>>>(d_spheres, count, d_image, n); });
    for (int i : samples(n * n))
        expect_near(d_image.at(i), shade(spheres.data(), count, i % n, i / n, n), 1e-2);
}
