// The steps that PTX's matrix instructions are built from: fetching a register from another lane,
// packing and unpacking elements, and calling lib/device. matrix.h describes each.
#include "ir2cl/dialects/ptx/matrix.h"

Type word_type(const PtxType *type) { return type->bits == 64 ? I64 : I32; }

unsigned word_count(const PtxType *type, unsigned lines, unsigned length) {
    return lines * length * type->bits / (WARP_LANES * bits_in(word_type(type)));
}

Value from_lane(Value value, Value lane) {
    Values words = regroup(one_value(value), I32, width_of(value) / 32);
    EACH(word, words) {
        words.items[word_index] = synchronised_call(
            "__cocl_shuffle_index", I32, ARGUMENTS(int32(UINT32_MAX), word, lane, int32(31)));
    }
    return regroup(words, LLVMTypeOf(value), 1).items[0];
}

void meet_warp(void) { synchronised_call("__cocl_syncwarp", VOID, ARGUMENTS(int32(UINT32_MAX))); }

Value pick(Values choices, Value index) {
    Value picked = choices.items[0];
    for (unsigned i = 1; i < choices.count; i++)
        picked = choose(compare(LLVMIntEQ, index, int32(i)), choices.items[i], picked);
    return picked;
}

Values real_elements(Values words, const PtxType *type) {
    Values elements =
        regroup(words, lane_type(type), words.count * bits_in(word_type(type)) / type->bits);
    EACH(element, elements) {
        if (equal(type->name, "tf32"))
            element =
                reinterpret(bit_and(bits_of(element), int32(UINT32_MAX << TF32_DROPPED_BITS)), F32);
        elements.items[element_index] =
            type->kind == KIND_MINIFLOAT ? minifloat_to_float(element, type) : widened(element);
    }
    return elements;
}

Values packed_sums(Values sums, const PtxType *type) {
    Values elements = {0};
    EACH(sum, sums) PUSH(elements, (is_real(type) ? resize_float : resize)(sum, lane_type(type)));
    return regroup(elements, word_type(type), sums.count * type->bits / bits_in(word_type(type)));
}

Values matrix_words(const char *name, Values words, size_t count) {
    Value call = build_matrix_call(name, words);
    Values results = {0};
    for (unsigned i = 0; i < count; i++) PUSH(results, element_of(call, i));
    return results;
}

Values product_words(const char *name, const MatrixProduct *product, Values c) {
    Type word = word_type(product->a_type);
    size_t parts = bits_in(word) / 32;
    Values words = {0};
    EACH(own, c) PUSH(words, own);
    EACH(own, product->a) PUSH(words, own);
    EACH(own, product->b) PUSH(words, own);
    words = matrix_words(name, regroup(words, I32, words.count * parts), c.count * parts);
    return regroup(words, word, c.count);
}
