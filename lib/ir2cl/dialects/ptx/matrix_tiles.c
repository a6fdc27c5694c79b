// Multiplies tiles in the layout that matrix.h describes. Any device can do so with a loop of
// shuffles, in which each turn fetches one register of each line that the lane's sums need. Where
// lib/device/mma.cl has something quicker for some devices, they call that instead.
#include "ir2cl/dialects/ptx/matrix.h"

// What lib/device/mma.cl defines: the shape, and the types of the sums and of the factors.
static const char *const on_tensor_cores[] = {
    "m16n8k8_f32_f16",  "m16n8k8_f16_f16",   "m16n8k16_f32_f16", "m16n8k16_f16_f16",
    "m16n8k8_f32_bf16", "m16n8k16_f32_bf16", "m16n8k4_f32_tf32", "m16n8k8_f32_tf32",
    "m8n8k16_s32_s8",   "m8n8k16_s32_u8",    "m16n8k16_s32_s8",  "m16n8k16_s32_u8",
    "m16n8k32_s32_s8",  "m16n8k32_s32_u8",   "m8n8k4_f64_f64",
};

// Integers are summed in 64 bits if the total is to saturate.
static Values addends_of(const MatrixProduct *product) {
    if (is_real(product->c_type)) return real_elements(product->c, product->c_type);
    Values addends = {0};
    EACH(word, product->c) PUSH(addends, resize_as(word, product->saturates ? I64 : I32, true));
    return addends;
}

// Saturated reals are finite.
static Values result_words(const MatrixProduct *product, Values totals) {
    Value most = LLVMConstReal(F32, product->d_type->bits == 16 ? 65504 : __FLT_MAX__);
    for (size_t i = 0; product->saturates && i < totals.count; i++) {
        Value total = totals.items[i];
        if (!is_real(product->d_type)) {
            totals.items[i] = saturated(total, 32, true);
            continue;
        }
        Value size = maths_call("fmin", ARGUMENTS(intrinsic("llvm.fabs", &total, 1), most));
        totals.items[i] = choose(is_nan(total), like(total, 0),
                                 intrinsic("llvm.copysign", ARGUMENTS(size, total)));
    }
    return packed_sums(totals, product->d_type);
}

// Single bits, and bytes of like sign, are multiplied a register at a time.
static bool takes_whole_words(const MatrixProduct *product) {
    return product->bit_logic || (product->a_type == product->b_type && !product->saturates &&
                                  product->a_type->bits == 8 && !is_real(product->c_type));
}

static Values factors_of(const MatrixProduct *product, Value word, const PtxType *type) {
    if (is_real(product->c_type)) return real_elements(one_value(word), type);
    if (takes_whole_words(product)) return one_value(word);
    return extended_lanes(word, type->bits, is_signed(type), I32);
}

static Value add_product(const MatrixProduct *product, Value sum, Value x, Value y) {
    Type type = LLVMTypeOf(sum);
    if (type == F32) return intrinsic("llvm.fmuladd", ARGUMENTS(x, y, sum));
    if (type == F64) return rounded_call("fma", product->rounding, F64, ARGUMENTS(x, y, sum));
    if (product->bit_logic)
        return plus(sum, intrinsic("llvm.ctpop", ARGUMENTS(binary(product->bit_logic, x, y))));
    if (takes_whole_words(product))
        return pure_call(is_signed(product->a_type) ? "__cocl_dp4a_ss" : "__cocl_dp4a_uu", I32,
                         ARGUMENTS(x, y, sum));
    return plus(sum, resize_as(times(x, y), type, true));
}

// A's register for one chunk of one set of rows.
static Value row_word(const MatrixProduct *product, unsigned set, Value chunk) {
    Values words = {0};
    for (size_t i = set; i < product->a.count; i += product->shape.rows / 8)
        PUSH(words, product->a.items[i]);
    return pick(words, chunk);
}

static Values multiply_by_shuffles(Ptx *ptx, const MatrixProduct *product) {
    Summation loop = begin_summation(ptx, addends_of(product));
    Value lane = lane_index(), chunk = shift_right(loop.turn, 2),
          quarter = bit_and(loop.turn, int32(3));
    Value row_lane = plus(bit_and(lane, int32(28)), quarter),
          column_lane = plus(shift_left(bit_and(lane, int32(3)), 3), quarter);
    Values columns[2], totals = {0};
    for (unsigned i = 0; i < 2; i++) {
        Value word = from_lane(pick(product->b, chunk), plus(column_lane, int32(4 * i)));
        columns[i] = factors_of(product, word, product->b_type);
    }
    for (unsigned set = 0; set < product->shape.rows / 8; set++) {
        Value word = from_lane(row_word(product, set, chunk), row_lane);
        Values row = factors_of(product, word, product->a_type);
        for (unsigned i = 0; i < 2; i++) {
            Value sum = loop.sums.items[2 * set + i];
            EACH(x, row) sum = add_product(product, sum, x, columns[i].items[x_index]);
            PUSH(totals, sum);
        }
    }
    end_summation(ptx, loop, totals, 4 * (unsigned)product->b.count);
    return result_words(product, totals);
}

