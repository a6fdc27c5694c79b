// Lowers the matrix instructions of inline PTX: mma.sync, ldmatrix and stmatrix. They become
// shuffles, or calls of lib/device/mma.cl where that has something quicker for the device.
//
// A warp holds a matrix as a fragment in each lane. Lane 4g + t holds part of row g of A and C, or
// column g of B. A register of A or B is quarter t of a chunk of that line, and C has columns 2t
// and 2t + 1. A shape of 16 rows gives A and C a second set of registers, for row g + 8.
#include "ir2cl/dialects/ptx/ptx.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

// What lib/device/mma.cl defines: the shape, and the types of the sums and of the factors.
static const char *const on_tensor_cores[] = {
    "m16n8k8_f32_f16",  "m16n8k8_f16_f16",   "m16n8k16_f32_f16", "m16n8k16_f16_f16",
    "m16n8k8_f32_bf16", "m16n8k16_f32_bf16", "m16n8k4_f32_tf32", "m16n8k8_f32_tf32",
    "m8n8k16_s32_s8",   "m8n8k16_s32_u8",    "m16n8k16_s32_s8",  "m16n8k16_s32_u8",
    "m16n8k32_s32_s8",  "m16n8k32_s32_u8",   "m8n8k4_f64_f64",
};

typedef struct {
    const char *shape;
    unsigned row_sets, chunks;
    const PtxType *d_type, *a_type, *b_type, *c_type;
    Values a, b, c;
    bool saturates;
    const char *dot_product; // the device function that multiplies whole words, or NULL
} MatrixProduct;

static Value from_lane(Value value, Value lane) {
    Values words = regroup(one_value(value), I32, width_of(value) / 32);
    EACH(word, words) {
        words.items[word_index] = synchronised_call(
            "__cocl_shuffle_index", I32, ARGUMENTS(int32(UINT32_MAX), word, lane, int32(31)));
    }
    return regroup(words, LLVMTypeOf(value), 1).items[0];
}

static Type word_type(const PtxType *type) { return type->bits == 64 ? I64 : I32; }

static unsigned sum_words(const MatrixProduct *product, const PtxType *type) {
    return product->row_sets * (type->bits == 16 ? 1 : 2);
}

// Integers are summed in 64 bits, so that the total can saturate.
static Values elements_of(Value word, const PtxType *type) {
    if (!is_real(type)) return extended_lanes(word, type->bits, is_signed(type), I64);
    if (equal(type->name, "tf32")) word = shift_left(shift_right(word, 13), 13);
    Values elements = regroup(one_value(word), lane_type(type), width_of(word) / type->bits);
    EACH(element, elements)
        elements.items[element_index] = resize_float(element, type->bits == 64 ? F64 : F32);
    return elements;
}

static Values factors_of(const MatrixProduct *product, Value word, const PtxType *type) {
    return product->dot_product ? one_value(word) : elements_of(word, type);
}

