// flags: -arch=sm_90
// skip: resumable rusticl-direct weak (the other cases cover those)
// PTX's matrix instructions keep each element in the lane and register that its manual gives. The
// host packs the registers by the manual's formulas. The elements are small integers, so every
// type holds the products exactly.
#include "check.h"
#include <cuda_bf16.h>
#include <cuda_fp8.h>
#include <string.h>

const int LANES = 32;
enum Element { F16, BF16, TF32, F32, F64, E4M3, E5M2, S32, S8, U8, S4, U4, B1 };
const int bits_of[] = {16, 16, 32, 32, 64, 8, 8, 32, 8, 8, 4, 4, 1};

#define R1(x) " {" #x "0}"
#define R2(x) " {" #x "0, " #x "1}"
#define R4(x) " {" #x "0, " #x "1, " #x "2, " #x "3}"
#define R8(x) " {" #x "0, " #x "1, " #x "2, " #x "3, " #x "4, " #x "5, " #x "6, " #x "7}"
#define OPERANDS(D, A, B, C) R##D(d) "," R##A(a) "," R##B(b) "," R##C(c)

// X(rows, depth, types of D, A, B and C, modifiers, operands)
// clang-format off
#define PRODUCTS(X) \
    X(16, 16, F32, F16, F16, F32, "row.col.f32.f16.f16.f32", OPERANDS(4, 4, 2, 4)) \
    X(16, 8, F16, F16, F16, F16, "row.col.f16.f16.f16.f16", OPERANDS(2, 2, 1, 2)) \
    X(16, 16, F32, BF16, BF16, F32, "row.col.f32.bf16.bf16.f32", OPERANDS(4, 4, 2, 4)) \
    X(16, 8, F32, TF32, TF32, F32, "row.col.f32.tf32.tf32.f32", OPERANDS(4, 4, 2, 4)) \
    X(16, 32, F32, E4M3, E5M2, F32, "row.col.f32.e4m3.e5m2.f32", OPERANDS(4, 4, 2, 4)) \
    X(16, 32, S32, S8, S8, S32, "row.col.s32.s8.s8.s32", OPERANDS(4, 4, 2, 4)) \
    X(8, 16, S32, S8, U8, S32, "row.col.satfinite.s32.s8.u8.s32", OPERANDS(2, 1, 1, 2)) \
    X(16, 64, S32, U4, S4, S32, "row.col.s32.u4.s4.s32", OPERANDS(4, 4, 2, 4)) \
    X(8, 128, S32, B1, B1, S32, "row.col.s32.b1.b1.s32.xor.popc", OPERANDS(2, 1, 1, 2)) \
    X(16, 256, S32, B1, B1, S32, "row.col.s32.b1.b1.s32.and.popc", OPERANDS(4, 4, 2, 4)) \
    X(8, 4, F32, F16, F16, F32, "row.col.f32.f16.f16.f32", OPERANDS(8, 2, 2, 8)) \
    X(8, 4, F16, F16, F16, F16, "row.row.f16.f16.f16.f16", OPERANDS(4, 2, 2, 4)) \
    X(8, 4, F32, F16, F16, F16, "col.row.f32.f16.f16.f16", OPERANDS(8, 2, 2, 4)) \
    X(8, 4, F16, F16, F16, F16, "col.col.f16.f16.f16.f16", OPERANDS(4, 2, 2, 4)) \
    X(16, 8, F64, F64, F64, F64, "row.col.f64.f64.f64.f64", \
      R4(D) "," R4(A) "," R2(B) "," R4(C) "; mov.b64 {d0, d1}, D0; mov.b64 {d2, d3}, D1;" \
      "mov.b64 {d4, d5}, D2; mov.b64 {d6, d7}, D3")
// clang-format on

struct __align__(16) Registers {
    unsigned a[8], b[4], c[8], d[8];
};

