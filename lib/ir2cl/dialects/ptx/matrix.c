// Lowers mma, ldmatrix, stmatrix and movmatrix, the matrix instructions of inline PTX whose layouts
// the manual gives. matrix.h describes those.
#include "ir2cl/dialects/ptx/matrix.h"

#include <stdlib.h>

Shape take_shape(Ptx *ptx, const char *shapes) {
    uint64_t taken = ptx->taken_modifiers;
    require_choice(ptx, shapes);
    char *at =
        (char *)ptx->statement->modifiers.items[__builtin_ctzll(taken ^ ptx->taken_modifiers)];
    unsigned sizes[3];
    for (unsigned i = 0; i < 3; i++) sizes[i] = (unsigned)strtoul(at + 1, &at, 10);
    return (Shape){sizes[0], sizes[1], sizes[2]};
}

static bool can_sum(const PtxType *sum, const PtxType *factor) {
    if (factor->bits == 64) return sum == factor && is_real(sum);
    if (is_real(factor) || factor->kind == KIND_MINIFLOAT)
        return factor->lanes == 1 && (equal(sum->name, "f32") || equal(sum->name, "f16"));
    return factor->bits <= 8 && equal(sum->name, "s32");
}

void take_arithmetic(Ptx *ptx, MatrixProduct *product) {
    if (product->a_type->bits != product->b_type->bits ||
        !can_sum(product->c_type, product->a_type) || !can_sum(product->d_type, product->b_type) ||
        is_real(product->c_type) != is_real(product->d_type))
        reject_instruction(ptx);
    if (product->a_type->bits == 64) {
        product->rounding = take_choice(ptx, ROUNDINGS);
    } else if (product->a_type->bits == 1) {
        product->bit_logic = require_choice(ptx, "xor and") ? LLVMAnd : LLVMXor;
        require_choice(ptx, "popc");
    } else {
        product->saturates = take(ptx, "satfinite");
    }
}

// Unpacks one register of a dense A from the register that holds its elements that are not zero.
// Those are two of each four *units*, and `places` has two bits for each that say which. A unit is
// 16 bits, or 8 if the elements are narrower. The register covers two of a dense A, and `is_second`
// says which is wanted.
static Value dense_word(Value sparse, Value places, Value is_second, unsigned unit) {
    if (unit == 8) {
        sparse = binary(LLVMLShr, sparse, shift_left(is_second, 4));
        places = binary(LLVMLShr, places, shift_left(is_second, 2));
    }
    Value four = LLVMConstNull(LLVMIntType(4 * unit));
    for (unsigned i = 0; i < 2; i++) {
        Value value = low_bits(shift_right(sparse, i * unit), unit, false);
        Value shift = times(low_bits(shift_right(places, 2 * i), 2, false), int32(unit));
        four = bit_or(four, binary(LLVMShl, resize(value, LLVMTypeOf(four)),
                                   resize(shift, LLVMTypeOf(four))));
    }
    return pick(regroup(one_value(four), I32, unit / 8), is_second);
}

// The metadata of rows g and g + 8 is in some of the lanes 4g to 4g + 3, and the selector says
// which. For each sparse chunk, one lane has both rows' places, or with narrow units two lanes have
// a row's each.
static Values take_sparse_rows(Ptx *ptx, const MatrixProduct *product) {
    unsigned unit = product->a_type->bits < 16 ? 8 : 16, chunks = (unsigned)product->b.count / 2;
    if (product->shape.rows != 16 || (chunks != 1 && chunks != 2) || product->a_type->bits == 1 ||
        product->a_type->bits == 64)
        reject_instruction(ptx);
    Values sparse = inputs(ptx, 1, I32, 2 * chunks), dense = {0};
    Value quad = bit_and(lane_index(), int32(28)), place = bit_and(lane_index(), int32(3));
    Value metadata = input(ptx, 4, I32);
    Value first = plus(quad, times(input(ptx, 5, I32), int32(chunks * 16 / unit)));
    for (unsigned chunk = 0; chunk < chunks; chunk++) {
        Value places[2];
        for (unsigned set = 0; set < 2; set++)
            places[set] = unit == 8  ? from_lane(metadata, plus(first, int32(2 * chunk + set)))
                          : set == 0 ? from_lane(metadata, plus(first, int32(chunk)))
                                     : shift_right(places[0], 16);
        for (unsigned i = 0; i < 4; i++) {
            Value holder = plus(shift_right(place, 1), int32(i / 2 * 2));
            Value word = from_lane(sparse.items[2 * chunk + i % 2], plus(quad, holder));
            Value own = binary(LLVMLShr, places[i % 2], times(holder, int32(64 / unit)));
            PUSH(dense, dense_word(word, own, bit_and(place, int32(1)), unit));
        }
    }
    return dense;
}

