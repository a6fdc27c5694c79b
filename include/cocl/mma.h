// Warp matrix fragments. A fragment is the registers of one of PTX's wmma instructions, and each
// function here is one such instruction. The translator lays the matrices out, and multiplies them
// on tensor cores or in software.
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

namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
} // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
} // namespace experimental

namespace details {
// PTX's word for a type, which an asm statement pastes in under the constraint "X".
template <class Type> struct Name;
#define __COCL_MMA_NAME(Type, word)                                                                \
    template <> struct Name<Type> { static constexpr const char *text = word; };
__COCL_MMA_NAME(matrix_a, "a")
__COCL_MMA_NAME(matrix_b, "b")
__COCL_MMA_NAME(accumulator, "c")
__COCL_MMA_NAME(row_major, "row")
__COCL_MMA_NAME(col_major, "col")

// What holds such elements in a fragment, and in the memory that one is loaded from.
template <class Element> struct Format;
#define __COCL_MMA_FORMAT(Element, word, width, Stored, InMemory)                                  \
    __COCL_MMA_NAME(Element, word)                                                                 \
    template <> struct Format<Element> {                                                           \
        enum { bits = width };                                                                     \
        typedef Stored stored;                                                                     \
        typedef InMemory in_memory;                                                                \
    };
__COCL_MMA_FORMAT(__half, "f16", 16, __half, __half)
__COCL_MMA_FORMAT(__nv_bfloat16, "bf16", 16, __nv_bfloat16, __nv_bfloat16)
__COCL_MMA_FORMAT(precision::tf32, "tf32", 32, float, float)
__COCL_MMA_FORMAT(float, "f32", 32, float, float)
__COCL_MMA_FORMAT(double, "f64", 64, double, double)
__COCL_MMA_FORMAT(int, "s32", 32, int, int)
__COCL_MMA_FORMAT(signed char, "s8", 8, signed char, signed char)
__COCL_MMA_FORMAT(unsigned char, "u8", 8, unsigned char, unsigned char)
__COCL_MMA_FORMAT(experimental::precision::s4, "s4", 4, int, void)
__COCL_MMA_FORMAT(experimental::precision::u4, "u4", 4, unsigned, void)
__COCL_MMA_FORMAT(experimental::precision::b1, "b1", 1, unsigned, void)

// A lane has an equal share of a matrix, except that it always has 16 halves of a factor.
template <class Use, int Rows, int Columns, int Depth, class Element> struct Share {
    enum {
        value = __is_same(Use, accumulator) ? Rows * Columns / 32
                : __is_same(Element, __half)
                    ? 16
                    : (__is_same(Use, matrix_a) ? Rows : Columns) * Depth / 32
    };
};

// A fragment's registers, as the vector that an asm statement takes.
template <class Fragment> struct Registers {
    typedef typename __cocl::Bits<Format<typename Fragment::element_type>::bits == 64 ? 8 : 4>::type
        Word;
    enum { count = sizeof(Fragment::x) / sizeof(Word) };
    typedef Word Words __attribute__((ext_vector_type(count)));
    Words words;

    __COCL_DEVICE_INLINE Registers() {}
    __COCL_DEVICE_INLINE Registers(const Fragment &from) {
#pragma unroll
        for (int i = 0; i < count; i++) {
            Word word;
            __builtin_memcpy(&word, (const char *)from.x + i * sizeof word, sizeof word);
            words[i] = word;
        }
    }
    __COCL_DEVICE_INLINE void put_in(Fragment &to) const {
#pragma unroll
        for (int i = 0; i < count; i++) {
            Word word = words[i];
            __builtin_memcpy((char *)to.x + i * sizeof word, &word, sizeof word);
        }
    }
};
} // namespace details

template <class Use, int Rows, int Columns, int Depth, class Element, class Order = void>
struct __align__(8) fragment {
    typedef typename details::Format<Element>::stored storage_element_type;
    typedef Element element_type;
    enum {
        num_elements = details::Share<Use, Rows, Columns, Depth, Element>::value,
        num_storage_elements =
            num_elements * details::Format<Element>::bits / (8 * sizeof(storage_element_type))
    };

    storage_element_type x[num_storage_elements];
};

#define __COCL_MMA_SIZES int Rows, int Columns, int Depth
#define __COCL_MMA_SHAPE "n"(Rows), "n"(Columns), "n"(Depth)
#define __COCL_MMA_TEXT(Type) "X"(details::Name<Type>::text)