#define RUN(rows, depth, D, A, B, C, modifiers, operands)                                          \
    asm volatile("{ .reg .b32 a<4>, b<4>, c<8>, d<8>; .reg .b64 A<4>, B<2>, C<4>, D<4>;"           \
                 "ld.v4.b32 {a0, a1, a2, a3}, [%0]; ld.v4.b32 {b0, b1, b2, b3}, [%0 + 32];"        \
                 "ld.v4.b32 {c0, c1, c2, c3}, [%0 + 48]; ld.v4.b32 {c4, c5, c6, c7}, [%0 + 64];"   \
                 "ld.v2.b64 {A0, A1}, [%0]; ld.v2.b64 {A2, A3}, [%0 + 16];"                        \
                 "ld.v2.b64 {B0, B1}, [%0 + 32];"                                                  \
                 "ld.v2.b64 {C0, C1}, [%0 + 48]; ld.v2.b64 {C2, C3}, [%0 + 64];"                   \
                 "mma.sync.aligned.m" #rows "n8k" #depth "." modifiers operands ";"                \
                 "st.v4.b32 [%0 + 80], {d0, d1, d2, d3}; st.v4.b32 [%0 + 96], {d4, d5, d6, d7}; }" \
                 :                                                                                 \
                 : "l"(own)                                                                        \
                 : "memory");                                                                      \
    own += LANES;

__global__ void multiply(Registers *registers) {
    Registers *own = registers + threadIdx.x;
    PRODUCTS(RUN)
}

#define DESCRIBE(rows, depth, D, A, B, C, modifiers, operands) {rows, depth, D, A, B, C, modifiers},
const struct Product {
    int rows, depth;
    Element d, a, b, c;
    const char *modifiers;

    bool is_volta() const { return rows == 8 && a == F16; }
} products[] = {PRODUCTS(DESCRIBE)};
const int COUNT = sizeof products / sizeof *products;

template <class Value> unsigned long long bits_in(Value value) {
    unsigned long long bits = 0;
    memcpy(&bits, &value, sizeof value);
    return bits;
}

static unsigned long long encode(Element type, int value) {
    switch (type) {
    case F16: return bits_in(__float2half(value));
    case BF16: return bits_in(__float2bfloat16(value));
    case TF32: return bits_in((float)value) | 0x1234; // the last bits count for nothing
    case F32: return bits_in((float)value);
    case F64: return bits_in((double)value);
    case E4M3: return bits_in(__nv_fp8_e4m3((float)value));
    case E5M2: return bits_in(__nv_fp8_e5m2((float)value));
    default: return value & ((1ull << bits_of[type]) - 1);
    }
}

static void put(unsigned *words, Element type, int index, int value) {
    int bit = index * bits_of[type];
    unsigned long long bits = encode(type, value);
    words[bit / 32] |= bits << bit % 32;
    if (type == F64) words[bit / 32 + 1] = bits >> 32;
}

// Volta's instruction has four products; the others have only the first.
struct Place {
    int product, line, along;
};

static int value_at(Element type, unsigned operand, Place place) {
    unsigned state = ((operand * 4 + place.product) * 16 + place.line) * 256 + place.along;
    state = next_random(&state) * state;
    int value = next_random(&state) >> 12 & (type == B1 ? 1 : 7);
    return type == U8 ? 30 * value : type == U4 ? 2 * value : type == B1 ? value : value - 4;
}

static Place factor_place(const Product &p, bool is_b, int lane, int i) {
    if (p.is_volta()) {
        bool holds_line = !strncmp(p.modifiers + 4 * is_b, is_b ? "col" : "row", 3);
        return {lane / 4 % 4, lane / 16 * 4 + (holds_line ? lane % 4 : i),
                holds_line ? i : lane % 4};
    }
    int run = p.a == F64 ? 1 : 32 / bits_of[p.a], sets = is_b ? 1 : p.rows / 8;
    return {0, lane / 4 + i / run % sets * 8, (i / run / sets * 4 + lane % 4) * run + i % run};
}

