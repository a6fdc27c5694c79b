// Warp matrix fragments. A fragment holds its matrix as a grid of the tiles that PTX's mma.sync
// multiplies, in that instruction's layout, so mma_sync is one such instruction for each tile of
// the result. The translator runs it on tensor cores or in software.
#pragma once

#include "cuda_bf16.h"

#ifdef __CUDACC__
namespace nvcuda {
namespace wmma {
struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

namespace details {
template <class Element> struct Stored { typedef Element type; };
template <> struct Stored<precision::tf32> { typedef float type; };

// The warp is 8 rows of 4 lanes. It covers a matrix in blocks of 8 lines, where a line is a row
// (of matrix_b, a column) and each lane holds `Run` neighbours in it. Blocks are numbered down
// the 16 lines of an instruction's tile (`Stack` is 2), then along the lines, then down the rest.
template <int Lines, int Length, int Run, int Stack> struct Layout {
    enum { run = Run, count = Lines * Length / 32, blocks_along = Length / (4 * Run) };

    static __COCL_DEVICE_INLINE unsigned line(int element) {
        int block = element / Run;
        return 8 * (block % Stack + block / (Stack * blocks_along) * Stack) + __cocl_lane() / 4;
    }
    static __COCL_DEVICE_INLINE unsigned place(int element) {
        return (element / Run / Stack % blocks_along * 4 + __cocl_lane() % 4) * Run + element % Run;
    }
};

template <int Bytes> struct RunOf {
    enum { value = Bytes < 4 ? 4 / Bytes : 1 };
};

template <class Use, int Rows, int Columns, int Depth, int Bytes> struct LayoutOf;
template <int Rows, int Columns, int Depth, int Bytes>
struct LayoutOf<matrix_a, Rows, Columns, Depth, Bytes>
    : Layout<Rows, Depth, RunOf<Bytes>::value, Rows == 8 ? 1 : 2> {};
template <int Rows, int Columns, int Depth, int Bytes>
struct LayoutOf<matrix_b, Rows, Columns, Depth, Bytes>
    : Layout<Columns, Depth, RunOf<Bytes>::value, 1> {};
template <int Rows, int Columns, int Depth, int Bytes>
struct LayoutOf<accumulator, Rows, Columns, Depth, Bytes>
    : Layout<Rows, Columns, 2, Rows == 8 ? 1 : 2> {};

// `lines_are_whole` says that a line's elements are neighbours in memory.
template <class Layout>
__COCL_DEVICE_INLINE unsigned offset_of(int element, unsigned stride, bool lines_are_whole) {
    unsigned line = Layout::line(element), place = Layout::place(element);
    return lines_are_whole ? line * stride + place : place * stride + line;
}

// Neighbours move together, as one word or two.
template <class Element, int Run> struct __align__(Run * sizeof(Element)) Neighbours {
    Element elements[Run];
}
__attribute__((may_alias));

template <class Fragment, class Element>
__COCL_DEVICE_INLINE void load(Fragment &to, const Element *from, unsigned stride, bool whole) {
    typedef typename Fragment::layout Layout;
    typedef Neighbours<Element, Layout::run> Run;
#pragma unroll
    for (int i = 0; i < to.num_elements; i++) {
        const Element *element = from + offset_of<Layout>(i, stride, whole);
        if (!whole)
            to.x[i] = *element;
        else if (i % Layout::run == 0)
            *(Run *)&to.x[i] = *(const Run *)element;
    }
}

// Adds the product of one tile of each operand to `sum`. The first argument picks the types.
#define __COCL_MMA(Input, Sum, Word, sums, types, operands, ...)                                   \
    __COCL_DEVICE_INLINE void multiply(Input *, Sum *sum, const unsigned *a, const unsigned *b) {  \
        Word c[sums];                                                                              \
        __builtin_memcpy(c, sum, sizeof c);                                                        \
        asm volatile("mma.sync.aligned." types " " operands : __VA_ARGS__);                        \
        __builtin_memcpy((void *)sum, c, sizeof c);                                                \
    }
#define __COCL_MMA_FOUR(letter)                                                                    \
    "+" letter(c[0]), "+" letter(c[1]), "+" letter(c[2]), "+" letter(c[3])
#define __COCL_MMA_WIDE_OPERANDS "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1])
#define __COCL_MMA_FLOAT(Input, types)                                                             \
    __COCL_MMA(Input, float, float, 4, types,                                                      \
               "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};",                  \
               __COCL_MMA_FOUR("f")                                                                \
               : __COCL_MMA_WIDE_OPERANDS)
#define __COCL_MMA_INTEGER(Input, types)                                                           \
    __COCL_MMA(Input, int, int, 4, types, "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};",   \
               __COCL_MMA_FOUR("r")                                                                \
               : "r"(a[0]), "r"(a[1]), "r"(b[0]))

__COCL_MMA_FLOAT(__half, "m16n8k16.row.col.f32.f16.f16.f32")
__COCL_MMA_FLOAT(__nv_bfloat16, "m16n8k16.row.col.f32.bf16.bf16.f32")
__COCL_MMA_FLOAT(precision::tf32, "m16n8k8.row.col.f32.tf32.tf32.f32")
__COCL_MMA_INTEGER(signed char, "m16n8k16.row.col.s32.s8.s8.s32")
__COCL_MMA_INTEGER(unsigned char, "m16n8k16.row.col.s32.u8.u8.s32")
__COCL_MMA(__half, __half, unsigned, 2, "m16n8k16.row.col.f16.f16.f16.f16",
           "{%0, %1}, {%2, %3, %4, %5}, {%6, %7}, {%0, %1};", "+r"(c[0]), "+r"(c[1])
           : __COCL_MMA_WIDE_OPERANDS)
__COCL_MMA(double, double, double, 2, "m8n8k4.row.col.f64.f64.f64.f64",
           "{%0, %1}, {%2}, {%3}, {%0, %1};", "+d"(c[0]), "+d"(c[1])
           : "d"(__hiloint2double(a[2], a[0])), "d"(__hiloint2double(b[1], b[0])))

// Where mma_sync is asked to saturate, results stay finite, and integer sums don't wrap.
__COCL_DEVICE_INLINE float saturated(float sum, float) {
    return sum != sum ? 0.0f : fminf(fmaxf(sum, -__FLT_MAX__), __FLT_MAX__);
}
__COCL_DEVICE_INLINE __half saturated(__half sum, __half) {
    return __hisnan(sum)
               ? CUDART_ZERO_FP16
               : __hmin(__hmax(sum, __hneg(CUDART_MAX_NORMAL_FP16)), CUDART_MAX_NORMAL_FP16);
}
__COCL_DEVICE_INLINE double saturated(double sum, double) { return sum; }
__COCL_DEVICE_INLINE int saturated(int sum, int before) {
    return __builtin_elementwise_add_sat(before, (int)((unsigned)sum - (unsigned)before));
}

// Accumulators of different types are a half and a float, and are summed as floats.
template <class Result, class Addend> struct SumOf { typedef float type; };
template <class Both> struct SumOf<Both, Both> { typedef Both type; };

template <class To, class From> __COCL_DEVICE_INLINE void convert(To &to, From from) { to = from; }
__COCL_DEVICE_INLINE void convert(float &to, __half from) { to = __half2float(from); }
__COCL_DEVICE_INLINE void convert(__half &to, float from) { to = __float2half(from); }
} // namespace details

template <class Use, int Rows, int Columns, int Depth, class Element, class Order = void>
struct __align__(8) fragment {
    typedef typename details::Stored<Element>::type storage_element_type;
    typedef Element element_type;
    typedef details::LayoutOf<Use, Rows, Columns, Depth, sizeof(storage_element_type)> layout;
    enum { num_elements = layout::count, num_storage_elements = num_elements };

