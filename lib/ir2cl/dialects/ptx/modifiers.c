// Reads the modifiers of a PTX instruction: the dotted words after its name, such as the .rn and
// .f32 of add.rn.f32. A handler takes those that it understands, and one that is left over makes
// the instruction unsupported.
#include "ir2cl/dialects/ptx/ptx.h"

#include <string.h>

static const PtxType types[] = {
    {"b8", KIND_BITS, 8, 1},         {"b16", KIND_BITS, 16, 1},
    {"b32", KIND_BITS, 32, 1},       {"b64", KIND_BITS, 64, 1},
    {"b128", KIND_BITS, 128, 1},     {"u4", KIND_UNSIGNED, 4, 1},
    {"u8", KIND_UNSIGNED, 8, 1},     {"u16", KIND_UNSIGNED, 16, 1},
    {"u32", KIND_UNSIGNED, 32, 1},   {"u64", KIND_UNSIGNED, 64, 1},
    {"s4", KIND_SIGNED, 4, 1},       {"s8", KIND_SIGNED, 8, 1},
    {"s16", KIND_SIGNED, 16, 1},     {"s32", KIND_SIGNED, 32, 1},
    {"s64", KIND_SIGNED, 64, 1},     {"f16", KIND_FLOAT, 16, 1},
    {"f16x2", KIND_FLOAT, 16, 2},    {"bf16", KIND_BFLOAT, 16, 1},
    {"bf16x2", KIND_BFLOAT, 16, 2},  {"tf32", KIND_FLOAT, 32, 1},
    {"f32", KIND_FLOAT, 32, 1},      {"f64", KIND_FLOAT, 64, 1},
    {"pred", KIND_PREDICATE, 1, 1},  {"b1", KIND_BITS, 1, 1},
    {"u16x2", KIND_UNSIGNED, 16, 2}, {"s16x2", KIND_SIGNED, 16, 2},
    {"u2", KIND_UNSIGNED, 2, 1},     {"s2", KIND_SIGNED, 2, 1},
    {"e4m3", KIND_MINIFLOAT, 8, 1},  {"e4m3x2", KIND_MINIFLOAT, 8, 2},
    {"e5m2", KIND_MINIFLOAT, 8, 1},  {"e5m2x2", KIND_MINIFLOAT, 8, 2},
};

const PtxType *find_type(const char *name) {
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (equal(types[i].name, name)) return &types[i];
    return NULL;
}

bool is_signed(const PtxType *type) { return type->kind == KIND_SIGNED; }
bool is_real(const PtxType *type) { return type->kind == KIND_FLOAT || type->kind == KIND_BFLOAT; }

Type lane_type(const PtxType *type) {
    if (type->kind == KIND_BFLOAT) return BF16;
    if (type->kind != KIND_FLOAT) return LLVMIntType(type->bits);
    return type->bits == 16 ? F16 : type->bits == 32 ? F32 : F64;
}

Type whole_type(const PtxType *type) {
    return type->lanes == 1 ? lane_type(type) : LLVMIntType(type->bits * type->lanes);
}

static bool take_at(Ptx *ptx, size_t index) {
    bool is_left = !(ptx->taken_modifiers >> index & 1);
    ptx->taken_modifiers |= 1ULL << index;
    return is_left;
}

// The position in a list of words of one that the modifier is, or starts with.
static int position_in(const char *list, const char *modifier, bool as_prefix) {
    for (int position = 0; *list; position++) {
        size_t length = strcspn(list, " ");
        if (!strncmp(list, modifier, length) && (as_prefix || !modifier[length])) return position;
        list += length + (list[length] == ' ');
    }
    return -1;
}

int take_choice(Ptx *ptx, const char *modifiers) {
    EACH(modifier, ptx->statement->modifiers) {
        int position = position_in(modifiers, modifier, false);
        if (position >= 0 && take_at(ptx, modifier_index)) return position;
    }
    return -1;
}

int require_choice(Ptx *ptx, const char *modifiers) {
    int position = take_choice(ptx, modifiers);
    if (position < 0) reject_instruction(ptx);
    return position;
}

bool take(Ptx *ptx, const char *modifier) { return take_choice(ptx, modifier) == 0; }

void take_hints(Ptx *ptx, const char *prefixes) {
    EACH(modifier, ptx->statement->modifiers) {
        if (position_in(prefixes, modifier, true) >= 0) take_at(ptx, modifier_index);
    }
}

void take_rest(Ptx *ptx) { ptx->taken_modifiers = ptx->used_operands = UINT64_MAX; }

unsigned take_length(Ptx *ptx) { return 1U << (take_choice(ptx, "v2 v4 v8") + 1); }

bool take_shared(Ptx *ptx) { return take_choice(ptx, SHARED_SPACES) >= 0; }

const PtxType *take_element_type(Ptx *ptx) {
    EACH(modifier, ptx->statement->modifiers) {
        if (find_type(modifier) && take_at(ptx, modifier_index)) return find_type(modifier);
    }
    reject_instruction(ptx);
}

const PtxType *take_type(Ptx *ptx) {
    const PtxType *type = take_element_type(ptx);
    if (type->kind == KIND_MINIFLOAT || (type->bits < 8 && type->kind != KIND_PREDICATE))
        reject_instruction(ptx);
    return type;
}
