// Lowers the wmma instructions of inline PTX, which include/cocl/mma.h is made of. They load, store
// and multiply matrices whose layout PTX leaves open. Here a matrix is a grid of the tiles that
// matrix.h describes, so a product is one mma for each tile of the result.
#include "ir2cl/dialects/ptx/matrix.h"

#define SHAPES "m16n16k16 m32n8k16 m8n32k16 m16n16k8 m8n8k4 m8n8k32 m8n8k128"

typedef enum { MATRIX_A, MATRIX_B, MATRIX_SUMS } Role;

// The warp covers a matrix in *blocks* of 8 lines, and a lane has `run` neighbouring elements of
// each block. Blocks are numbered down the `sets` of a tile, then along the lines, then down the
// rest.
typedef struct {
    const PtxType *type;
    unsigned lines, length, run, sets;
    unsigned words, registers; // A and B of halves have 8 registers, by repeating their words
} Fragment;

static Fragment fragment_of(Ptx *ptx, Role role, Shape shape, const PtxType *type) {
    Fragment fragment = {.type = type, .lines = role == MATRIX_B ? shape.columns : shape.rows};
    fragment.length = role == MATRIX_SUMS ? shape.columns : shape.depth;
    fragment.run = role == MATRIX_SUMS ? 2 : bits_in(word_type(type)) / type->bits;
    fragment.sets = role == MATRIX_B || shape.rows == 8 ? 1 : 2;
    fragment.words = word_count(type, fragment.lines, fragment.length);
    fragment.registers = role != MATRIX_SUMS && equal(type->name, "f16") ? 8 : fragment.words;
    if (fragment.run * type->bits < 32 || fragment.length < 4 * fragment.run || type->lanes > 1)
        reject_instruction(ptx);
    return fragment;
}

// The addresses of a lane's pieces. Where lines are whole in memory a piece is a run, and otherwise
// an element.
static Values take_addresses(Ptx *ptx, const Fragment *fragment, unsigned index, bool is_whole) {
    take(ptx, "global");
    Value start = address_at(ptx, index, take_shared(ptx)), lane = lane_index();
    Value stride = has_operand(ptx, 2) ? input(ptx, 2, I32)
                                       : int32(is_whole ? fragment->length : fragment->lines);
    unsigned run = fragment->run, sets = fragment->sets, along = fragment->length / (4 * run);
    Values addresses = {0};
    for (unsigned i = 0; i < fragment->lines * fragment->length / WARP_LANES;
         i += is_whole ? run : 1) {
        unsigned block = i / run;
        Value line =
            plus(shift_right(lane, 2), int32(8 * (block % sets + block / (sets * along) * sets)));
        Value place = plus(times(bit_and(lane, int32(3)), int32(run)),
                           int32(block / sets % along * 4 * run + i % run));
        Value element =
            is_whole ? plus(times(line, stride), place) : plus(times(place, stride), line);
        Value bytes = shift_right(times(resize(element, I64), int64(fragment->type->bits)), 3);
        PUSH(addresses, build_offset(the_builder(), start, bytes));
    }
    return addresses;
}

// A piece of two words moves as a vector.
static void move_piece(Value address, Values *values, size_t index, Type type, unsigned count,
                       bool stores) {
    if (stores) {
        const Value *first = &values->items[index * count];
        LLVMBuildStore(the_builder(), count == 1 ? *first : vector_of(first, count), address);
        return;
    }
    Value piece =
        LLVMBuildLoad2(the_builder(), count == 1 ? type : LLVMVectorType(type, count), address, "");
    for (unsigned i = 0; i < count; i++) PUSH(*values, count == 1 ? piece : element_of(piece, i));
}

static void lower_transfer(Ptx *ptx, Shape shape, bool stores) {
    Role role = stores ? MATRIX_SUMS : (Role)require_choice(ptx, "a b c");
    if (stores) require_choice(ptx, "d");
    Fragment fragment = fragment_of(ptx, role, shape, take_element_type(ptx));
    bool is_whole = require_choice(ptx, "row col") == (role == MATRIX_B);
    if (!is_whole && fragment.type->bits < 8) reject_instruction(ptx);
    Values addresses = take_addresses(ptx, &fragment, !stores, is_whole), values = {0};
    Type word = word_type(fragment.type), type = is_whole ? word : lane_type(fragment.type);
    unsigned count = is_whole ? fragment.words / (unsigned)addresses.count : 1;
    if (stores)
        values = regroup(inputs(ptx, 1, word, fragment.words), type, addresses.count * count);
    meet_warp();
    EACH(address, addresses) move_piece(address, &values, address_index, type, count, stores);
    if (stores) {
        meet_warp();
        return;
    }
    values = regroup(values, word, fragment.words);
    while (values.count < fragment.registers) {
        Value repeated = values.items[values.count - fragment.words];
        PUSH(values, repeated);
    }
    outputs(ptx, values, false);
}

