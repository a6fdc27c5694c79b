// What every maths function shares: the type of a double, and the macros that choose between
// NVIDIA's instructions, the device's built-ins and our own portable code.

// Inlined by force, because a call stops a CPU's compiler from vectorising the loop around it.
// Software doubles are too large for that.
#ifdef COCL_NO_FP64
#define COCL_MATH static inline
#else
#define COCL_MATH static inline __attribute__((always_inline))
#endif

#if !defined(cl_khr_fp64) && !defined(COCL_NO_FP64)
#define COCL_NO_FP64 1
#endif
#ifdef COCL_NO_FP64
typedef ulong cocl_f64;
typedef ulong2 cocl_f64x2;
typedef ulong4 cocl_f64x4;
#define cocl_f64_from_bits(bits) ((ulong)(bits))
#define COCL_HARD_OR_SOFT(hard, soft) (soft)
#else
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double cocl_f64;
typedef double2 cocl_f64x2;
typedef double4 cocl_f64x4;
#define cocl_f64_from_bits(bits) as_double((ulong)(bits))
#define COCL_HARD_OR_SOFT(hard, soft) (hard)
#endif
#define cocl_f64_to_bits(x) as_ulong(x)
// Where the runtime doubts the device's doubles, they run in software unless they prove sound.
#if (defined(COCL_FAST_FMA) || defined(COCL_SOUND_DOUBLES)) && !defined(COCL_NO_FP64)
#define COCL_FUSES_F64 1
#endif

// A function that opens with COCL_ON_NVIDIA returns that value there, where OpenCL's built-ins are
// as fast as nvcc's functions and, but for pow, erfc and tgamma of floats, within CUDA's bounds.
// With software doubles NVIDIA runs the portable code, since a double is then only its bits.
#if defined(COCL_PTX) && !defined(COCL_NO_FP64)
#define COCL_ON_NVIDIA(value) return value
#else
#define COCL_ON_NVIDIA(value)
#endif

// One PTX instruction on NVIDIA, and `otherwise` elsewhere. `out` and `in` are the constraint
// letters of the result and the operands.
#if defined(COCL_PTX) && !defined(COCL_NO_FP64)
#define COCL_PTX_VALUE(type, statement)                                                            \
    ({                                                                                             \
        type ptx_value_;                                                                           \
        statement;                                                                                 \
        ptx_value_;                                                                                \
    })
#define COCL_PTX_1(type, out, instruction, in, a, otherwise)                                       \
    COCL_PTX_VALUE(type, __asm__(instruction " %0, %1;" : "=" #out(ptx_value_) : #in(a)))
#define COCL_PTX_2(type, in, instruction, a, b, otherwise)                                         \
    COCL_PTX_VALUE(type, __asm__(instruction " %0, %1, %2;" : "=" #in(ptx_value_) : #in(a), #in(b)))
#define COCL_PTX_3(type, in, instruction, a, b, c, otherwise)                                      \
    COCL_PTX_VALUE(type, __asm__(instruction " %0, %1, %2, %3;"                                    \
                                 : "=" #in(ptx_value_)                                             \
                                 : #in(a), #in(b), #in(c)))
#else
#define COCL_PTX_1(type, out, instruction, in, a, otherwise) (otherwise)
#define COCL_PTX_2(type, in, instruction, a, b, otherwise) (otherwise)
#define COCL_PTX_3(type, in, instruction, a, b, c, otherwise) (otherwise)
#endif

// The suffix of a PTX instruction on floats. An approximation is much shorter if it may flush.
#ifdef COCL_FLUSH_DENORMALS
#define COCL_PTX_F32 ".ftz.f32"
#else
#define COCL_PTX_F32 ".f32"
#endif

// A built-in that is one instruction. PoCL's own versions are library code, so where Clang compiles
// straight for a CPU that has the instructions, ask it instead.
#if defined(__clang__) && (defined(__FMA__) || defined(__aarch64__))
#define COCL_BUILTIN_F32(name) __builtin_##name##f
#define COCL_BUILTIN_F64(name) __builtin_##name
#else
#define COCL_BUILTIN_F32(name) name
#define COCL_BUILTIN_F64(name) name
#endif

#define COCL_INFINITY_F32 as_float(0x7f800000u)
#define COCL_NAN_F32 as_float(0x7fffffffu)

#define COCL_INFINITY_F64 cocl_f64_from_bits(0x7ff0000000000000ul)
#define COCL_NAN_F64 cocl_f64_from_bits(0xfff8000000000000ul)

// A double constant that a normal float or zero holds exactly, since a device without doubles has
// no double literals. With no call in it, it is folded before anything is inlined.
#define COCL_F64(x)                                                                                \
    COCL_HARD_OR_SOFT((double)(x),                                                                 \
                      (ulong)(as_uint(x) >> 31) << 63 |                                            \
                          ((x) * (x) == 1.0f ? cocl_maybe_one(0ul) : 0) |                          \
                          ((x) != 0.0f) * (((ulong)(as_uint(x) << 1) << 28) + (896ul << 52)))
