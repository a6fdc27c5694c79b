// mma.sync.m8n8k4 of halves, as functions of matrix.cl, in the layout of NVIDIA's Volta GPUs. A
// warp computes four separate products. Each belongs to two *quads*, lanes 4q to 4q + 3 and those
// 16 further on, of which the first has lines 0 to 3 and the second lines 4 to 7.
//
// A lane has four elements of A and of B. Lane t of a quad has either the quad's line t, or element
// t of each of the quad's lines. Of sums that are halves it has the row t. Of floats it has two
// rows, t % 2 and the next but one, and in each quad's columns the pair that holds column t.

// Turns the first of those layouts into the second. Each step swaps one bit of the lane's number
// with that bit of the element's.
COCL_INLINE void cocl_transpose_quad(COCL_MATRIX_PARAMETERS, cocl_held *pair) {
    cocl_held got;
    COCL_FETCH(got, cocl_halves_of(pair[0][i], pair[1][i], !(lane & 1)), lane ^ 1, 1)
    COCL_EACH_HELD(uint own = cocl_halves_of(pair[0][i], pair[1][i], lane & 1);
                   uint even = lane & 1 ? got[i] : own; uint odd = lane & 1 ? own : got[i];
                   pair[0][i] = cocl_halves_of(even, odd, false);
                   pair[1][i] = cocl_halves_of(even, odd, true))
    COCL_FETCH(got, lane & 2 ? pair[0][i] : pair[1][i], lane ^ 2, 2)
    COCL_EACH_HELD(pair[0][i] = lane & 2 ? got[i] : pair[0][i];
                   pair[1][i] = lane & 2 ? pair[1][i] : got[i])
}

#define cocl_add_f16_product(a, b, sum)                                                            \
    as_uint(cocl_mad_f32(cocl_f16_to_f32(a), cocl_f16_to_f32(b), as_float(sum)))

#define COCL_VOLTA_4                                                                               \
    ".f16.f16.f16.f16 {%0, %1, %2, %3}, {%4, %5}, {%6, %7}, {%0, %1, %2, %3};" : "+r"(*words[0]),  \
                                                                                 "+r"(*words[1]),  \
                                                                                 "+r"(*words[2]),  \
                                                                                 "+r"(*words[3])
#define COCL_VOLTA_8                                                                               \
    ".f32.f16.f16.f32 {%0, %1, %2, %3, %4, %5, %6, %7}, {%8, %9}, {%10, %11}, "                    \
    "{%0, %1, %2, %3, %4, %5, %6, %7};" : "+r"(*words[0]),                                         \
                                          "+r"(*words[1]),                                         \
                                          "+r"(*words[2]),                                         \
                                          "+r"(*words[3]),                                         \
                                          "+r"(*words[4]),                                         \
                                          "+r"(*words[5]),                                         \
                                          "+r"(*words[6]),                                         \
                                          "+r"(*words[7])
// In each step the lanes of a quad pair up, and each sends just the elements that its partner
// needs. Sums go by the quad of their column, then by row, then by column.
#define COCL_DEFINE_VOLTA(name, c_words, layouts, a_by_rows, b_by_columns)                         \
    COCL_MATRIX_FUNCTION(name, c_words + 4, c_words) {                                             \
        enum { ARE_PACKED = c_words == 4, PAIRS = ARE_PACKED ? 4 : 2 };                            \
        cocl_held *a = words + c_words, *b = a + 2, sums[8], rows, columns;                        \
        COCL_FROM_SM_70(("mma.sync.aligned.m8n8k4." layouts COCL_VOLTA_##c_words                   \
                         : "r"(*a[0]), "r"(*a[1]), "r"(*b[0]), "r"(*b[1])));                       \
        if (a_by_rows) cocl_transpose_quad(COCL_MATRIX_ARGUMENTS, a);                              \
        if (b_by_columns) cocl_transpose_quad(COCL_MATRIX_ARGUMENTS, b);                           \
        cocl_take_sums(sums, words, 8, ARE_PACKED);                                                \
        for (uint step = 0; step < 4; step++) {                                                    \
            COCL_FETCH(rows,                                                                       \
                       cocl_halves_of(a[0][i], a[1][i], (lane ^ step) & 1) >>                      \
                           (ARE_PACKED && (lane ^ step) & 2 ? 16 : 0),                             \
                       lane ^ step, 3)                                                             \
            COCL_UNROLLED for (int pair = 0; pair < PAIRS; pair++) {                               \
                COCL_FETCH(columns,                                                                \
                           (ARE_PACKED ? pair & 1 : (lane ^ step) & 2) ? b[1][i] : b[0][i],        \
                           ((lane ^ step) & 15) + 2 * pair / PAIRS * 16, 31)                       \
                COCL_UNROLLED for (int k = 0; k < 8 / PAIRS; k++) {                                \
                    uint *sum = sums[8 / PAIRS * pair + k];                                        \
                    COCL_EACH_HELD(sum[i] = cocl_add_f16_product(                                  \
                                       rows[i] >> k / 2 * 16, columns[i] >> k % 2 * 16, sum[i]))   \
                }                                                                                  \
            }                                                                                      \
        }                                                                                          \
        cocl_give_sums(sums, words, 8, ARE_PACKED);                                                \
    }

// provides: cocl_matrix_m8n8k4_row_row_f32
COCL_DEFINE_VOLTA(cocl_matrix_m8n8k4_row_row_f32, 8, "row.row", true, false)

// provides: cocl_matrix_m8n8k4_row_col_f32
COCL_DEFINE_VOLTA(cocl_matrix_m8n8k4_row_col_f32, 8, "row.col", true, true)

// provides: cocl_matrix_m8n8k4_col_row_f32
COCL_DEFINE_VOLTA(cocl_matrix_m8n8k4_col_row_f32, 8, "col.row", false, false)

// provides: cocl_matrix_m8n8k4_col_col_f32
COCL_DEFINE_VOLTA(cocl_matrix_m8n8k4_col_col_f32, 8, "col.col", false, true)

// provides: cocl_matrix_m8n8k4_row_row_f16
COCL_DEFINE_VOLTA(cocl_matrix_m8n8k4_row_row_f16, 4, "row.row", true, false)

// provides: cocl_matrix_m8n8k4_row_col_f16
COCL_DEFINE_VOLTA(cocl_matrix_m8n8k4_row_col_f16, 4, "row.col", true, true)

// provides: cocl_matrix_m8n8k4_col_row_f16
COCL_DEFINE_VOLTA(cocl_matrix_m8n8k4_col_row_f16, 4, "col.row", false, false)

// provides: cocl_matrix_m8n8k4_col_col_f16
COCL_DEFINE_VOLTA(cocl_matrix_m8n8k4_col_col_f16, 4, "col.col", false, true)
