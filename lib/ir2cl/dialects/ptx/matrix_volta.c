// Multiplies halves as mma.m8n8k4 does, in the layout of NVIDIA's Volta GPUs. A warp computes four
// separate products. Each belongs to two *quads*, lanes 4q to 4q + 3 and those 16 further on, of
// which the first has lines 0 to 3 and the second lines 4 to 7.
//
// A lane has four elements of A and of B. Lane t of a quad has either the quad's line t, or element
// t of each of the quad's lines. Of sums that are halves it has the row t. Of floats it has two
// rows, t % 2 and the next but one, and in each quad's columns the pair that holds column t.
#include "ir2cl/dialects/ptx/matrix.h"

// The lines that a lane's sums need: each of `places` in each of `quads`, which are first lanes.
typedef struct {
    Values quads, places;
} Lines;

static Value place_in_quad(void) { return bit_and(lane_index(), int32(3)); }
static Value own_quad(void) { return bit_and(lane_index(), int32(28)); }

static Lines rows_of(const PtxType *sums) {
    if (sums->bits == 16) return (Lines){one_value(own_quad()), one_value(place_in_quad())};
    Lines rows = {one_value(own_quad()), one_value(bit_and(lane_index(), int32(1)))};
    Value second = plus(rows.places.items[0], int32(2));
    PUSH(rows.places, second);
    return rows;
}

static Lines columns_of(const PtxType *sums) {
    Lines columns = {0};
    for (unsigned i = 0; i < 2; i++)
        PUSH(columns.quads, plus(bit_and(lane_index(), int32(12)), int32(16 * i)));
    Value first = sums->bits == 16 ? int32(0) : bit_and(lane_index(), int32(2));
    for (unsigned i = 0; i < 64 / sums->bits; i++) PUSH(columns.places, plus(first, int32(i)));
    return columns;
}

// One of the four halves in two registers, as a float.
static Value half_at(Value four, Value index) {
    Value word = pick(regroup(one_value(four), I32, 2), shift_right(index, 1));
    word = binary(LLVMLShr, word, shift_left(bit_and(index, int32(1)), 4));
    return widened(reinterpret(resize(word, I16), F16));
}

// Element `k` of some lines of A or B.
static Values factors_at(Values words, bool holds_line, Lines lines, Value k) {
    Value four = regroup(words, I64, 1).items[0];
    Value offered = holds_line ? half_at(four, k) : four;
    if (holds_line && lines.places.count == 1) return one_value(offered);
    Values factors = {0};
    EACH(quad, lines.quads) {
        Value across = holds_line ? NULL : from_lane(offered, plus(quad, k));
        EACH(place, lines.places)
            PUSH(factors, across ? half_at(across, place) : from_lane(offered, plus(quad, place)));
    }
    return factors;
}

// Sums go by the quad of their column, then by row, then by column.
static Values addends_of(const MatrixProduct *product, Lines rows, Lines columns) {
    if (product->c_type == product->d_type) return real_elements(product->c, product->c_type);
    Values addends = {0}, fours = regroup(product->c, I64, 2);
    EACH(four, fours) {
        EACH(row, rows.places) {
            Value fetched = from_lane(four, plus(own_quad(), row));
            EACH(column, columns.places) PUSH(addends, half_at(fetched, column));
        }
    }
    return addends;
}

Values multiply_as_volta(Ptx *ptx, const MatrixProduct *product, bool a_by_rows,
                         bool b_by_columns) {
    if (product->c_type->bits > product->d_type->bits || product->saturates)
        reject_instruction(ptx);
    Lines rows = rows_of(product->d_type), columns = columns_of(product->d_type);
    Summation loop = begin_summation(ptx, addends_of(product, rows, columns));
    Values a = factors_at(product->a, a_by_rows, rows, loop.turn), totals = {0};
    Values b = factors_at(product->b, b_by_columns, columns, loop.turn);
    size_t width = columns.places.count;
    EACH(sum, loop.sums) {
        Value x = a.items[sum_index % 4 / width],
              y = b.items[sum_index / 4 * width + sum_index % width];
        PUSH(totals, intrinsic("llvm.fmuladd", ARGUMENTS(x, y, sum)));
    }
    end_summation(ptx, loop, totals, 4);
    return packed_sums(totals, product->d_type);
}