    storage_element_type x[num_elements];
};

template <class Fragment> __COCL_DEVICE_INLINE void
fill_fragment(Fragment &to, const typename Fragment::storage_element_type &value) {
#pragma unroll
    for (int i = 0; i < to.num_elements; i++) to.x[i] = value;
}

#define __COCL_MMA_LOAD(Use, Order, lines_are_whole)                                               \
    template <int Rows, int Columns, int Depth, class Element>                                     \
    __COCL_DEVICE_INLINE void load_matrix_sync(                                                    \
        fragment<Use, Rows, Columns, Depth, Element, Order> &to,                                   \
        const typename details::Stored<Element>::type *from, unsigned stride) {                    \
        __syncwarp();                                                                              \
        details::load(to, from, stride, lines_are_whole);                                          \
    }
__COCL_MMA_LOAD(matrix_a, row_major, true)
__COCL_MMA_LOAD(matrix_a, col_major, false)
__COCL_MMA_LOAD(matrix_b, row_major, false)
__COCL_MMA_LOAD(matrix_b, col_major, true)

template <int Rows, int Columns, int Depth, class Element>
__COCL_DEVICE_INLINE void load_matrix_sync(fragment<accumulator, Rows, Columns, Depth, Element> &to,
                                           const typename details::Stored<Element>::type *from,
                                           unsigned stride, layout_t order) {
    __syncwarp();
    details::load(to, from, stride, order == mem_row_major);
}

template <int Rows, int Columns, int Depth, class Element> __COCL_DEVICE_INLINE void
store_matrix_sync(typename details::Stored<Element>::type *to,
                  const fragment<accumulator, Rows, Columns, Depth, Element> &from, unsigned stride,
                  layout_t order) {
    typedef details::LayoutOf<accumulator, Rows, Columns, Depth, sizeof(Element)> Layout;
    typedef details::Neighbours<Element, 2> Run;
    __syncwarp();
#pragma unroll
    for (int i = 0; i < from.num_elements; i++) {
        Element *element = to + details::offset_of<Layout>(i, stride, order == mem_row_major);
        if (order != mem_row_major)
            *element = from.x[i];
        else if (i % 2 == 0)
            *(Run *)element = *(const Run *)&from.x[i];
    }
    __syncwarp();
}

template <int Rows, int Columns, int Depth, class Result, class Input, class Addend, class OrderA,
          class OrderB>
__COCL_DEVICE_INLINE void mma_sync(fragment<accumulator, Rows, Columns, Depth, Result> &result,
                                   const fragment<matrix_a, Rows, Columns, Depth, Input, OrderA> &a,
                                   const fragment<matrix_b, Rows, Columns, Depth, Input, OrderB> &b,
                                   const fragment<accumulator, Rows, Columns, Depth, Addend> &c,
                                   bool saturate = false) {
    // An 8-row matrix is the top half of its tiles, whose registers are the even ones of a.
    enum { down = (Rows + 15) / 16, across = Columns / 8, sums = Rows == 8 ? 2 : 4 };
    enum { a_words = sizeof a.x / 4 / down, b_words = sizeof b.x / 4 / across };
    typedef typename details::SumOf<Result, Addend>::type Sum;
#pragma unroll
    for (int tile = 0; tile < down * across; tile++) {
        unsigned left[4] = {}, right[2] = {};
        Sum sum[4] = {};
#pragma unroll
        for (int i = 0; i < a_words; i++)
            __builtin_memcpy(&left[Rows == 8 ? 2 * i : i],
                             (const char *)a.x + 4 * (tile / across * a_words + i), 4);
        __builtin_memcpy(right, (const char *)b.x + 4 * (tile % across * b_words), 4 * b_words);
#pragma unroll
        for (int i = 0; i < sums; i++) details::convert(sum[i], c.x[tile * sums + i]);
        details::multiply((Input *)0, sum, left, right);
#pragma unroll
        for (int i = 0; i < sums; i++) {
            Result value, before;
            details::convert(value, sum[i]);
            details::convert(before, c.x[tile * sums + i]);
            result.x[tile * sums + i] = saturate ? details::saturated(value, before) : value;
        }
    }
}

// Keeps ten fraction bits, rounding ties away from zero.
__COCL_DEVICE_INLINE float __float_to_tf32(float value) {
    unsigned bits = __float_as_uint(value);
    bool finite = (bits & 0x7f800000u) != 0x7f800000u;
    return __uint_as_float((finite ? bits + 0x1000u : bits) & 0xffffe000u);
}
} // namespace wmma
} // namespace nvcuda
#endif
