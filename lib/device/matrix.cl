// What PTX's matrix instructions are built from, and those that only move elements. Each is one
// function, in which a whole warp takes part. It is written once for every form, as statements for
// each lane that the work-item *holds*: one lane, or in the lanes form some or all of the warp's.
// It finds the lanes' operands in `words`, and leaves their results there, from the first word on.

// In a statement of COCL_EACH_HELD, `i` is the index of the words of `lane`.
#ifdef COCL_WORK_ITEMS
#define COCL_HELD (32 / COCL_WARP_PARTS)
#define COCL_EACH_HELD(statement)                                                                  \
    COCL_USUAL() for (int i = 0; i < COCL_ROLLED(COCL_HELD); i++) {                                \
        uint lane = cocl_own_lane((uint)i);                                                        \
        statement;                                                                                 \
    }
#else
#define COCL_HELD 1
#define COCL_EACH_HELD(statement)                                                                  \
    {                                                                                              \
        enum { i };                                                                                \
        statement;                                                                                 \
    }
#endif
typedef uint cocl_held[COCL_HELD];
#define COCL_MATRIX_PARAMETERS                                                                     \
    COCL_SHARED_SPACE char *arena, local uint *scratch, uint *turn, uint lane
#define COCL_MATRIX_ARGUMENTS arena, scratch, turn, lane

// Gives each lane what lane `source` offers, which differs from it at most in the bits of `reach`.
#if !defined(COCL_WORK_ITEMS) && defined(COCL_PTX)
#define COCL_FETCH(to, offer, source, reach)                                                       \
    COCL_EACH_HELD(__asm__ volatile("shfl.sync.idx.b32 %0, %1, %2, 31, -1;"                        \
                                    : "=r"((to)[i])                                                \
                                    : "r"(offer), "r"(source)))
#define cocl_matrix_meet() __asm__ volatile("bar.warp.sync -1;" ::: "memory")
#elif !defined(COCL_WORK_ITEMS)
#define COCL_FETCH(to, offer, source, reach)                                                       \
    COCL_EACH_HELD((to)[i] = (reach) < COCL_CLUSTER                                                \
                                 ? cocl_subgroup_shuffle(cocl_own_lanes(), offer, source)          \
                                 : cocl_shuffle_in(scratch, turn, offer, source))
#define cocl_matrix_meet() cocl_warp_barrier()
#elif COCL_WARP_PARTS == 1
#define COCL_FETCH(to, offer, source, reach)                                                       \
    {                                                                                              \
        cocl_held offers;                                                                          \
        COCL_EACH_HELD(offers[i] = offer)                                                          \
        COCL_EACH_HELD((to)[i] = offers[source])                                                   \
    }
#define cocl_matrix_meet()
#else
#define COCL_FETCH(to, offer, source, reach)                                                       \
    {                                                                                              \
        local uint *offers = scratch + 4 + 64 * COCL_FIRST_WARP;                                   \
        COCL_EACH_HELD(offers[lane] = offer)                                                       \
        cocl_barrier();                                                                            \
        COCL_EACH_HELD((to)[i] = offers[source])                                                   \
        cocl_barrier();                                                                            \
    }
#define cocl_matrix_meet() cocl_barrier()
#endif

// Comes before the body of an instruction that takes `given` words and makes `made`. It also
// defines what a kernel calls, which in the lanes form works on the scheduler's copy of the words.
// Mesa would keep an array that has an initialiser in memory.
#ifdef COCL_WORK_ITEMS
#define COCL_MATRIX_CALLER(name, given, made)                                                      \
    COCL_APART COCL_WIDEST_VECTORS void name(COCL_SHARED_SPACE char *arena, local uint *scratch,   \
                                             uint *saved, uint chosen) {                           \
        cocl_held words[given > made ? given : made];                                              \
        for (int k = 0; k < given; k++)                                                            \
            COCL_EACH_HELD(words[k][i] = chosen >> i & 1 ? saved[k * COCL_LANES + i] : 0)          \
        name##_held(arena, scratch, 0, 0, words);                                                  \
        for (int k = 0; k < made; k++)                                                             \
            COCL_EACH_HELD(if (chosen >> i & 1) saved[k * COCL_LANES + i] = words[k][i])           \
    }
