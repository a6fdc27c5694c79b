// The parts of the tiled kernel. A tile of a factor lies in shared memory as TILE_WORDS rows of
// words, with a word for each of its lines. A Loader brings the next tile through registers while a
// multiplier, which holds the sums, works on this one.
#pragma once

#include "libraries/gemm/places.cuh"

// Sums leave through shared memory, this many columns at a time.
constexpr int SLICE = 32;

// The padding keeps threads in different banks.
constexpr int pitch(int lines) { return lines + 4; }

template <class Item> struct alignas(sizeof(Item) < 4 ? 4 * sizeof(Item) : 16) Four {
    Item items[4];
    INLINE Item &operator[](int i) { return items[i]; }
};

// Each thread moves pieces of four words. A piece is *deep*, in one line, or else across four
// lines. A wide piece lies the way that memory does. Any other lies across that, so that
// neighbouring threads read neighbouring elements.
template <class Element, class Word, int Lines> struct Loader {
    static constexpr int PACKED = sizeof(Word) / sizeof(Element), BITS = 8 * sizeof(Element);
    static constexpr int PIECES = Lines * TILE_WORDS / 4 / GEMM_THREADS;
    const Element *array;
    bool along_depth, is_wide, is_deep;
    int first_line, first_word;
    Four<Word> pieces[PIECES];

    INLINE Loader(const Element *array, int reading)
        : array(array), along_depth(reading & READ_ALONG_DEPTH), is_wide(reading & READ_WIDE),
          is_deep(along_depth == is_wide), pieces() {
        unsigned thread = threadIdx.x;
        if (along_depth) {
            first_line = is_deep ? thread / 4 : thread / TILE_WORDS * 4;
            first_word = is_deep ? thread % 4 * 4 : thread % TILE_WORDS;
        } else {
            first_line = is_deep ? thread % Lines : thread % (Lines / 4) * 4;
            first_word = is_deep ? thread / Lines * 4 : thread / (Lines / 4);
        }
    }

    INLINE int line(int piece) const {
        return first_line + (along_depth ? piece * (Lines / PIECES) : 0);
    }
    INLINE int word(int piece) const {
        return first_word + (along_depth ? 0 : piece * (TILE_WORDS / PIECES));
    }

    static INLINE void put(Four<Word> &piece, int place, Element element) {
        if constexpr (PACKED == 1)
            piece[place] = element;
        else
            piece[place / PACKED] |= (Word)element << place % PACKED * BITS;
    }

    // A piece across lines has the four elements of its first depth first.
    INLINE Four<Word> fetch_piece(const Place *lines, const Place *depths) const {
        Four<Word> piece = {};
        if (is_wide && (is_deep || PACKED == 1)) return read<Four<Word>>(array, *lines, *depths);
        if (is_wide) {
            struct alignas(16 / PACKED) Run {
                Word words[4 / PACKED];
            };
#pragma unroll
            for (int i = 0; i < PACKED; i++) {
                Run run = read<Run>(array, *lines, depths[i]);
#pragma unroll
                for (int j = 0; j < 4 / PACKED; j++) piece[i * 4 / PACKED + j] = run.words[j];
            }
        } else if (is_deep) {
#pragma unroll
            for (int i = 0; i < 4 * PACKED; i++)
                put(piece, i, read<Element>(array, *lines, depths[i]));
        } else {
#pragma unroll
            for (int i = 0; i < 4 * PACKED; i++)
                put(piece, i, read<Element>(array, lines[i % 4], depths[i / 4]));
        }
        return piece;
    }

    INLINE void fetch(const Place *lines, const Place *depths) {
#pragma unroll
        for (int i = 0; i < PIECES; i++)
            pieces[i] = fetch_piece(lines + line(i), depths + word(i) * PACKED);
    }

    // Gives each of four lines its word.
    static INLINE Four<Word> by_lines(Four<Word> piece) {
        if constexpr (PACKED == 1) return piece;
        Four<Word> words = {};
        if constexpr (PACKED > 1)
#pragma unroll
            for (int i = 0; i < 4 * PACKED; i++)
                put(words, i % 4 * PACKED + i / 4, piece[i / PACKED] >> i % PACKED * BITS);
        return words;
    }

    INLINE void store(Word *tile) {
#pragma unroll
        for (int i = 0; i < PIECES; i++) {
            Word *to = tile + word(i) * pitch(Lines) + line(i);
            if (is_deep)
#pragma unroll
                for (int j = 0; j < 4; j++) to[j * pitch(Lines)] = pieces[i][j];
            else
                *(Four<Word> *)to = by_lines(pieces[i]);
        }
    }
};

