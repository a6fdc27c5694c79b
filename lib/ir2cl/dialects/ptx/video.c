// Lowers the video instructions of inline PTX, such as vadd4, which work on the bytes or halves of
// a register. Each extends its operands, computes exactly and then saturates, cuts or accumulates.
// The scalar ones may take one such part; the SIMD ones work on all of them in order.
#include "ir2cl/dialects/ptx/ptx.h"

enum { ADD, SUBTRACT, DISTANCE, MINIMUM, MAXIMUM, AVERAGE, LEFT, RIGHT, SET };
enum { OPERATION = 15, TWO_LANES = 2 << 4, FOUR_LANES = 4 << 4 };

typedef struct {
    int operation;
    bool result_signed, signs[2], saturates, wraps;
    LLVMIntPredicate predicate;
} Video;

static Video take_video(Ptx *ptx, int operation) {
    Video video = {.operation = operation, .saturates = take(ptx, "sat")};
    if (operation != SET) video.result_signed = is_signed(take_type(ptx));
    for (int i = 0; i < 2; i++) video.signs[i] = is_signed(take_type(ptx));
    if (operation == SET) video.predicate = take_integer_comparison(ptx, true);
    if (operation == LEFT || operation == RIGHT) video.wraps = require_choice(ptx, "clamp wrap");
    return video;
}

static Value compute(const Video *video, Value a, Value b) {
    Value amount = video->wraps ? bit_and(b, like(b, 31)) : lesser(b, like(b, 32), false);
    switch (video->operation) {
    case ADD: return plus(a, b);
    case SUBTRACT: return minus(a, b);
    case DISTANCE: return distance(a, b, true);
    case MINIMUM: return lesser(a, b, true);
    case MAXIMUM: return greater(a, b, true);
    case AVERAGE: {
        Value sum = plus(a, b);
        return shift_right_signed(choose(is_negative(sum), sum, plus(sum, like(a, 1))), 1);
    }
    case LEFT: return low_bits(binary(LLVMShl, a, amount), 34, true);
    case RIGHT: return binary(LLVMAShr, a, amount);
    default: return resize(compare(video->predicate, a, b), LLVMTypeOf(a));
    }
}

// The part of a register that a suffix such as .b2 or .h1 names.
typedef struct {
    Operand whole;
    unsigned bits, index;
} Part;

static Part part_at(Ptx *ptx, unsigned index) {
    Part part = {*operand_at(ptx, index), 32, 0};
    const char *suffix = part.whole.suffix;
    part.whole.suffix = "";
    if (!*suffix) return part;
    part.bits = *suffix == 'b' ? 8 : 16;
    part.index = (unsigned)(suffix[1] - '0');
    if ((*suffix != 'b' && *suffix != 'h') || part.index >= 32 / part.bits || suffix[2])
        reject_instruction(ptx);
    return part;
}

static Value read_part(Ptx *ptx, unsigned index, bool is_signed) {
    Part part = part_at(ptx, index);
    return extended_lanes(read_from(ptx, &part.whole, I32), part.bits, is_signed, I64)
        .items[part.index];
}

static void lower_scalar(Ptx *ptx, int operation) {
    static const int second_operations[] = {ADD, MINIMUM, MAXIMUM};
    Video video = take_video(ptx, operation);
    Part to = part_at(ptx, 0);
    Value result =
        compute(&video, read_part(ptx, 1, video.signs[0]), read_part(ptx, 2, video.signs[1]));
    // The hardware does not saturate part of a register as the manual says.
    if (video.saturates && to.bits < 32) reject_instruction(ptx);
    if (video.saturates) result = saturated(result, 32, video.result_signed);
    int second = take_choice(ptx, "add min max");
    if (second >= 0) {
        Value c = resize_as(input(ptx, 3, I32), I64, video.result_signed);
        result = compute(&(Video){.operation = second_operations[second]}, result, c);
    }
    if (to.bits < 32) {
        Values lanes = regroup(one_value(input(ptx, 3, I32)), LLVMIntType(to.bits), 32 / to.bits);
        lanes.items[to.index] = resize(result, LLVMIntType(to.bits));
        result = regroup(lanes, I32, 1).items[0];
    }
    write_to(ptx, &to.whole, resize(result, I32), false);
}

static void lower_simd(Ptx *ptx, int variant) {
    Video video = take_video(ptx, variant & OPERATION);
    unsigned bits = variant & TWO_LANES ? 16 : 8;
    Values a = extended_lanes(input(ptx, 1, I32), bits, video.signs[0], I32), lanes = {0};
    Values b = extended_lanes(input(ptx, 2, I32), bits, video.signs[1], I32);
    Value sum = input(ptx, 3, I32);
    EACH(x, a) {
        Value result = compute(&video, x, b.items[x_index]);
        if (video.saturates) result = saturated(result, bits, video.result_signed);
        sum = plus(sum, result);
        PUSH(lanes, resize(result, LLVMIntType(bits)));
    }
    output(ptx, take(ptx, "add") ? sum : regroup(lanes, I32, 1).items[0]);
}

#define SIMD(name, operation)                                                                      \
    {name "2", lower_simd, (operation) | TWO_LANES}, {                                             \
        name "4", lower_simd, (operation) | FOUR_LANES                                             \
    }

const Instruction video_instructions[] = {
    {"vadd", lower_scalar, ADD},
    {"vsub", lower_scalar, SUBTRACT},
    {"vabsdiff", lower_scalar, DISTANCE},
    {"vmin", lower_scalar, MINIMUM},
    {"vmax", lower_scalar, MAXIMUM},
    {"vshl", lower_scalar, LEFT},
    {"vshr", lower_scalar, RIGHT},
    {"vset", lower_scalar, SET},
    SIMD("vadd", ADD),
    SIMD("vsub", SUBTRACT),
    SIMD("vabsdiff", DISTANCE),
    SIMD("vmin", MINIMUM),
    SIMD("vmax", MAXIMUM),
    SIMD("vavrg", AVERAGE),
    SIMD("vset", SET),
    {0},
};
