// The parts of the tiled kernel. A tile of a factor lies in shared memory as TILE_WORDS rows of
// words, with a word for each of its lines. A Loader brings the next tile through registers while a
// multiplier, which holds the sums, works on this one.
#pragma once

#include "libraries/gemm/places.cuh"

// Sums leave through shared memory, this many columns at a time.
constexpr int SLICE = 32;

// The padding keeps threads in different banks.
constexpr int pitch(int lines) { return lines + 4; }

template <class Item, int Count> using Vector = Item __attribute__((ext_vector_type(Count)));
template <class Item> using Four = Vector<Item, 4>;

// Neighbouring threads read neighbouring memory, which lies along the lines or along the depth. So
// a thread has one place in that direction, and some places in a row across it. At each it reads
// an element, or 16 bytes if the loader is wide. Wide bytes must lie along the depth.
template <class Element, class Word, int Lines, bool IsWide> struct Loader {
    static constexpr int PACKED = sizeof(Word) / sizeof(Element), BITS = 8 * sizeof(Element);
    static constexpr int PITCH = pitch(Lines), WORDS = Lines * TILE_WORDS / GEMM_THREADS;
    static_assert(!IsWide || PACKED == 1 || WORDS == 8, "two runs of halves make whole words");
    const Element *array;
    bool along_depth;
    const Place *along, *across;
    Word *home, words[WORDS];

    INLINE Loader(const Element *array, bool along_depth, const Place *lines, const Place *depths,
                  Word *tile)
        : array(array), along_depth(along_depth || (IsWide && PACKED == 4)), words() {
        // A thread has this many words along the depth, or lines along the lines.
        constexpr unsigned DEEP = IsWide ? 4 : 1, BROAD = IsWide ? 4 * PACKED : 1;
        unsigned thread = threadIdx.x, line, word;
        if (this->along_depth) {
            word = thread * DEEP % TILE_WORDS, line = thread * DEEP / TILE_WORDS * (WORDS / DEEP);
            along = depths + word * PACKED, across = lines + line;
        } else {
            line = thread * BROAD % Lines, word = thread * BROAD / Lines * (WORDS / BROAD);
            along = lines + line, across = depths + word * PACKED;
        }
        home = tile + word * PITCH + line;
    }

    static INLINE Word pack(const Element *elements) {
        Word word = elements[0];
        if constexpr (PACKED > 1)
#pragma unroll
            for (int i = 1; i < PACKED; i++) word |= (Word)elements[i] << i * BITS;
        return word;
    }

    // `depth` is the tile's first among the depths that were given.
    INLINE void fetch(unsigned depth) {
        const Place *one = along + (along_depth ? depth : 0);
        const Place *some = across + (along_depth ? 0 : depth);
        if constexpr (IsWide) {
#pragma unroll
            for (int i = 0; i < WORDS / 4; i++) {
                auto run = read<Four<Word>>(array, *one, some[i]);
#pragma unroll
                for (int j = 0; j < 4; j++) words[4 * i + j] = run[j];
            }
        } else {
            Element elements[WORDS][PACKED];
#pragma unroll
            for (int e = 0; e < WORDS * PACKED; e++) {
                int i = e % WORDS, j = e / WORDS;
                elements[i][j] = read<Element>(array, one[along_depth ? j : 0],
                                               some[along_depth ? i : i * PACKED + j]);
            }
#pragma unroll
            for (int i = 0; i < WORDS; i++) words[i] = pack(elements[i]);
        }
    }

    // Of a thread that has neighbouring lines.
    INLINE Word line_word(int line) const {
        if constexpr (IsWide && PACKED == 2)
            return __byte_perm(words[line / 2], words[4 + line / 2], line % 2 ? 0x7632 : 0x5410);
        return words[line];
    }

    INLINE void store() const {
        if (along_depth == IsWide) {
#pragma unroll
            for (int i = 0; i < WORDS; i++)
                home[IsWide ? i % 4 * PITCH + i / 4 : i * PITCH] = words[i];
        } else {
#pragma unroll
            for (int i = 0; i < WORDS; i += 4)
                *(Four<Word> *)(home + (IsWide && PACKED == 1 ? i / 4 * PITCH : i)) =
                    Four<Word>{line_word(i), line_word(i + 1), line_word(i + 2), line_word(i + 3)};
        }
    }
};

