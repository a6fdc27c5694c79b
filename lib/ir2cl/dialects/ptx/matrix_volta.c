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

static Lines rows_of(const PtxType *sums, Value place) {
    if (sums->bits == 16) return (Lines){one_value(own_quad()), one_value(place)};
    Lines rows = {one_value(own_quad()), one_value(bit_and(place, int32(1)))};
    Value second = plus(rows.places.items[0], int32(2));
    PUSH(rows.places, second);
    return rows;
}

static Lines columns_of(const PtxType *sums, Value place) {
    Lines columns = {0};
    for (unsigned i = 0; i < 2; i++)
        PUSH(columns.quads, plus(bit_and(lane_index(), int32(12)), int32(16 * i)));
    Value first = sums->bits == 16 ? int32(0) : bit_and(place, int32(2));
    for (unsigned i = 0; i < 64 / sums->bits; i++) PUSH(columns.places, plus(first, int32(i)));
    return columns;
}

// One of four halves, as its bits.
static Value half_at(Value four, Value index) {
    Value word = pick(regroup(one_value(four), I32, 2), shift_right(index, 1));
    return resize(binary(LLVMLShr, word, shift_left(bit_and(index, int32(1)), 4)), I16);
}

// Gives lane t element t of each of its quad's lines. If it holds a line, the quad transposes them:
// each step swaps one bit of the lane's number with that bit of the element's.
static Value across_lines(Values words, bool holds_line) {
    Values halves = regroup(words, I16, 4);
    for (unsigned bit = 1; holds_line && bit <= 2; bit++) {
        Value is_upper = is_nonzero(bit_and(lane_index(), int32(bit))), *x = halves.items;
        const unsigned lower[] = {0, 3 - bit};
        Values pair = {0};
        for (unsigned i = 0; i < 2; i++)
            PUSH(pair, choose(is_upper, x[lower[i]], x[lower[i] + bit]));
        Value word = synchronised_call(
            "__cocl_shuffle_xor", I32,
            ARGUMENTS(int32(UINT32_MAX), regroup(pair, I32, 1).items[0], int32(bit), int32(31)));
        pair = regroup(one_value(word), I16, 2);
        EACH(half, pair) {
            unsigned i = lower[half_index];
            x[i] = choose(is_upper, half, x[i]);
            x[i + bit] = choose(is_upper, x[i + bit], half);
        }
    }
    return regroup(halves, I64, 1).items[0];
}

// The lanes of a quad pair up, and each sends just the elements that its partner needs, since a
// shuffle costs far more than choosing them. `lines` are the partner's.
static Values factors_from(Value partner, Value four, Lines lines) {
    Values offered = {0}, factors = {0};
    EACH(place, lines.places) PUSH(offered, half_at(four, place));
    Value packed = regroup(offered, offered.count > 2 ? I64 : I32, 1).items[0];
    EACH(quad, lines.quads) {
        Values halves =
            regroup(one_value(from_lane(packed, plus(quad, partner))), F16, offered.count);
        EACH(half, halves) PUSH(factors, widened(half));
    }
    return factors;
}

// Sums go by the quad of their column, then by row, then by column.
static Values addends_of(const MatrixProduct *product) {
    if (product->c_type == product->d_type) return real_elements(product->c, product->c_type);
    Lines rows = rows_of(product->d_type, place_in_quad()),
          columns = columns_of(product->d_type, place_in_quad());
    Values addends = {0}, fours = regroup(product->c, I64, 2);
    EACH(four, fours) {
        EACH(row, rows.places) {
            Value fetched = from_lane(four, plus(own_quad(), row));
            EACH(column, columns.places)
                PUSH(addends, widened(reinterpret(half_at(fetched, column), F16)));
        }
    }
    return addends;
}

Values multiply_as_volta(Ptx *ptx, const MatrixProduct *product, bool a_by_rows,
                         bool b_by_columns) {
    if (product->c_type->bits > product->d_type->bits || product->saturates)
        reject_instruction(ptx);
    Value own_a = across_lines(product->a, a_by_rows),
          own_b = across_lines(product->b, b_by_columns);
    Summation loop = begin_summation(ptx, addends_of(product));
    Value partner = bit_xor(place_in_quad(), loop.turn);
    Lines columns = columns_of(product->d_type, partner);
    Values a = factors_from(partner, own_a, rows_of(product->d_type, partner));
    Values b = factors_from(partner, own_b, columns), totals = {0};
    size_t width = columns.places.count;
    EACH(sum, loop.sums) {
        Value x = a.items[sum_index % 4 / width],
              y = b.items[sum_index / 4 * width + sum_index % width];
        PUSH(totals, intrinsic("llvm.fmuladd", ARGUMENTS(x, y, sum)));
    }
    end_summation(ptx, loop, totals, 4);
    return packed_sums(totals, product->d_type);
}