static Value add_products(const MatrixProduct *product, Value sum, Values a, Values b) {
    if (product->dot_product)
        return pure_call(product->dot_product, I32, ARGUMENTS(a.items[0], b.items[0], sum));
    EACH(x, a) {
        Value y = b.items[x_index];
        if (LLVMTypeOf(sum) == I64)
            sum = plus(sum, times(x, y));
        else
            sum = intrinsic(LLVMTypeOf(sum) == F64 ? "llvm.fma" : "llvm.fmuladd",
                            ARGUMENTS(x, y, sum));
    }
    return sum;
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

// One turn of the loop over the quarters.
static Values add_quarter(const MatrixProduct *product, Values sums, Value quarter) {
    Value lane = lane_index(), row_lane = plus(bit_and(lane, int32(28)), quarter);
    Value column_lane = plus(shift_left(bit_and(lane, int32(3)), 3), quarter);
    Values totals = {0};
    EACH(sum, sums) PUSH(totals, sum);
    for (unsigned chunk = 0; chunk < product->chunks; chunk++) {
        Values columns[2];
        for (unsigned i = 0; i < 2; i++)
            columns[i] = factors_of(
                product, from_lane(product->b.items[chunk], plus(column_lane, int32(4 * i))),
                product->b_type);
        for (unsigned set = 0; set < product->row_sets; set++) {
            Value word = from_lane(product->a.items[chunk * product->row_sets + set], row_lane);
            Values row = factors_of(product, word, product->a_type);
            for (unsigned i = 0; i < 2; i++)
                totals.items[2 * set + i] =
                    add_products(product, totals.items[2 * set + i], row, columns[i]);
        }
    }
    return totals;
}

static Values addends_of(const MatrixProduct *product) {
    Values addends = {0};
    EACH(word, product->c) {
        Values elements = factors_of(product, word, product->c_type);
        EACH(element, elements) PUSH(addends, element);
    }
    return addends;
}

static Values result_words(const MatrixProduct *product, Values totals) {
    Type type = lane_type(product->d_type);
    EACH(total, totals) {
        if (product->saturates) total = saturated(total, 32, true);
        totals.items[total_index] =
            is_float(type) ? resize_float(total, type) : resize(total, type);
    }
    return regroup(totals, word_type(product->d_type), sum_words(product, product->d_type));
}

static Values multiply_by_shuffles(Ptx *ptx, const MatrixProduct *product) {
    Values starts = addends_of(product), sums = {0};
    Block entry = LLVMGetInsertBlock(the_builder()),
          loop = LLVMAppendBasicBlock(ptx->function, "quarter");
    Block exit = LLVMAppendBasicBlock(ptx->function, "");
    continue_at(loop);
    Value quarter = LLVMBuildPhi(the_builder(), I32, "quarter");
    EACH(start, starts) PUSH(sums, LLVMBuildPhi(the_builder(), LLVMTypeOf(start), "sum"));
    Values totals = add_quarter(product, sums, quarter);
    EACH(sum, sums) {
        add_incoming(sum, starts.items[sum_index], entry);
        add_incoming(sum, totals.items[sum_index], loop);
    }
    add_incoming(quarter, int32(0), entry);
    add_incoming(quarter, plus(quarter, int32(1)), loop);
    forbid_unrolling(
        LLVMBuildCondBr(the_builder(), compare(LLVMIntULT, quarter, int32(3)), loop, exit));

    at_end(exit);
    return result_words(product, totals);
}

static bool suits_real_warps(const MatrixProduct *product) {
    return equal(product->shape, "m16n8k16") && product->a_type == product->b_type &&
           is_real(product->a_type) && product->a_type->bits == 16;
}

// The vote brings the warp's lanes together.
static Values multiply_on_real_warp(const MatrixProduct *product) {
    synchronised_call("__cocl_ballot", I32, ARGUMENTS(int32(UINT32_MAX), int32(1)));
    const Value *a = product->a.items, *b = product->b.items;
    Value is_bfloat = LLVMConstInt(I1, equal(product->a_type->name, "bf16"), false);
    Value call = synchronised_call("__cocl_warp_product", LLVMVectorType(F32, 4),
                                   ARGUMENTS(a[0], a[1], a[2], a[3], b[0], b[1], is_bfloat));
    Values totals = addends_of(product);
    EACH(addend, totals)
        totals.items[addend_index] =
            LLVMBuildFAdd(the_builder(), addend, element_of(call, (unsigned)addend_index), "");
    return result_words(product, totals);
}

static const char *tensor_core_function(const MatrixProduct *product) {
    if (product->saturates || product->a_type != product->b_type ||
        product->c_type != product->d_type)
        return NULL;
    const char *name =
        format("%s_%s_%s", product->shape, product->d_type->name, product->a_type->name);
    for (size_t i = 0; i < COUNT_OF(on_tensor_cores); i++)
        if (equal(name, on_tensor_cores[i])) return format("__cocl_mma_%s", name);
    return NULL;
}

static Values multiply_natively(const MatrixProduct *product, const char *function) {
    Values words = {0}, results = {0};
    EACH(word, product->a) PUSH(words, word);
    EACH(word, product->b) PUSH(words, word);
    EACH(word, product->c) PUSH(words, word);
    Type type = LLVMVectorType(word_type(product->d_type), (unsigned)product->c.count);
    Value call = synchronised_call(function, type, words.items, (unsigned)words.count);
    for (unsigned i = 0; i < product->c.count; i++) PUSH(results, element_of(call, i));
    return results;
}

static MatrixProduct take_product(Ptx *ptx) {
    static const struct {
        const char *name;
        unsigned rows, depth;
    } shapes[] = {{"m8n8k4", 8, 4},     {"m8n8k16", 8, 16},  {"m8n8k32", 8, 32},
                  {"m16n8k4", 16, 4},   {"m16n8k8", 16, 8},  {"m16n8k16", 16, 16},
                  {"m16n8k32", 16, 32}, {"m16n8k64", 16, 64}};
    size_t row = 0;
    while (row < COUNT_OF(shapes) && !take(ptx, shapes[row].name)) row++;
    if (row == COUNT_OF(shapes) || !take(ptx, "row") || !take(ptx, "col")) reject_instruction(ptx);
    MatrixProduct product = {.shape = shapes[row].name, .row_sets = shapes[row].rows / 8};
    product.d_type = take_type(ptx);
    product.a_type = take_type(ptx);
    product.b_type = take_type(ptx);
    product.c_type = take_type(ptx);
    product.saturates = !is_real(product.d_type) && take(ptx, "satfinite");
    Type word = word_type(product.a_type);
    // This leaves no chunk for Volta's m8n8k4 of halves, whose layout is another.
    product.chunks = shapes[row].depth * product.a_type->bits / (4 * bits_in(word));
    const PtxType *const others[] = {product.b_type, product.c_type, product.d_type};
    bool agree = product.chunks && product.a_type->bits == product.b_type->bits;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        agree &= is_real(others[i]) == is_real(product.a_type) && word_type(others[i]) == word;
    if (!agree || (!is_real(product.c_type) && product.c_type->bits != 32)) reject_instruction(ptx);
    if (!product.saturates && product.a_type == product.b_type && product.a_type->bits == 8 &&
        !is_real(product.a_type))
        product.dot_product = is_signed(product.a_type) ? "__cocl_dp4a_ss" : "__cocl_dp4a_uu";
    product.a = inputs(ptx, 1, word, product.chunks * product.row_sets);
    product.b = inputs(ptx, 2, word, product.chunks);
    product.c = inputs(ptx, 3, word, sum_words(&product, product.c_type));
    return product;
}

static void lower_multiply(Ptx *ptx, int variant) {
    (void)variant;
    take_hints(ptx, "sync aligned");
    MatrixProduct product = take_product(ptx);
    const char *function = tensor_core_function(&product);
    Block done = LLVMAppendBasicBlock(ptx->function, "");
    Value is_ptx = pure_call("__cocl_native_warps", I1, NO_ARGUMENTS);
    if (function) {
        Block otherwise =
            begin_if(ptx, bit_and(is_ptx, pure_call("__cocl_has_tensor_cores", I1, NO_ARGUMENTS)));
        outputs(ptx, multiply_natively(&product, function), false);
        LLVMBuildBr(the_builder(), done);
        at_end(otherwise);
    }
    if (suits_real_warps(&product)) {
        Block otherwise = begin_if(
            ptx, bit_and(bit_not(is_ptx), pure_call("__cocl_has_real_warps", I1, NO_ARGUMENTS)));
        outputs(ptx, multiply_on_real_warp(&product), false);
        LLVMBuildBr(the_builder(), done);
        at_end(otherwise);
    }
    outputs(ptx, multiply_by_shuffles(ptx, &product), false);
    continue_at(done);
}

// Lane 8m + r has the address of row r of matrix m, which is eight 16-bit elements.
static Value element_address(Value row_offset, unsigned matrix, Value row, Value column) {
    Value offset = from_lane(row_offset, plus(row, int32(8 * matrix)));
    return pure_call("__cocl_shared_pointer", pointer_type(SPACE_GENERIC),
                     ARGUMENTS(plus(offset, shift_left(column, 1))));
}

static void lower_transfer(Ptx *ptx, int stores) {
    take_hints(ptx, "sync aligned");
    require_choice(ptx, "m8n8");
    require_choice(ptx, "b16");
    unsigned count = 1U << require_choice(ptx, "x1 x2 x4");
    bool transposes = take(ptx, "trans");
    Value pointer = address_at(ptx, !stores, take_choice(ptx, "shared shared::cta") >= 0);
    Value offset = pure_call("__cocl_shared_offset", I32, ARGUMENTS(pointer));
    Value line = shift_right(lane_index(), 2),
          first = shift_left(bit_and(lane_index(), int32(3)), 1);
    Type piece = transposes ? I16 : I32;
    unsigned pieces = transposes ? 2 : 1;
    Values addresses = {0}, values = {0};
    for (unsigned i = 0; i < count * pieces; i++)
        PUSH(addresses, transposes ? element_address(offset, i / 2, plus(first, int32(i % 2)), line)
                                   : element_address(offset, i, line, first));
    synchronised_call("__cocl_syncwarp", VOID, ARGUMENTS(int32(UINT32_MAX)));
    if (stores) {
        values = regroup(inputs(ptx, 1, I32, count), piece, addresses.count);
        EACH(value, values) LLVMBuildStore(the_builder(), value, addresses.items[value_index]);
    } else {
        EACH(address, addresses) PUSH(values, LLVMBuildLoad2(the_builder(), piece, address, ""));
        outputs(ptx, regroup(values, I32, count), false);
    }
    synchronised_call("__cocl_syncwarp", VOID, ARGUMENTS(int32(UINT32_MAX)));
}

const Instruction matrix_instructions[] = {
    {"mma", lower_multiply, 0},
    {"ldmatrix", lower_transfer, false},
    {"stmatrix", lower_transfer, true},
    {0},
};