static void lower_multiply(Ptx *ptx, int variant) {
    (void)variant;
    take_hints(ptx, "sync aligned");
    Shape shape = take_shape(ptx, "m8n8k4 m8n8k16 m8n8k32 m8n8k128 m16n8k4 m16n8k8 m16n8k16 "
                                  "m16n8k32 m16n8k64 m16n8k128 m16n8k256");
    bool a_by_rows = !require_choice(ptx, "row col"), b_by_columns = require_choice(ptx, "row col");
    MatrixProduct product = {.shape = shape};
    product.d_type = take_element_type(ptx);
    product.a_type = take_element_type(ptx);
    product.b_type = take_element_type(ptx);
    product.c_type = take_element_type(ptx);
    take_arithmetic(ptx, &product);

    bool is_volta = shape.rows == 8 && shape.depth == 4 && equal(product.a_type->name, "f16");
    unsigned products = is_volta ? 4 : 1;
    unsigned chunks = word_count(product.b_type, products * 8, shape.depth);
    if (!chunks || !(is_volta || (a_by_rows && b_by_columns))) reject_instruction(ptx);
    Type word = word_type(product.a_type);
    product.b = inputs(ptx, 2, word, chunks);
    product.c = inputs(ptx, 3, word, word_count(product.c_type, products * shape.rows, 8));
    product.a = take_choice(ptx, "sp sp::ordered_metadata") >= 0
                    ? take_sparse_rows(ptx, &product)
                    : inputs(ptx, 1, word, chunks * shape.rows / 8);
    outputs(ptx,
            is_volta ? multiply_as_volta(ptx, &product, a_by_rows, b_by_columns)
                     : multiply_tiles(ptx, &product),
            false);
}

// The other instructions move 8 by 8 matrices of 16-bit elements. A lane has the elements of its
// row that begin at its column.
static Value own_row(void) { return shift_right(lane_index(), 2); }
static Value own_column(void) { return shift_left(bit_and(lane_index(), int32(3)), 1); }

static void take_square(Ptx *ptx) {
    take_hints(ptx, "sync aligned");
    require_choice(ptx, "m8n8");
    require_choice(ptx, "b16");
}

// Lane 8m + r has the address of row r of matrix m.
static Value element_address(Value row_offset, unsigned matrix, Value row, Value column) {
    Value offset = from_lane(row_offset, plus(row, int32(8 * matrix)));
    return pure_call("__cocl_shared_pointer", pointer_type(SPACE_GENERIC),
                     ARGUMENTS(plus(offset, shift_left(column, 1))));
}

static void lower_transfer(Ptx *ptx, int stores) {
    take_square(ptx);
    unsigned count = 1U << require_choice(ptx, "x1 x2 x4");
    bool transposes = take(ptx, "trans");
    Value pointer = address_at(ptx, !stores, take_shared(ptx));
    Value offset = pure_call("__cocl_shared_offset", I32, ARGUMENTS(pointer));
    if (!stores && !ptx->is_checked) {
        const char *name = format(MATRIX_LOAD_PREFIX "x%u%s", count, transposes ? "_trans" : "");
        outputs(ptx, matrix_words(name, one_value(offset), count), false);
        return;
    }
    Value row = own_row(), column = own_column();
    Type piece = transposes ? I16 : I32;
    unsigned pieces = transposes ? 2 : 1;
    Values addresses = {0}, values = {0};
    for (unsigned i = 0; i < count * pieces; i++)
        PUSH(addresses, transposes ? element_address(offset, i / 2, plus(column, int32(i % 2)), row)
                                   : element_address(offset, i, row, column));
    meet_warp();
    if (stores) {
        values = regroup(inputs(ptx, 1, I32, count), piece, addresses.count);
        EACH(value, values) LLVMBuildStore(the_builder(), value, addresses.items[value_index]);
    } else {
        EACH(address, addresses) PUSH(values, LLVMBuildLoad2(the_builder(), piece, address, ""));
        outputs(ptx, regroup(values, I32, count), false);
    }
    meet_warp();
}

static void lower_transpose(Ptx *ptx, int variant) {
    (void)variant;
    take_square(ptx);
    require_choice(ptx, "trans");
    outputs(ptx, matrix_words(MATRIX_PREFIX "transpose", one_value(input(ptx, 1, I32)), 1), false);
}

const Instruction matrix_instructions[] = {
    {"mma", lower_multiply, 0},
    {"ldmatrix", lower_transfer, false},
    {"stmatrix", lower_transfer, true},
    {"movmatrix", lower_transpose, 0},
    {"wmma", lower_wmma, 0},
    {0},
};
