// flags: -O2
// also: rusticl
// Edge-preserving blur of a pitched RGBA image at three radii. Each block keeps its tile and
// halo in dynamic shared memory; the arithmetic is integer, so results are exact.
#include <algorithm>
#include <vector>

#include "check.h"

static const int TILE_W = 32, TILE_H = 8;

struct ImageView {
    unsigned char *data;
    size_t pitch;
    int width, height;

    __device__ uchar4 &at(int x, int y) const {
        return reinterpret_cast<uchar4 *>(data + y * pitch)[x];
    }
};

__device__ inline int clampIndex(int v, int size) { return min(max(v, 0), size - 1); }

__global__ void surfaceBlur(ImageView src, ImageView dst, int radius, int threshold) {
    extern __shared__ uchar4 tile[];
    const int spanX = TILE_W + 2 * radius, spanY = TILE_H + 2 * radius;
    const int left = blockIdx.x * TILE_W, top = blockIdx.y * TILE_H;
    const int tx = threadIdx.x, ty = threadIdx.y;

    for (int y = ty; y < spanY; y += TILE_H)
        for (int x = tx; x < spanX; x += TILE_W)
            tile[y * spanX + x] = src.at(clampIndex(left + x - radius, src.width),
                                         clampIndex(top + y - radius, src.height));
    __syncthreads();
    if (left + tx >= dst.width || top + ty >= dst.height) return;

    const uchar4 *middle = &tile[(ty + radius) * spanX + tx + radius];
    const uchar4 self = *middle;
    int4 sum = make_int4(0, 0, 0, 0);
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            const uchar4 p = middle[dy * spanX + dx];
            const int contrast = abs(p.x - self.x) + abs(p.y - self.y) + abs(p.z - self.z);
            const int weight = max(threshold - contrast, 0) * (2 * radius + 1 - abs(dx) - abs(dy));
            sum.x += weight * p.x;
            sum.y += weight * p.y;
            sum.z += weight * p.z;
            sum.w += weight;
        }
    }
    const int half = sum.w / 2;
    dst.at(left + tx, top + ty) =
        make_uchar4((sum.x + half) / sum.w, (sum.y + half) / sum.w, (sum.z + half) / sum.w, self.w);
}

class GpuImage {
  public:
    GpuImage(int width, int height) : m_view{nullptr, 0, width, height} {
        OK(cudaMallocPitch((void **)&m_view.data, &m_view.pitch, rowBytes(), height));
    }
    ~GpuImage() { OK(cudaFree(m_view.data)); }

    void upload(const std::vector<unsigned char> &pixels) {
        OK(cudaMemcpy2D(m_view.data, m_view.pitch, pixels.data(), rowBytes(), rowBytes(),
                        m_view.height, cudaMemcpyHostToDevice));
    }
    void download(std::vector<unsigned char> &pixels) const {
        OK(cudaMemcpy2D(pixels.data(), rowBytes(), m_view.data, m_view.pitch, rowBytes(),
                        m_view.height, cudaMemcpyDeviceToHost));
    }
    ImageView view() const { return m_view; }

  private:
    size_t rowBytes() const { return m_view.width * sizeof(uchar4); }
    ImageView m_view;
};

int main() {
    const int width = 173, height = 101, threshold = 90;
    const int radii[3] = {2, 6, 10};

    unsigned seed = 9;
    std::vector<unsigned char> input((size_t)width * height * 4), output(input.size());
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            for (int c = 0; c < 4; c++)
                input[((size_t)y * width + x) * 4 + c] =
                    (x / 23 * 3 + y / 17 + c) % 5 * 52 + (next_random(&seed) >> 19);

    GpuImage source(width, height);
    GpuImage results[3] = {{width, height}, {width, height}, {width, height}};
    source.upload(input);
    const dim3 block(TILE_W, TILE_H);
    const dim3 grid((width + TILE_W - 1) / TILE_W, (height + TILE_H - 1) / TILE_H);
    for (int i = 0; i < 3; i++) {
        size_t shared = (TILE_W + 2 * radii[i]) * (TILE_H + 2 * radii[i]) * sizeof(uchar4);
        surfaceBlur<<<grid, block, shared>>>(source.view(), results[i].view(), radii[i], threshold);
    }

    for (int i = 0; i < 3; i++) {
        const int r = radii[i];
        results[i].download(output);
        for (int n = 0; n < width * height; n++) {
            const unsigned char *self = &input[(size_t)n * 4];
            long sum[3] = {0, 0, 0}, total = 0;
            for (int dy = -r; dy <= r; dy++)
                for (int dx = -r; dx <= r; dx++) {
                    size_t x = std::clamp(n % width + dx, 0, width - 1);
                    size_t y = std::clamp(n / width + dy, 0, height - 1);
                    const unsigned char *p = &input[(y * width + x) * 4];
                    int likeness = threshold;
                    for (int c = 0; c < 3; c++) likeness -= abs(p[c] - self[c]);
                    if (likeness <= 0) continue;
                    long weight = likeness * (2 * r + 1 - abs(dx) - abs(dy));
                    for (int c = 0; c < 3; c++) sum[c] += weight * p[c];
                    total += weight;
                }
            for (int c = 0; c < 3; c++)
                CHECK_EQ(output[(size_t)n * 4 + c], (sum[c] + total / 2) / total);
            CHECK_EQ(output[(size_t)n * 4 + 3], self[3]);
        }
    }
    return pass();
}
