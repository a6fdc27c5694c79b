// Built-in vector types have CUDA's sizes and alignments (three components are not padded to
// four), and bytes keep their meaning through unions, casts, memcpy and memset.
#include "check.h"
#include <stddef.h>
#include <string.h>

struct Record {
    char3 small;
    float3 point;
    uchar4 colour;
    double2 pair;
    short3 steps;
    float4 quad;
};

union Word {
    float real;
    unsigned bits;
    uchar4 bytes;
};

__device__ __noinline__ float4 rotated(float4 q) { return make_float4(q.y, q.z, q.w, q.x); }

__global__ void build(Record *records, char3 *packed, char3 c, float3 p, double2 d, float4 q) {
    int t = threadIdx.x;
    packed[t] = make_char3(c.x + t, c.y, c.z - t);
    records[t] = {packed[t],
                  make_float3(p.z, p.y + t, p.x),
                  make_uchar4(t, 255, 128, 2 * t),
                  make_double2(d.y, d.x * t),
                  make_short3(-t, 300, t),
                  rotated(q)};
}

__global__ void layout(size_t *out) {
    const size_t facts[12] = {sizeof(char3),   alignof(char3),         sizeof(float3),
                              alignof(float3), alignof(uchar4),        alignof(float2),
                              alignof(float4), alignof(double2),       sizeof(short3),
                              sizeof(Record),  offsetof(Record, pair), offsetof(Record, quad)};
    out[threadIdx.x] = facts[threadIdx.x];
}

__global__ void rotate_fours(float *data) {
    float4 *fours = reinterpret_cast<float4 *>(data);
    fours[threadIdx.x] = rotated(fours[threadIdx.x]);
}

__global__ void pun(float real, double wide, int count, unsigned *out, unsigned char *raw) {
    Word word;
    word.real = real;
    out[0] = word.bits;
    out[1] = word.bytes.w;
    reinterpret_cast<unsigned char *>(&real)[3] ^= 0x80;
    out[2] = __float_as_uint(real);
    memcpy(out + 3, &wide, sizeof wide);
    out[5] = __double2hiint(wide);
    unsigned char own[16];
    memset(own, 0xee, sizeof own);
    memcpy(own + 1, &wide, count); // Neither aligned nor of a constant size.
    memcpy(out + 6, own + count - 1, sizeof(unsigned));
    memset(raw + 1, count, 2 * count);
    memcpy(raw + 13, own, 3);
}

int main() {
    const int n = 40;
    struct Results {
        Record records[n];
        float data[4 * n];
        char3 packed[n];
        size_t facts[12];
        unsigned words[7];
        unsigned char raw[17];
    } r = {}, *d;
    for (int i = 0; i < 4 * n; i++) r.data[i] = i;
    OK(cudaMalloc(&d, sizeof r));
    OK(cudaMemcpy(d, &r, sizeof r, cudaMemcpyHostToDevice));
    build<<<1, n>>>(d->records, d->packed, make_char3(-100, -2, 50), make_float3(1, 2, 3),
                    make_double2(0.5, 1e200), make_float4(5, 6, 7, 8));
    layout<<<1, 12>>>(d->facts);
    rotate_fours<<<1, n>>>(d->data);
    pun<<<1, 1>>>(-1.5f, 0x1.123456789abcdp0, 5, d->words, d->raw);
    OK(cudaGetLastError());
    OK(cudaMemcpy(&r, d, sizeof r, cudaMemcpyDeviceToHost));

    for (int t = 0; t < n; t++) {
        const Record &e = r.records[t];
        CHECK(r.packed[t].x == t - 100 && r.packed[t].y == -2 && r.packed[t].z == 50 - t);
        CHECK(e.small.x == t - 100 && e.small.y == -2 && e.small.z == 50 - t);
        CHECK(e.point.x == 3 && e.point.y == 2 + t && e.point.z == 1);
        CHECK(e.colour.x == t && e.colour.y == 255 && e.colour.z == 128 && e.colour.w == 2 * t);
        CHECK(e.pair.x == 1e200 && e.pair.y == 0.5 * t);
        CHECK(e.steps.x == -t && e.steps.y == 300 && e.steps.z == t);
        CHECK(e.quad.x == 6 && e.quad.y == 7 && e.quad.z == 8 && e.quad.w == 5);
    }
    for (int i = 0; i < 4 * n; i++) CHECK_NEAR(r.data[i], i / 4 * 4 + (i + 1) % 4, 0);
    const size_t facts[12] = {3, 1, 12, 4, 4, 8, 16, 16, 6, 80, 32, 64};
    for (int i = 0; i < 12; i++) CHECK_EQ(r.facts[i], facts[i]);
    const unsigned words[7] = {0xbfc00000, 0xbf,       0x3fc00000, 0x6789abcd,
                               0x3ff12345, 0x3ff12345, 0xeeee4567};
    for (int i = 0; i < 7; i++) CHECK_EQ(r.words[i], words[i]);
    const unsigned char raw[17] = {0, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 0, 0, 0xee, 0xcd, 0xab, 0};
    for (int i = 0; i < 17; i++) CHECK_EQ(r.raw[i], raw[i]);
    return pass();
}
