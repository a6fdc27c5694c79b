// Lowers the video instructions of inline PTX, such as vadd4, which work on the bytes or halves of
// a register. Each extends its operands, computes exactly and then saturates, cuts or accumulates.
// The scalar ones may take one such part; the SIMD ones work on several.
#include "ir2cl/dialects/ptx/ptx.h"

#include <string.h>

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

static Operand whole_register(Ptx *ptx, unsigned index) {
    Operand whole = *operand_at(ptx, index);
    whole.suffix = "";
    return whole;
}

// The part of a register that a suffix such as .b2 or .h1 names.
typedef struct {
    Operand whole;
    unsigned bits, index;
} Part;

static Part part_at(Ptx *ptx, unsigned index) {
    Part part = {whole_register(ptx, index), 32, 0};
    const char *suffix = operand_at(ptx, index)->suffix;
    if (!*suffix) return part;
    part.bits = *suffix == 'b' ? 8 : 16;
    part.index = (unsigned)(suffix[1] - '0');
    if ((*suffix != 'b' && *suffix != 'h') || part.index >= 32 / part.bits || suffix[2])
        reject_instruction(ptx);
    return part;
}

static Value read_part(Ptx *ptx, Part part, bool is_signed) {
    return extended_lanes(read_from(ptx, &part.whole, I32), part.bits, is_signed, I64)
        .items[part.index];
}

static void lower_scalar(Ptx *ptx, int operation) {
    static const int second_operations[] = {ADD, MINIMUM, MAXIMUM};
    Video video = take_video(ptx, operation);
    Part to = part_at(ptx, 0);
    Value result = compute(&video, read_part(ptx, part_at(ptx, 1), video.signs[0]),
                           read_part(ptx, part_at(ptx, 2), video.signs[1]));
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

static bool take_negation(Part *part) {
    bool is_negated = part->whole.is_negated;
    part->whole.is_negated = false;
    return is_negated;
}

// The result is signed unless everything that goes into it is positive, whatever its type says.
static void lower_multiply_add(Ptx *ptx, int operation) {
    Video video = take_video(ptx, operation);
    Part a = part_at(ptx, 1), b = part_at(ptx, 2), c = part_at(ptx, 3);
    bool negates = take_negation(&a) != take_negation(&b), subtracts = take_negation(&c);
    bool sign = video.signs[0] || video.signs[1] || negates || subtracts;
    Type wide = LLVMIntType(128);
    Value product = times(resize_as(read_part(ptx, a, video.signs[0]), wide, true),
                          resize_as(read_part(ptx, b, video.signs[1]), wide, true));
    Value addend = resize_as(read_part(ptx, c, sign), wide, true);
    Value sum = plus(negates ? negated(product) : product, subtracts ? negated(addend) : addend);
    if (take(ptx, "po")) sum = plus(sum, like(sum, 1));
    int scale = take_choice(ptx, "shr7 shr15");
    if (scale >= 0) sum = shift_right_signed(sum, scale ? 15 : 7);
    output(ptx, resize(video.saturates ? saturated(sum, 32, sign) : sum, I32));
}

// The digits of a suffix such as .b3210, each below `limit`. An operand with none has `usual`.
static const char *take_lane_numbers(Ptx *ptx, unsigned index, unsigned bits, unsigned limit,
                                     const char *usual) {
    const char *suffix = operand_at(ptx, index)->suffix;
    if (!*suffix) return usual;
    size_t count = strspn(suffix + 1, copy_text("01234567", limit));
    if (*suffix != (bits == 8 ? 'b' : 'h') || !count || suffix[1 + count] ||
        (index > 0 && count != strlen(usual)))
        reject_instruction(ptx);
    return suffix + 1;
}

// Operand 1 or 2 picks its lanes from both of those registers, and names its highest lane first.
static Values picked_lanes(Ptx *ptx, unsigned index, unsigned bits, bool is_signed) {
    static const char *const usual[2][2] = {{"10", "32"}, {"3210", "7654"}};
    unsigned count = 32 / bits;
    const char *numbers =
        take_lane_numbers(ptx, index, bits, 2 * count, usual[bits == 8][index - 1]);
    Values lanes = {0};
    for (unsigned i = 0; i < count; i++) {
        unsigned number = (unsigned)(numbers[count - 1 - i] - '0');
        Operand from = whole_register(ptx, 1 + number / count);
        Value word = read_from(ptx, &from, I32);
        PUSH(lanes, extended_lanes(word, bits, is_signed, I32).items[number % count]);
    }
    return lanes;
}

// The lanes that the first operand doesn't name are left out of a sum, or else come from the last.
static void lower_simd(Ptx *ptx, int variant) {
    Video video = take_video(ptx, variant & OPERATION);
    unsigned bits = variant & TWO_LANES ? 16 : 8;
    const char *written = take_lane_numbers(ptx, 0, bits, 32 / bits, "3210");
    Values a = picked_lanes(ptx, 1, bits, video.signs[0]),
           b = picked_lanes(ptx, 2, bits, video.signs[1]);
    Value sum = input(ptx, 3, I32);
    Values lanes = regroup(one_value(sum), LLVMIntType(bits), a.count);
    EACH(x, a) {
        if (!strchr(written, '0' + (int)x_index)) continue;
        Value result = compute(&video, x, b.items[x_index]);
        if (video.saturates) result = saturated(result, bits, video.result_signed);
        sum = plus(sum, result);
        lanes.items[x_index] = resize(result, LLVMIntType(bits));
    }
    Operand to = whole_register(ptx, 0);
    write_to(ptx, &to, take(ptx, "add") ? sum : regroup(lanes, I32, 1).items[0], false);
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
    {"vmad", lower_multiply_add, ADD},
    SIMD("vadd", ADD),
    SIMD("vsub", SUBTRACT),
    SIMD("vabsdiff", DISTANCE),
    SIMD("vmin", MINIMUM),
    SIMD("vmax", MAXIMUM),
    SIMD("vavrg", AVERAGE),
    SIMD("vset", SET),
    {0},
};