#define COCL_MATRIX(name, arena)                                                                   \
    name(arena, (local uint *)cocl_scratch, (uint *)cocl_saved->words + 32 * cocl_warp, cocl_chosen)
#else
#define COCL_MATRIX_CALLER(name, given, made)                                                      \
    COCL_INLINE uint8 name(COCL_MATRIX_PARAMETERS, uint16 w) {                                     \
        cocl_held words[12];                                                                       \
        *words[0] = w.s0, *words[1] = w.s1, *words[2] = w.s2, *words[3] = w.s3;                    \
        *words[4] = w.s4, *words[5] = w.s5, *words[6] = w.s6, *words[7] = w.s7;                    \
        *words[8] = w.s8, *words[9] = w.s9, *words[10] = w.sa, *words[11] = w.sb;                  \
        name##_held(COCL_MATRIX_ARGUMENTS, words);                                                 \
        return (uint8)(*words[0], *words[1], *words[2], *words[3], *words[4], *words[5],           \
                       *words[6], *words[7]);                                                      \
    }                                                                                              \
    COCL_MATRIX_APART uint8 name##_apart(COCL_MATRIX_PARAMETERS, uint16 w) {                       \
        return name(COCL_MATRIX_ARGUMENTS, w);                                                     \
    }
// A kernel with many matrix instructions uses this. Its compiler would take minutes over a copy of
// each, and they would not fit a GPU's cache of instructions.
#define COCL_MATRIX_CALL(name, arena, words) COCL_MATRIX(name##_apart, arena, words)
#if COCL_REAL_WARPS && (defined(__AMDGCN__) || defined(COCL_KEEPS_CALLS))
#define COCL_MATRIX_APART static __attribute__((noinline))
#else
#define COCL_MATRIX_APART COCL_INLINE
#endif
#if defined(COCL_PTX) || COCL_REAL_WARPS
#define COCL_MATRIX(name, arena, words) COCL_LATE_INLINED(name(arena, 0, 0, cocl_lane(), words))
#else
#define COCL_MATRIX(name, arena, words)                                                            \
    COCL_LATE_INLINED(name(arena, (local uint *)cocl_scratch, &cocl_turn, cocl_lane(), words))
#endif
#endif
#define COCL_MATRIX_FUNCTION(name, given, made)                                                    \
    COCL_INLINE void name##_held(COCL_MATRIX_PARAMETERS, cocl_held *words);                        \
    COCL_MATRIX_CALLER(name, given, made)                                                          \
    COCL_INLINE void name##_held(COCL_MATRIX_PARAMETERS, cocl_held *words)

// These run a PTX instruction and return, on the devices that have it. NVIDIA's OpenCL has no
// variadic macros, so the operands come in their own parentheses.
#if defined(COCL_PTX) && COCL_PTX >= 70 && !defined(COCL_WORK_ITEMS)
#define COCL_FROM_SM_70(operands)                                                                  \
    __asm__ volatile operands;                                                                     \
    return
#else
#define COCL_FROM_SM_70(operands)
#endif
#if defined(COCL_PTX) && COCL_PTX >= 80
#define COCL_FROM_SM_80(operands) COCL_FROM_SM_70(operands)
#else
#define COCL_FROM_SM_80(operands)
#endif

#define COCL_UNROLLED _Pragma("unroll")

// One half of each of two words.
#define cocl_halves_of(low, high, is_upper)                                                        \
    (((low) >> 16 * !!(is_upper)&0xffff) | (high) >> 16 * !!(is_upper) << 16)