static Place sum_place(const Product &p, Element type, int lane, int i) {
    if (!p.is_volta()) return {0, lane / 4 + i / 2 * 8, lane % 4 * 2 + i % 2};
    if (type == F16) return {lane / 4 % 4, lane / 16 * 4 + lane % 4, i};
    return {lane / 4 % 4, lane / 16 * 4 + (lane & 1) + (i & 2), (i & 4) + (lane & 2) + (i & 1)};
}

// Fills a lane's operands, and puts in `d` what it should get.
static Registers registers_of(const Product &p, int lane) {
    Registers r = {};
    int lanes = p.is_volta() ? 8 : LANES;
    for (int i = 0; i < p.rows * p.depth / lanes; i++)
        put(r.a, p.a, i, value_at(p.a, 0, factor_place(p, false, lane, i)));
    for (int i = 0; i < 8 * p.depth / lanes; i++)
        put(r.b, p.b, i, value_at(p.b, 1, factor_place(p, true, lane, i)));
    for (int i = 0; i < p.rows * 8 / lanes; i++) {
        put(r.c, p.c, i, value_at(p.c, 2, sum_place(p, p.c, lane, i)));
        Place at = sum_place(p, p.d, lane, i);
        int sum = value_at(p.c, 2, at);
        for (int k = 0; k < p.depth; k++) {
            int x = value_at(p.a, 0, {at.product, at.line, k});
            int y = value_at(p.b, 1, {at.product, at.along, k});
            sum += strstr(p.modifiers, "xor") ? x ^ y : x * y;
        }
        put(r.d, p.d, i, sum);
    }
    return r;
}

static void check_products() {
    Registers *registers;
    OK(cudaMallocManaged(&registers, COUNT * LANES * sizeof *registers));
    for (int i = 0; i < COUNT * LANES; i++) {
        registers[i] = registers_of(products[i / LANES], i % LANES);
        memset(registers[i].d, 0xff, sizeof registers[i].d);
    }
    multiply<<<1, LANES>>>(registers);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < COUNT * LANES; i++) {
        const Product &p = products[i / LANES];
        int bytes = (p.is_volta() ? 8 : p.rows / 4) * bits_of[p.d] / 8;
        if (memcmp(registers[i].d, registers_of(p, i % LANES).d, bytes))
            FAIL("m%dn8k%d.%s is wrong in lane %d", p.rows, p.depth, p.modifiers, i % LANES);
    }
}

// Lane r names row 31 - r.
__global__ void move(unsigned (*out)[8]) {
    __shared__ __align__(16) unsigned short rows[LANES][8];
    unsigned short *row = rows[LANES - 1 - threadIdx.x];
    for (int i = 0; i < 8; i++) row[i] = threadIdx.x * 8 + i;
    __syncwarp();
    unsigned address = (unsigned)__cvta_generic_to_shared(row), *r = out[threadIdx.x];
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
                 : "r"(address)
                 : "memory");
    asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.b16 {%0, %1}, [%2];"
                 : "=r"(r[4]), "=r"(r[5])
                 : "l"(row)
                 : "memory");
    asm("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(r[6]) : "r"(r[2]));
    asm volatile("stmatrix.sync.aligned.m8n8.x1.trans.shared.b16 [%0], {%1};" ::"r"(address),
                 "r"(r[3])
                 : "memory");
    __syncwarp();
    memcpy(&r[7], &rows[LANES - 1 - threadIdx.x / 4][threadIdx.x % 4 * 2], 4);
}

static void check_moves() {
    unsigned(*moved)[8];
    OK(cudaMallocManaged(&moved, LANES * sizeof *moved));
    move<<<1, LANES>>>(moved);
    OK(cudaDeviceSynchronize());
    for (unsigned lane = 0; lane < LANES; lane++)
        for (unsigned m = 0; m < 4; m++) {
            CHECK_EQ(moved[lane][m], (m * 64 + lane * 2) * 0x10001 + 0x10000);
            CHECK_EQ(moved[lane][4 + m], (m * 64 + lane % 4 * 16 + lane / 4) * 0x10001 + 0x80000);
        }
}

int main() {
    check_products();
    check_moves();
    return pass();
}
