// Builds and recognises the primitives of primitives.h. Each is a call of a declared function whose
// name is in the table below. LLVM's own passes then treat it as the table says: they may merge or
// drop a pure one, and must leave a convergent one where all its threads reach it.
#include "ir2cl/ir/primitives.h"

#include <string.h>

// No function of C or C++ can have such a name.
#define PREFIX "cocl."

typedef enum { PURE, IMPURE, CONVERGENT } Effect;

static const struct {
    const char *name;
    Effect effect;
    bool is_overloaded; // so a dot and a type follow the name
} primitives[PRIMITIVE_COUNT] = {
    [PRIMITIVE_ARGUMENT] = {"argument", PURE, true},
    [PRIMITIVE_ARENA] = {"arena", PURE, false},
    [PRIMITIVE_FRAME] = {"frame", PURE, false},
    [PRIMITIVE_LOOK_UP] = {"look_up", PURE, false},
    [PRIMITIVE_THREAD] = {"thread", PURE, false},
    [PRIMITIVE_BLOCK] = {"block", PURE, false},
    [PRIMITIVE_BLOCK_SIZE] = {"block_size", PURE, false},
    [PRIMITIVE_GRID_SIZE] = {"grid_size", PURE, false},
    [PRIMITIVE_LANE] = {"lane", PURE, false},
    [PRIMITIVE_GLOBAL_INDEX] = {"global_index", PURE, false},
    [PRIMITIVE_REPORT] = {"report", IMPURE, false},
    [PRIMITIVE_EXCHANGE] = {"exchange", CONVERGENT, false},
    [PRIMITIVE_SUBGROUP_EXCHANGE] = {"subgroup_exchange", CONVERGENT, false},
    [PRIMITIVE_COUNT_VOTES] = {"count_votes", CONVERGENT, false},
    [PRIMITIVE_STAGE] = {"stage", CONVERGENT, false},
    [PRIMITIVE_MEET] = {"meet", CONVERGENT, false},
    [PRIMITIVE_VERDICT] = {"verdict", IMPURE, false},
    [PRIMITIVE_POINT_LINE] = {"point_line", IMPURE, false},
    [PRIMITIVE_READ_REGISTER] = {"read_register", IMPURE, true},
    [PRIMITIVE_WRITE_REGISTER] = {"write_register", IMPURE, true},
    [PRIMITIVE_ARRAY] = {"array", PURE, true},
    [PRIMITIVE_IS_ALONE] = {"is_alone", PURE, false},
};

static const char *name_for(Primitive primitive, Type type) {
    static Map known[PRIMITIVE_COUNT];
    const char *name = map_get(&known[primitive], type);
    if (name) return name;
    name = format(PREFIX "%s", primitives[primitive].name);
    if (primitives[primitive].is_overloaded)
        name = format("%s.%s", name, LLVMPrintTypeToString(type));
    map_put(&known[primitive], type, name);
    return name;
}

Value build_primitive(Builder builder, Primitive primitive, Type result, Value *operands,
                      unsigned count) {
    Type type = !primitives[primitive].is_overloaded ? VOID
                : result == VOID                     ? LLVMTypeOf(operands[count - 1])
                                                     : result;
    const char *name = name_for(primitive, type);
    Effect effect = primitives[primitive].effect;
    Value call =
        (effect == PURE ? build_pure_call : build_call)(builder, name, result, operands, count);
    if (effect == CONVERGENT) add_attribute(LLVMGetCalledValue(call), "convergent");
    return call;
}

Primitive primitive_of(Value value) {
    const char *name = callee_name(value);
    if (*name != *PREFIX || !starts_with(name, PREFIX)) return PRIMITIVE_NONE;
    name += strlen(PREFIX);
    size_t length = strcspn(name, ".");
    for (Primitive i = PRIMITIVE_NONE + 1; i < PRIMITIVE_COUNT; i++) {
        const char *known = primitives[i].name;
        if (*known == *name && !strncmp(known, name, length) && !known[length]) return i;
    }
    return PRIMITIVE_NONE;
}

// A pass that merged two primitives, as simplifycfg does if told to sink code, would break this.
unsigned immediate_of(Value primitive) {
    if (!LLVMIsAConstantInt(operand(primitive, 0)))
        die("the first operand of %s is no longer a constant", callee_name(primitive));
    return (unsigned)LLVMConstIntGetZExtValue(operand(primitive, 0));
}

Value build_index(Builder builder, Primitive index, unsigned axis) {
    return build_primitive(builder, index, I32, ARGUMENTS(int32(axis)));
}

bool is_index(Value value, Primitive index, unsigned axis) {
    return primitive_of(value) == index && immediate_of(value) == axis;
}

static unsigned steady_mark(void) {
    static const char name[] = "cocl.steady";
    return LLVMGetMDKindID(name, sizeof name - 1);
}

void mark_steady(Value load) { LLVMSetMetadata(load, steady_mark(), LLVMMDNode(NULL, 0)); }

bool is_steady(Value access) { return LLVMGetMetadata(access, steady_mark()) != NULL; }