// ldmatrix. Lane 8m + r has the offset in shared memory of row r of matrix m. Lane 4g + t gets
// elements 2t and 2t + 1 of row g of each matrix, or of column g if it is transposed.
typedef uint __attribute__((may_alias)) cocl_row_word;
#define COCL_ROW_WORD(offset, index) COCL_SHARED(cocl_row_word, arena + (int)(offset) + 4 * (index))
COCL_INLINE void cocl_load_matrices(COCL_MATRIX_PARAMETERS, cocl_held *words, int count,
                                    bool transposes) {
    cocl_held own, first, second;
    COCL_EACH_HELD(own[i] = words[0][i])
    cocl_matrix_meet();
    COCL_UNROLLED for (int m = 0; m < count; m++) {
        COCL_FETCH(first, own[i], 8 * m + (transposes ? lane % 4 * 2 : lane / 4), 31)
        if (!transposes) {
            COCL_EACH_HELD(words[m][i] = COCL_ROW_WORD(first[i], lane % 4))
            continue;
        }
        COCL_FETCH(second, own[i], 8 * m + lane % 4 * 2 + 1, 31)
        COCL_EACH_HELD(uint low = COCL_ROW_WORD(first[i], lane / 8);
                       uint high = COCL_ROW_WORD(second[i], lane / 8);
                       words[m][i] = cocl_halves_of(low, high, lane & 4))
    }
    cocl_matrix_meet();
}
#ifdef COCL_SHARED_IN_GLOBAL
#define COCL_LDMATRIX(operands)
#else
#define COCL_LDMATRIX(operands) COCL_FROM_SM_80(operands)
#endif
#define COCL_LOADED_1 "{%0}, [%1];" : "=r"(*words[0])
#define COCL_LOADED_2 "{%0, %1}, [%2];" : "=r"(*words[0]), "=r"(*words[1])
#define COCL_LOADED_4                                                                              \
    "{%0, %1, %2, %3}, [%4];" : "=r"(*words[0]), "=r"(*words[1]), "=r"(*words[2]), "=r"(*words[3])
#define COCL_DEFINE_LOAD(name, count, modifier, transposes)                                        \
    COCL_MATRIX_FUNCTION(name, 1, count) {                                                         \
        COCL_LDMATRIX(("ldmatrix.sync.aligned.m8n8.x" #count modifier                              \
                       ".shared.b16 " COCL_LOADED_##count                                          \
                       : "r"((uint)(size_t)arena + *words[0])                                      \
                       : "memory"));                                                               \
        cocl_load_matrices(COCL_MATRIX_ARGUMENTS, words, count, transposes);                       \
    }

// provides: cocl_matrix_load_x1
COCL_DEFINE_LOAD(cocl_matrix_load_x1, 1, "", false)

// provides: cocl_matrix_load_x2
COCL_DEFINE_LOAD(cocl_matrix_load_x2, 2, "", false)

// provides: cocl_matrix_load_x4
COCL_DEFINE_LOAD(cocl_matrix_load_x4, 4, "", false)

// provides: cocl_matrix_load_x1_trans
COCL_DEFINE_LOAD(cocl_matrix_load_x1_trans, 1, ".trans", true)

// provides: cocl_matrix_load_x2_trans
COCL_DEFINE_LOAD(cocl_matrix_load_x2_trans, 2, ".trans", true)

// provides: cocl_matrix_load_x4_trans
COCL_DEFINE_LOAD(cocl_matrix_load_x4_trans, 4, ".trans", true)

// movmatrix, which came with the PTX of sm_90.
// provides: cocl_matrix_transpose
COCL_MATRIX_FUNCTION(cocl_matrix_transpose, 1, 1) {
#if COCL_PTX >= 90
    COCL_FROM_SM_80(("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;"
                     : "=r"(*words[0])
                     : "r"(*words[0])));
#endif
    cocl_held low, high;
    COCL_FETCH(low, words[0][i], lane % 4 * 8 + lane / 8, 31)
    COCL_FETCH(high, words[0][i], lane % 4 * 8 + lane / 8 + 4, 31)
    COCL_EACH_HELD(words[0][i] = cocl_halves_of(low[i], high[i], lane & 4))
}
