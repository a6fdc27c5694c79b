// Packed-byte intrinsics keep their lanes apart and respect signedness; loads and stores with
// cache hints move the same data as plain ones; and clock64 moves forward.
#include "check.h"

const int N = 128;
struct Result {
    int signed_dot;
    unsigned dot, sum, saturated, difference, greater, halves, byte_sad, sad, unsigned_sad;
    unsigned loaded, stored;
    int narrow;
};

__global__ void packed(const uint2 *in, Result *out) {
    int t = threadIdx.x;
    uint2 pair = __ldg(&in[t]);
    unsigned a = pair.x, b = pair.y;
    Result &r = out[t];
    r.signed_dot = __dp4a((int)a, (int)b, -7);
    r.dot = __dp4a(a, b, 7u);
    r.sum = __vadd4(a, b);
    r.saturated = __vaddus4(a, b);
    r.difference = __vabsdiffu4(a, b);
    r.greater = __vcmpgts4(a, b);
    r.halves = __vsub2(a, b);
    r.byte_sad = __vsadu4(a, b);
    r.sad = __sad((int)a >> 1, (int)b >> 1, 3);
    r.unsigned_sad = __usad(a, b, 3);
    const unsigned *x = &in[t].x, *y = &in[t].y;
    r.loaded = __ldca(x) + 3 * __ldcg(y) + 5 * __ldcs(x) + 7 * __ldcv(y);
    r.narrow = __ldg((const signed char *)x + 1);
    if (t % 3 == 0)
        __stcg(&r.stored, ~a);
    else if (t % 3 == 1)
        __stcs(&r.stored, ~a);
    else
        __stwt(&r.stored, ~a);
}

__global__ void wait_for_ticks(long long ticks, long long *out) {
    long long start = clock64(), last = start, backwards = 0;
    for (int i = 0; i < 1000000 && last - start < ticks; i++) {
        long long now = clock64();
        backwards += now < last;
        last = now;
    }
    out[0] = last - start;
    out[1] = backwards;
}

int main() {
    uint2 values[N] = {
        {0xffffffff, 0x01010101}, {0x80808080, 0x7f7f7f7f}, {0x80ff0001, 0x80ff0001}};
    unsigned seed = 8;
    for (int t = 3; t < N; t++) values[t] = {next_random(&seed) * 257, next_random(&seed) * 257};
    uint2 *in;
    Result got[N], *out;
    OK(cudaMalloc(&in, sizeof values));
    OK(cudaMalloc(&out, sizeof got));
    OK(cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice));
    packed<<<1, N>>>(in, out);
    OK(cudaGetLastError());
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    for (int t = 0; t < N; t++) {
        unsigned a = values[t].x, b = values[t].y;
        int signed_dot = -7, dot = 7, byte_sad = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            int x = a >> shift & 255, y = b >> shift & 255;
            signed_dot += (signed char)x * (signed char)y;
            dot += x * y;
            byte_sad += abs(x - y);
            CHECK_EQ(got[t].sum >> shift & 255, (x + y) & 255);
            CHECK_EQ(got[t].saturated >> shift & 255, x + y > 255 ? 255 : x + y);
            CHECK_EQ(got[t].difference >> shift & 255, abs(x - y));
            CHECK_EQ(got[t].greater >> shift & 255, (signed char)x > (signed char)y ? 255 : 0);
        }
        CHECK_EQ(got[t].signed_dot, signed_dot);
        CHECK_EQ(got[t].dot, dot);
        CHECK_EQ(got[t].halves, ((a - b) & 0xffff) | ((a >> 16) - (b >> 16)) << 16);
        CHECK_EQ(got[t].byte_sad, byte_sad);
        CHECK_EQ(got[t].sad, abs(((int)a >> 1) - ((int)b >> 1)) + 3u);
        CHECK_EQ(got[t].unsigned_sad, (a > b ? a - b : b - a) + 3);
        CHECK_EQ(got[t].loaded, 6 * a + 10 * b);
        CHECK_EQ(got[t].narrow, (signed char)(a >> 8));
        CHECK_EQ(got[t].stored, ~a);
    }

    long long *times, elapsed[2];
    OK(cudaMalloc(&times, sizeof elapsed));
    wait_for_ticks<<<1, 1>>>(10000, times);
    OK(cudaGetLastError());
    OK(cudaMemcpy(elapsed, times, sizeof elapsed, cudaMemcpyDeviceToHost));
    CHECK(elapsed[0] >= 10000);
    CHECK_EQ(elapsed[1], 0);
    return pass();
}