// Multiplies with ordinary arithmetic. A thread has a square of 4 by 4 sums in each square of 64.
template <class Real, int Rows, int Columns> struct PlainMultiplier {
    using Element = Real;
    using Word = Real;
    using Sum = Real;
    static constexpr int ROWS = Rows, COLUMNS = Columns, DOWN = Rows / 64, ACROSS = Columns / 64;
    Four<Real> sums[ACROSS][4][DOWN] = {};
    int row = threadIdx.x % 8 * 4 + threadIdx.x / 32 % 2 * 32;
    int column = threadIdx.x / 8 % 4 * 4 + threadIdx.x / 64 * 16;

    INLINE void multiply(const Real *a_tile, const Real *b_tile) {
#pragma unroll 4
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
            for (int e = 0; e < 4 * DOWN; e++)
                *(Four<Real> *)(slice + (place + e % 4) * pitch(Rows) + row + e / 4 * 64) =
                    sums[j][e % 4][e / 4];
        }
    }
};

// One instruction of a matrix unit: 16 rows by 8 columns, and 8 words deep.
#define DEFINE_UNIT(Name, Bits, Total, letter, instruction)                                        \
    struct Name {                                                                                  \
        using Element = Bits;                                                                      \
        using Sum = Total;                                                                         \
        static INLINE void multiply(Four<Sum> &c, unsigned a0, unsigned a1, unsigned a2,           \
                                    unsigned a3, unsigned b0, unsigned b1) {                       \
            asm volatile("mma.sync.aligned." instruction                                           \
                         " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"        \
                         : letter(c[0]), letter(c[1]), letter(c[2]), letter(c[3])                  \
                         : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));                  \
        }                                                                                          \
    };
DEFINE_UNIT(HalfUnit, unsigned short, float, "+f", "m16n8k16.row.col.f32.f16.f16.f32")
DEFINE_UNIT(BfloatUnit, unsigned short, float, "+f", "m16n8k16.row.col.f32.bf16.bf16.f32")
DEFINE_UNIT(ByteUnit, unsigned char, int, "+r", "m16n8k32.row.col.s32.s8.s8.s32")

// Multiplies on matrix units. A warp has a slice's columns, in squares of 32. The order of lines
// and of depths within a square is ours to choose, so each lane takes four neighbouring lines.
template <class Unit, int Rows, int Columns> struct UnitMultiplier {
    using Element = typename Unit::Element;
    using Word = unsigned;
    using Sum = typename Unit::Sum;
    static constexpr int ROWS = Rows, COLUMNS = Columns, WARPS_ACROSS = Columns / SLICE;
    static constexpr int DOWN = Rows / 32 * WARPS_ACROSS / (GEMM_THREADS / 32);
    Four<Sum> sums[DOWN][2][4] = {};
    int group = threadIdx.x % 32 / 4, member = threadIdx.x % 4;
    int row = threadIdx.x / 32 / WARPS_ACROSS * 32 * DOWN + 4 * group;
    int warp_column = threadIdx.x / 32 % WARPS_ACROSS * SLICE;

    INLINE void multiply(const Word *a_tile, const Word *b_tile) {
#pragma unroll 1
        for (int step = 0; step < TILE_WORDS; step += 8) {
            int word = step + 2 * member;
            const Word *b = b_tile + word * pitch(Columns) + warp_column + 4 * group;
            auto b0 = *(const Four<Word> *)b, b1 = *(const Four<Word> *)(b + pitch(Columns));
#pragma unroll
            for (int i = 0; i < DOWN; i++) {
                const Word *a = a_tile + word * pitch(Rows) + row + 32 * i;
                auto a0 = *(const Four<Word> *)a, a1 = *(const Four<Word> *)(a + pitch(Rows));
#pragma unroll
                for (int e = 0; e < 8; e++) {
                    int x = e / 4 * 2, y = e % 4;
                    Unit::multiply(sums[i][e / 4][y], a0[x], a0[x + 1], a1[x], a1[x + 1], b0[y],
                                   b1[y]);
                }
            }
        }
    }

    INLINE void spill(int first_column, Sum *slice) {
        if (first_column != warp_column) return;
#pragma unroll
        for (int e = 0; e < 8 * DOWN; e++) {
            int y = e % 4, side = e / 4 % 2, i = e / 8;
            Four<Sum> &upper = sums[i][0][y], &lower = sums[i][1][y];
            *(Four<Sum> *)(slice + (8 * member + e % 8) * pitch(Rows) + row +
                           32 * i) = {{upper[side], upper[2 + side], lower[side], lower[2 + side]}};
        }
    }
};