// Factors that are halves may go unnamed. NVVM's intrinsics for the others name only the factors.
static void take_types(Ptx *ptx, MatrixProduct *product) {
    const PtxType *types[4] = {0};
    size_t count = 0;
    EACH(modifier, ptx->statement->modifiers)
        if (find_type(modifier) && count < COUNT_OF(types)) types[count++] = take_element_type(ptx);
    if (count == 0 || count == 3) reject_instruction(ptx);
    product->d_type = types[0];
    product->c_type = types[count - 1];
    product->a_type = count == 4 ? types[1] : count == 2 ? find_type("f16") : types[0];
    product->b_type = count == 4 ? types[2] : product->a_type;
    if (count == 1 && types[0]->bits < 64)
        product->d_type = product->c_type = find_type(is_real(types[0]) ? "f32" : "s32");
}

static Values part_of(Values values, size_t first, size_t count) {
    Values part = {0};
    for (size_t i = 0; i < count; i++) PUSH(part, values.items[first + i]);
    return part;
}

// Devices have quick ways to multiply 16-bit elements only in tiles of 16 rows.
static Values multiply_padded(Ptx *ptx, MatrixProduct tile) {
    if (tile.shape.rows == 16 || tile.a_type->bits != 16) return multiply_tiles(ptx, &tile);
    Values rows = tile.a;
    tile.shape.rows = 16;
    tile.a = (Values){0};
    EACH(word, rows) {
        PUSH(tile.a, word);
        PUSH(tile.a, int32(0));
    }
    tile.c = regroup(tile.c, I32, 2 * tile.c.count);
    Values sums = multiply_tiles(ptx, &tile);
    return part_of(sums, 0, sums.count / 2);
}

// NVVM's intrinsics give the registers of A, B and C as one operand.
static void take_registers(Ptx *ptx, const Fragment fragments[3], Values registers[3]) {
    Type word = word_type(fragments[MATRIX_A].type);
    unsigned total = 0, first = 0;
    for (unsigned i = 0; i < 3; i++) total += fragments[i].registers;
    for (unsigned i = 0; i < 3; first += fragments[i++].registers)
        registers[i] = has_operand(ptx, 2)
                           ? inputs(ptx, 1 + i, word, fragments[i].registers)
                           : part_of(inputs(ptx, 1, word, total), first, fragments[i].registers);
}

// The orders say how A and B lay in memory, which their fragments don't show.
static void lower_multiply(Ptx *ptx, Shape shape) {
    for (unsigned i = 0; i < 2; i++) require_choice(ptx, "row col");
    MatrixProduct tile = {.shape = {shape.rows == 8 ? 8 : 16, 8, shape.depth}};
    take_types(ptx, &tile);
    take_arithmetic(ptx, &tile);
    const Fragment fragments[] = {fragment_of(ptx, MATRIX_A, shape, tile.a_type),
                                  fragment_of(ptx, MATRIX_B, shape, tile.b_type),
                                  fragment_of(ptx, MATRIX_SUMS, shape, tile.c_type)};
    Values registers[3], results = {0};
    take_registers(ptx, fragments, registers);
    size_t down = shape.rows / tile.shape.rows, across = shape.columns / 8;
    size_t a_words = fragments[MATRIX_A].words / down, b_words = fragments[MATRIX_B].words / across,
           c_words = fragments[MATRIX_SUMS].words / (down * across);
    for (size_t i = 0; i < down * across; i++) {
        tile.a = part_of(registers[MATRIX_A], i / across * a_words, a_words);
        tile.b = part_of(registers[MATRIX_B], i % across * b_words, b_words);
        tile.c = part_of(registers[MATRIX_SUMS], i * c_words, c_words);
        Values sums = multiply_padded(ptx, tile);
        EACH(sum, sums) PUSH(results, sum);
    }
    outputs(ptx, results, false);
}

void lower_wmma(Ptx *ptx, int variant) {
    enum { LOAD, STORE, MULTIPLY };
    (void)variant;
    take_hints(ptx, "sync aligned");
    int operation = require_choice(ptx, "load store mma");
    Shape shape = take_shape(ptx, SHAPES);
    if (operation == MULTIPLY)
        lower_multiply(ptx, shape);
    else
        lower_transfer(ptx, shape, operation == STORE);
}