static bool suits_real_warps(const MatrixProduct *product) {
    return product->shape.rows == 16 && product->shape.depth == 16 &&
           product->a_type == product->b_type && product->a_type->bits == 16;
}

// Finishes a product that was made without C, as a vector of floats or integers.
static Values add_addends(const MatrixProduct *product, Value vector) {
    Values totals = addends_of(product);
    EACH(addend, totals) {
        Value sum = element_of(vector, (unsigned)addend_index);
        totals.items[addend_index] = is_real(product->c_type)
                                         ? binary(LLVMFAdd, addend, reinterpret(sum, F32))
                                         : plus(addend, resize_as(sum, LLVMTypeOf(addend), true));
    }
    return result_words(product, totals);
}

// The vote brings the warp's lanes together.
static Values multiply_on_real_warp(const MatrixProduct *product) {
    synchronised_call("__cocl_ballot", I32, ARGUMENTS(int32(UINT32_MAX), int32(1)));
    const Value *a = product->a.items, *b = product->b.items;
    Value is_bfloat = LLVMConstInt(I1, product->a_type->kind == KIND_BFLOAT, false);
    return add_addends(product,
                       synchronised_call("__cocl_warp_product", LLVMVectorType(F32, 4),
                                         ARGUMENTS(a[0], a[1], a[2], a[3], b[0], b[1], is_bfloat)));
}

// lib/device's functions neither saturate nor change the type of the sums.
static bool adds_apart(const MatrixProduct *product) {
    return product->saturates || product->c_type != product->d_type;
}

static const char *tensor_core_function(const MatrixProduct *product) {
    if (product->rounding > ROUND_NEAREST || product->a_type != product->b_type) return NULL;
    const char *sums =
        adds_apart(product) && is_real(product->d_type) ? "f32" : product->d_type->name;
    const char *name = format("m%un8k%u_%s_%s", product->shape.rows, product->shape.depth, sums,
                              product->a_type->name);
    for (size_t i = 0; i < COUNT_OF(on_tensor_cores); i++)
        if (equal(name, on_tensor_cores[i])) return format("__cocl_mma_%s", name);
    return NULL;
}

static Values multiply_natively(const MatrixProduct *product, const char *function) {
    Values words = {0}, results = {0};
    Values c =
        adds_apart(product) ? regroup((Values){0}, I32, product->shape.rows / 4) : product->c;
    EACH(word, product->a) PUSH(words, word);
    EACH(word, product->b) PUSH(words, word);
    EACH(word, c) PUSH(words, word);
    Type type = LLVMVectorType(word_type(product->d_type), (unsigned)c.count);
    Value call = synchronised_call(function, type, words.items, (unsigned)words.count);
    if (adds_apart(product)) return add_addends(product, call);
    for (unsigned i = 0; i < c.count; i++) PUSH(results, element_of(call, i));
    return results;
}

// Ends one way of multiplying, and gives its words to the phis of the block where the ways join.
static void join_at(Block done, Values words) {
    Block from = LLVMGetInsertBlock(the_builder());
    continue_at(done);
    if (!LLVMGetFirstInstruction(done))
        EACH(word, words) LLVMBuildPhi(the_builder(), LLVMTypeOf(word), "");
    Values phis = phis_of(done);
    EACH(phi, phis) add_incoming(phi, words.items[phi_index], from);
}

Values multiply_tiles(Ptx *ptx, const MatrixProduct *product) {
    const char *function = tensor_core_function(product);
    Block done = LLVMAppendBasicBlock(ptx->function, "");
    Value is_ptx = pure_call("__cocl_native_warps", I1, NO_ARGUMENTS);
    if (function) {
        Block otherwise =
            begin_if(ptx, bit_and(is_ptx, pure_call("__cocl_has_tensor_cores", I1, NO_ARGUMENTS)));
        join_at(done, multiply_natively(product, function));
        at_end(otherwise);
    }
    if (suits_real_warps(product)) {
        Block otherwise = begin_if(
            ptx, bit_and(bit_not(is_ptx), pure_call("__cocl_has_real_warps", I1, NO_ARGUMENTS)));
        join_at(done, multiply_on_real_warp(product));
        at_end(otherwise);
    }
    join_at(done, multiply_by_shuffles(ptx, product));
    return phis_of(done);
}
