// The steps that PTX's matrix instructions are built from: fetching a register from another lane,
// packing and unpacking elements, and a loop that sums. matrix.h describes each.
#include "ir2cl/dialects/ptx/matrix.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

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

Summation begin_summation(Ptx *ptx, Values starts) {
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

void end_summation(Ptx *ptx, Summation loop, Values totals, unsigned turns) {
    Block body = LLVMGetInstructionParent(loop.turn),
          exit = LLVMAppendBasicBlock(ptx->function, "");
    EACH(sum, loop.sums) add_incoming(sum, totals.items[sum_index], body);
    Value next = plus(loop.turn, int32(1));
    add_incoming(loop.turn, next, body);
    forbid_unrolling(
        LLVMBuildCondBr(the_builder(), compare(LLVMIntULT, next, int32(turns)), body, exit));
    at_end(exit);
}