// Multiplies with ordinary arithmetic. A thread has a square of 4 by 4 sums in each square of 64.
template <class Real, int Rows, int Columns> struct PlainMultiplier {
    using Element = Real;
    using Word = Real;
    using Sum = Real;
    static constexpr int ROWS = Rows, COLUMNS = Columns, DOWN = Rows / 64, ACROSS = Columns / 64;
    Real sums[ACROSS][4][DOWN][4] = {};
    int row = threadIdx.x % 8 * 4 + threadIdx.x / 32 % 2 * 32;
    int column = threadIdx.x / 8 % 4 * 4 + threadIdx.x / 64 * 16;

    INLINE void multiply(const Real *a_tile, const Real *b_tile) {
#pragma unroll
        for (int depth = 0; depth < TILE_WORDS; depth++) {
            Four<Real> a[DOWN];
#pragma unroll
            for (int i = 0; i < DOWN; i++)
                a[i] = *(const Four<Real> *)(a_tile + depth * pitch(Rows) + row + 64 * i);
#pragma unroll
            for (int j = 0; j < ACROSS; j++) {
                auto b = *(const Four<Real> *)(b_tile + depth * pitch(Columns) + column + 64 * j);
#pragma unroll
                for (int e = 0; e < 16 * DOWN; e++) {
                    int x = e % 4, i = e / 4 % DOWN, y = e / 4 / DOWN;
                    sums[j][y][i][x] += a[i][x] * b[y];
                }
            }
        }
    }

    INLINE void spill(int first_column, Real *slice) {
#pragma unroll
        for (int j = 0; j < ACROSS; j++) {
            unsigned place = column + 64 * j - first_column;
            if (place >= SLICE) continue;
#pragma unroll
            for (int e = 0; e < 4 * DOWN; e++) {
                const Real *four = sums[j][e % 4][e / 4];
                *(Four<Real> *)(slice + (place + e % 4) * pitch(Rows) + row + e / 4 * 64) =
                    Four<Real>{four[0], four[1], four[2], four[3]};
            }
        }
    }
};

// One instruction of a matrix unit: 16 rows by 8 columns, and 8 words deep.
#define DEFINE_UNIT(Name, Bits, Total, letter, instruction)                                        \
    struct Name {                                                                                  \
        using Element = Bits;                                                                      \
        using Sum = Total;                                                                         \
        static INLINE void multiply(Sum *c, unsigned a0, unsigned a1, unsigned a2, unsigned a3,    \
                                    unsigned b0, unsigned b1) {                                    \
            asm volatile("mma.sync.aligned." instruction                                           \
                         " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"        \
                         : letter(c[0]), letter(c[1]), letter(c[2]), letter(c[3])                  \
                         : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));                  \
        }                                                                                          \
    };
DEFINE_UNIT(HalfUnit, unsigned short, float, "+f", "m16n8k16.row.col.f32.f16.f16.f32")
DEFINE_UNIT(BfloatUnit, unsigned short, float, "+f", "m16n8k16.row.col.f32.bf16.bf16.f32")
DEFINE_UNIT(ByteUnit, unsigned char, int, "+r", "m16n8k32.row.col.s32.s8.s8.s32")

// Multiplies on matrix units. A warp has some rows of a slice. The order of lines and of depths
// within an instruction is ours to choose, so a lane's two rows and two words are neighbours.
template <class Unit, int Rows, int Columns> struct UnitMultiplier {
    using Element = typename Unit::Element;
    using Word = unsigned;
    using Sum = typename Unit::Sum;
    using Pair = Vector<Word, 2>;
    static constexpr int ROWS = Rows, COLUMNS = Columns, WARPS_ACROSS = Columns / SLICE;
    static constexpr int DOWN = Rows / 16 * WARPS_ACROSS / (GEMM_THREADS / 32), ACROSS = SLICE / 8;
    Sum sums[DOWN][ACROSS][4] = {};
    int group = threadIdx.x % 32 / 4, member = threadIdx.x % 4;
    int row = threadIdx.x / 32 / WARPS_ACROSS * 16 * DOWN + 2 * group;
    int warp_column = threadIdx.x / 32 % WARPS_ACROSS * SLICE;

    INLINE void multiply(const Word *a_tile, const Word *b_tile) {
#pragma unroll 1
        for (int step = 0; step < TILE_WORDS; step += 8) {
            const Word *a = a_tile + (step + 2 * member) * pitch(Rows) + row;
            const Word *b = b_tile + (step + 2 * member) * pitch(Columns) + warp_column + group;
            Word b0[ACROSS], b1[ACROSS];
#pragma unroll
            for (int j = 0; j < ACROSS; j++) b0[j] = b[8 * j], b1[j] = b[8 * j + pitch(Columns)];
            Pair a0[DOWN], a1[DOWN];
#pragma unroll
            for (int i = 0; i < DOWN; i++)
                a0[i] = *(const Pair *)(a + 16 * i),
                a1[i] = *(const Pair *)(a + 16 * i + pitch(Rows));
#pragma unroll
            for (int e = 0; e < DOWN * ACROSS; e++) {
                int i = e / ACROSS, j = e % ACROSS;
                Unit::multiply(sums[i][j], a0[i].x, a0[i].y, a1[i].x, a1[i].y, b0[j], b1[j]);
            }
        }
    }

    INLINE void spill(int first_column, Sum *slice) {
        if (first_column != warp_column) return;
#pragma unroll
        for (int e = 0; e < 2 * DOWN * ACROSS; e++) {
            int side = e % 2, j = e / 2 % ACROSS, i = e / 2 / ACROSS;
            *(Vector<Sum, 2> *)(slice + (8 * j + 2 * member + side) * pitch(Rows) + row + 16 * i) =
                Vector<Sum, 2>{sums[i][j][side], sums[i][j][2 + side]};
        }
    }
};