namespace details {
template <class Order, class Use, __COCL_MMA_SIZES, class Element, class Declared>
__COCL_DEVICE_INLINE void load(fragment<Use, Rows, Columns, Depth, Element, Declared> &to,
                               const void *from, unsigned stride) {
    Registers<fragment<Use, Rows, Columns, Depth, Element, Declared>> loaded;
    asm volatile("wmma.load.%3.sync.aligned.%4.m%5n%6k%7.%8 %0, [%1], %2;"
                 : "=r"(loaded.words)
                 : "l"(from), "r"(stride), __COCL_MMA_TEXT(Use), __COCL_MMA_TEXT(Order),
                   __COCL_MMA_SHAPE, __COCL_MMA_TEXT(Element)
                 : "memory");
    loaded.put_in(to);
}

template <class Order, __COCL_MMA_SIZES, class Element> __COCL_DEVICE_INLINE void
store(void *to, const fragment<accumulator, Rows, Columns, Depth, Element> &from, unsigned stride) {
    Registers<fragment<accumulator, Rows, Columns, Depth, Element>> stored(from);
    asm volatile("wmma.store.d.sync.aligned.%3.m%4n%5k%6.%7 [%0], %1, %2;" ::"l"(to),
                 "r"(stored.words), "r"(stride), __COCL_MMA_TEXT(Order), __COCL_MMA_SHAPE,
                 __COCL_MMA_TEXT(Element)
                 : "memory");
}

// The ways to sum.
__COCL_MMA_NAME(struct Plainly, "")
__COCL_MMA_NAME(struct Saturating, ".satfinite")
__COCL_MMA_NAME(struct CountingXor, ".xor.popc")
__COCL_MMA_NAME(struct CountingAnd, ".and.popc")

template <class Way, __COCL_MMA_SIZES, class Result, class A, class B, class C>
__COCL_DEVICE_INLINE void multiply(fragment<accumulator, Rows, Columns, Depth, Result> &result,
                                   const A &a, const B &b, const C &c) {
    Registers<fragment<accumulator, Rows, Columns, Depth, Result>> sums;
    asm volatile("wmma.mma%4.sync.aligned.row.col.m%5n%6k%7.%8.%9.%9.%10 %0, %1, %2, %3;"
                 : "=r"(sums.words)
                 : "r"(Registers<A>(a).words), "r"(Registers<B>(b).words),
                   "r"(Registers<C>(c).words), __COCL_MMA_TEXT(Way), __COCL_MMA_SHAPE,
                   __COCL_MMA_TEXT(Result), __COCL_MMA_TEXT(typename A::element_type),
                   __COCL_MMA_TEXT(typename C::element_type));
    sums.put_in(result);
}

// Elements of under a byte are packed, so their value is repeated through a word.
template <int Bits, class Stored> __COCL_DEVICE_INLINE Stored repeated(Stored value, void *) {
    return (Stored)((value & ((1u << Bits) - 1)) * (~0u / ((1u << Bits) - 1)));
}
template <int Bits, class Stored> __COCL_DEVICE_INLINE Stored repeated(Stored value, Stored *) {
    return value;
}
} // namespace details

template <class Fragment> __COCL_DEVICE_INLINE void
fill_fragment(Fragment &to, const typename Fragment::storage_element_type &value) {
    typedef details::Format<typename Fragment::element_type> Format;
#pragma unroll
    for (int i = 0; i < to.num_storage_elements; i++)
        to.x[i] = details::repeated<Format::bits>(value, (typename Format::in_memory *)0);
}

template <class Use, __COCL_MMA_SIZES, class Element, class Order>
__COCL_DEVICE_INLINE void load_matrix_sync(fragment<Use, Rows, Columns, Depth, Element, Order> &to,
                                           const typename details::Format<Element>::in_memory *from,
                                           unsigned stride) {
    details::load<Order>(to, from, stride);
}

template <__COCL_MMA_SIZES, class Element>
__COCL_DEVICE_INLINE void load_matrix_sync(fragment<accumulator, Rows, Columns, Depth, Element> &to,
                                           const typename details::Format<Element>::in_memory *from,
                                           unsigned stride, layout_t order) {
    if (order == mem_row_major)
        details::load<row_major>(to, from, stride);
    else
        details::load<col_major>(to, from, stride);
}

template <__COCL_MMA_SIZES, class Element> __COCL_DEVICE_INLINE void
store_matrix_sync(typename details::Format<Element>::in_memory *to,
                  const fragment<accumulator, Rows, Columns, Depth, Element> &from, unsigned stride,
                  layout_t order) {
    if (order == mem_row_major)
        details::store<row_major>(to, from, stride);
    else
        details::store<col_major>(to, from, stride);
}

// Where it is asked to saturate, results stay finite, and integer sums don't wrap. Doubles never
// do.
template <__COCL_MMA_SIZES, class Result, class Input, class Addend, class OrderA, class OrderB>
__COCL_DEVICE_INLINE void mma_sync(fragment<accumulator, Rows, Columns, Depth, Result> &result,
                                   const fragment<matrix_a, Rows, Columns, Depth, Input, OrderA> &a,
                                   const fragment<matrix_b, Rows, Columns, Depth, Input, OrderB> &b,
                                   const fragment<accumulator, Rows, Columns, Depth, Addend> &c,
                                   bool saturate = false) {
    if (saturate && !__is_same(Input, double))
        details::multiply<details::Saturating>(result, a, b, c);
    else
        details::multiply<details::Plainly>(result, a, b, c);
}

__COCL_BUILTIN void
bmma_sync(fragment<accumulator, 8, 8, 128, int> &result,
          const fragment<matrix_a, 8, 8, 128, experimental::precision::b1, row_major> &a,
          const fragment<matrix_b, 8, 8, 128, experimental::precision::b1, col_major> &b,
          const fragment<accumulator, 8, 8, 128, int> &c,
          experimental::bmmaBitOp logic = experimental::bmmaBitOpXOR,
          experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
    if (logic == experimental::bmmaBitOpXOR)
        details::multiply<details::CountingXor>(result, a, b, c);
    else
        details::multiply<details::CountingAnd>(result, a, b, c);
}

// Keeps ten fraction bits, rounding ties away from zero.
__COCL_DEVICE_INLINE float __float_to_tf32(float value) {
    asm("cvt.rna.tf32.f32 %0, %0;" : "+f"(value));
    return value;
}
} // namespace wmma
} // namespace nvcuda
#endif
