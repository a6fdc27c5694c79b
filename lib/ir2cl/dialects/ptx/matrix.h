// What the files that lower PTX's matrix instructions share. The 32 lanes of a warp hold a matrix
// between them, each a *fragment* of it in a few registers, and the instructions compute
// D = A B + C. A *line* is a row of A, C or D, or a column of B.
//
// All but Volta's instruction work on *tiles* of 8 or 16 rows and 8 columns. Lane 4g + t holds part
// of line g. A line of A or B is cut into *chunks* of four registers, and the lane has quarter t of
// each; of C it has columns 2t and 2t + 1. A tile of 16 rows gives A and C a second *set* of
// registers, for row g + 8.
#pragma once

#include "ir2cl/analysis/sync.h"
#include "ir2cl/dialects/ptx/ptx.h"

typedef struct {
    unsigned rows, columns, depth;
} Shape;

typedef struct {
    Shape shape;
    const PtxType *d_type, *a_type, *b_type, *c_type;
    bool saturates;
    Rounding rounding;    // of doubles
    LLVMOpcode bit_logic; // what stands for a product of single bits
    Values a, b, c;       // registers; those of A by chunk, then by set
} MatrixProduct;

// matrix.c

// Takes a modifier such as m16n8k8, which must be one of those given with spaces between them.
Shape take_shape(Ptx *ptx, const char *shapes);
// Checks the product's four types, and takes the modifiers that say how it sums.
void take_arithmetic(Ptx *ptx, MatrixProduct *product);

// wmma.c

void lower_wmma(Ptx *ptx, int variant);

// matrix_lanes.c

// The type of a register that holds such elements, and how many a lane needs for a matrix.
Type word_type(const PtxType *type);
unsigned word_count(const PtxType *type, unsigned lines, unsigned length);
Value from_lane(Value value, Value lane);
// Brings the warp together, after which its lanes see each other's writes.
void meet_warp(void);
Value pick(Values choices, Value index);
// Real elements, as floats or doubles.
Values real_elements(Values words, const PtxType *type);
// Rounds or cuts sums to a type, and packs them into registers.
Values packed_sums(Values sums, const PtxType *type);

// Calls a function of lib/device/matrix.cl, and gives that many words of its result.
Values matrix_words(const char *name, Values words, size_t count);
// Gives the registers of D, from one that takes those of C, A and B.
Values product_words(const char *name, const MatrixProduct *product, Values c);

// matrix_tiles.c and matrix_volta.c. These return the registers of D.

Values multiply_tiles(Ptx *ptx, const MatrixProduct *product);
Values multiply_as_volta(Ptx *ptx, const MatrixProduct *product, bool a_by_rows, bool b_by_columns);
