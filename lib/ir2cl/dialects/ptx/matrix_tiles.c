// Multiplies tiles in the layout that matrix.h describes. The common kinds of product are functions
// of lib/device/mma.cl. The others are a loop of shuffles, in which each turn fetches one register
// of each line that the lane's sums need.
#include "ir2cl/dialects/ptx/matrix.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

// What lib/device/mma.cl defines: the shape, and the types of the sums and of the factors.
static const char *const common_products[] = {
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

static Values factors_of(const MatrixProduct *product, Value word, const PtxType *type) {
    if (is_real(product->c_type)) return real_elements(one_value(word), type);
    if (product->bit_logic) return one_value(word);
    return extended_lanes(word, type->bits, is_signed(type), I32);
}

static Value add_product(const MatrixProduct *product, Value sum, Value x, Value y) {
    Type type = LLVMTypeOf(sum);
    if (type == F32) return intrinsic("llvm.fmuladd", ARGUMENTS(x, y, sum));
    if (type == F64) return rounded_call("fma", product->rounding, F64, ARGUMENTS(x, y, sum));
    if (product->bit_logic)
        return plus(sum, intrinsic("llvm.ctpop", ARGUMENTS(binary(product->bit_logic, x, y))));
    return plus(sum, resize_as(times(x, y), type, true));
}

// A's register for one chunk of one set of rows.
static Value row_word(const MatrixProduct *product, unsigned set, Value chunk) {
    Values words = {0};
    for (size_t i = set; i < product->a.count; i += product->shape.rows / 8)
        PUSH(words, product->a.items[i]);
    return pick(words, chunk);
}

// A loop that adds to some sums. Between its beginning and its end the builder is in its body.
typedef struct {
    Value turn;
    Values sums;
} Summation;

static Summation begin_summation(Ptx *ptx, Values starts) {
    Block entry = LLVMGetInsertBlock(the_builder());
    continue_at(LLVMAppendBasicBlock(ptx->function, "products"));
    Summation loop = {.turn = LLVMBuildPhi(the_builder(), I32, "turn")};
    add_incoming(loop.turn, int32(0), entry);
    EACH(start, starts) {
        PUSH(loop.sums, LLVMBuildPhi(the_builder(), LLVMTypeOf(start), "sum"));
        add_incoming(loop.sums.items[start_index], start, entry);
    }
    return loop;
}

// Every shuffle may become a place where threads meet, so the loop is kept as one.
static void forbid_unrolling(Value branch) {
    static const char disable[] = "llvm.loop.unroll.disable", loop[] = "llvm.loop";
    LLVMContextRef context = LLVMGetGlobalContext();
    LLVMMetadataRef name = LLVMMDStringInContext2(context, disable, strlen(disable));
    LLVMMetadataRef parts[] = {LLVMTemporaryMDNode(context, NULL, 0),
                               LLVMMDNodeInContext2(context, &name, 1)};
    LLVMMetadataRef node = LLVMMDNodeInContext2(context, parts, 2);
    LLVMMetadataReplaceAllUsesWith(parts[0], node);
    LLVMSetMetadata(branch, LLVMGetMDKindID(loop, sizeof loop - 1),
                    LLVMMetadataAsValue(context, node));
}

static void end_summation(Ptx *ptx, Summation loop, Values totals, unsigned turns) {
    Block body = LLVMGetInstructionParent(loop.turn),
          exit = LLVMAppendBasicBlock(ptx->function, "");
    EACH(sum, loop.sums) add_incoming(sum, totals.items[sum_index], body);
    Value next = plus(loop.turn, int32(1));
    add_incoming(loop.turn, next, body);
    forbid_unrolling(
        LLVMBuildCondBr(the_builder(), compare(LLVMIntULT, next, int32(turns)), body, exit));
    at_end(exit);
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

// Finishes a product that was made without C, as the bits of floats or integers.
static Values add_addends(const MatrixProduct *product, Values sums) {
    Values totals = addends_of(product);
    EACH(addend, totals) {
        Value sum = sums.items[addend_index];
        totals.items[addend_index] = is_real(product->c_type)
                                         ? binary(LLVMFAdd, addend, reinterpret(sum, F32))
                                         : plus(addend, resize_as(sum, LLVMTypeOf(addend), true));
    }
    return result_words(product, totals);
}

// lib/device's functions neither saturate nor change the type of the sums.
static bool adds_apart(const MatrixProduct *product) {
    return product->saturates || product->c_type != product->d_type;
}

static const char *library_function(const MatrixProduct *product) {
    if (product->rounding > ROUND_NEAREST || product->a_type != product->b_type) return NULL;
    const char *sums =
        adds_apart(product) && is_real(product->d_type) ? "f32" : product->d_type->name;
    const char *name = format("m%un8k%u_%s_%s", product->shape.rows, product->shape.depth, sums,
                              product->a_type->name);
    for (size_t i = 0; i < COUNT_OF(common_products); i++)
        if (equal(name, common_products[i])) return format(MATRIX_PREFIX "%s", name);
    return NULL;
}

Values multiply_tiles(Ptx *ptx, const MatrixProduct *product) {
    const char *function = library_function(product);
    if (!function) return multiply_by_shuffles(ptx, product);
    if (!adds_apart(product)) return product_words(function, product, product->c);
    Values zeros = regroup((Values){0}, I32, product->shape.rows / 4);
    return add_addends(product, product_words(function, product, zeros));
}
