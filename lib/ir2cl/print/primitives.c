// Spells the primitives of ir/primitives.h in OpenCL C. Most are a row of a table, and become a
// macro or function of lib/device. In the lanes form one work-item runs many threads, so there a
// thread's indices are variables, and what it keeps is an element of an array (see lanes.c).
#include "ir2cl/print/print.h"

#include <string.h>

// What a primitive's first operand stands for, in place of the %s in its pattern.
typedef enum { PLAIN, AXIS, KIND, NUMBER } Immediate;

static const struct {
    Immediate immediate;
    const char *pattern;
    const char *in_lanes; // if the lanes form has its own
} spellings[PRIMITIVE_COUNT] = {
    [PRIMITIVE_ARENA] = {PLAIN, "cocl_arena", NULL},
    [PRIMITIVE_FRAME] = {PLAIN, "(char *)cocl_frame", "(char *)cocl_saved->frame[cocl_index]"},
    [PRIMITIVE_LOOK_UP] = {PLAIN, "cocl_look_up($0, $1)", NULL},
    [PRIMITIVE_THREAD] = {AXIS, "cocl_thread_%s()", "cocl_%s"},
    [PRIMITIVE_BLOCK] = {AXIS, "cocl_block_%s()", "cocl_block.%s"},
    [PRIMITIVE_BLOCK_SIZE] = {AXIS, "cocl_block_size_%s()", NULL},
    [PRIMITIVE_GRID_SIZE] = {AXIS, "cocl_grid_size_%s()", "cocl_grid.%s"},
    [PRIMITIVE_LANE] = {PLAIN, "cocl_lane()", NULL},
    [PRIMITIVE_GLOBAL_INDEX] = {PLAIN, "cocl_global_index($0, $1, $2)", NULL},
    [PRIMITIVE_REPORT] = {PLAIN,
                          "cocl_report($0, $1, $2, $3, (uint3)($4, $5, $6), (uint3)($7, $8, $9))",
                          NULL},
    [PRIMITIVE_EXCHANGE] = {KIND, "cocl_exchange(%s, $1, $2, $3, $4)", NULL},
    [PRIMITIVE_SUBGROUP_EXCHANGE] = {KIND, "cocl_subgroup_exchange(%s, $1, $2, $3, $4)", NULL},
    [PRIMITIVE_COUNT_VOTES] = {PLAIN, "cocl_count_votes($0)", NULL},
    [PRIMITIVE_STAGE] = {KIND, "cocl_stage(%s, $1, $2, $3, $4, $5)", NULL},
    [PRIMITIVE_VERDICT] = {PLAIN, "cocl_self.verdict", NULL},
    [PRIMITIVE_ARRAY] = {NUMBER, "(char *)cocl_saved->array%s[cocl_index]", NULL},
    [PRIMITIVE_IS_ALONE] = {PLAIN, "cocl_is_alone", NULL},
};

static const char *const kind_names[] = {
    [SYNC_KIND_NONE] = "COCL_SYNC_NONE",         [SYNC_KIND_BARRIER] = "COCL_SYNC_BARRIER",
    [SYNC_KIND_COUNT] = "COCL_SYNC_COUNT",       [SYNC_KIND_YIELD] = "COCL_SYNC_YIELD",
    [SYNC_KIND_CONVERGE] = "COCL_SYNC_CONVERGE", [SYNC_KIND_WARP] = "COCL_SYNC_WARP",
    [SYNC_KIND_SHUFFLE] = "COCL_SYNC_SHUFFLE",   [SYNC_KIND_BALLOT] = "COCL_SYNC_BALLOT",
    [SYNC_KIND_MATCH] = "COCL_SYNC_MATCH",       [SYNC_KIND_ADD] = "COCL_SYNC_ADD",
    [SYNC_KIND_MIN] = "COCL_SYNC_MIN",           [SYNC_KIND_MAX] = "COCL_SYNC_MAX",
    [SYNC_KIND_AND] = "COCL_SYNC_AND",           [SYNC_KIND_OR] = "COCL_SYNC_OR",
    [SYNC_KIND_XOR] = "COCL_SYNC_XOR",
};

const char *sync_kind_name(SyncKind kind) { return kind_names[kind]; }

const char *point_kinds(const Cut *cut) {
    Text kinds = {0};
    bool is_listed[COUNT_OF(kind_names)] = {0};
    for (size_t i = 1; i < cut->points.count; i++) {
        SyncKind kind = cut->points.items[i].sync->kind;
        if (!is_listed[kind]) append(&kinds, "%s1u << %s", i > 1 ? " | " : "", kind_names[kind]);
        is_listed[kind] = true;
    }
    return kinds.length ? text_of(&kinds) : "0";
}

static const char *register_text(const Form *form, size_t number) {
    const char *name = register_name(&form->cut, number);
    if (form->info.kind != FORM_LANES) return format("cocl_saved.%s", name);
    return format("%s->%s[cocl_index]", number < FIRST_SAVED_REGISTER ? "cocl_lanes" : "cocl_saved",
                  name);
}

// A register that is the same for all threads is read from a copy, made before the loop over them.
static const char *reading_text(const Form *form, size_t number) {
    Sameness sameness = form->cut.registers.items[number].sameness;
    if (sameness == VARYING) return register_text(form, number);
    const char *copy = format("cocl_same.%s", register_name(&form->cut, number));
    if (sameness == SAME_IN_BLOCK) return copy;
    return format("(COCL_IN_ROWS ? %s : %s)", copy, register_text(form, number));
}

static const char *tabled_pattern(const Form *form, Primitive primitive, Value call) {
    static const char *const axes[AXIS_COUNT] = {"x", "y", "z"};
    const char *pattern = spellings[primitive].pattern, *word = NULL;
    if (form->info.kind == FORM_LANES && spellings[primitive].in_lanes)
        pattern = spellings[primitive].in_lanes;
    switch (spellings[primitive].immediate) {
    case PLAIN: return pattern;
    case AXIS: word = axes[immediate_of(call)]; break;
    case KIND: word = kind_names[immediate_of(call)]; break;
    case NUMBER: word = format("%u", immediate_of(call)); break;
    }
    const char *gap = strstr(pattern, "%s");
    return format("%.*s%s%s", (int)(gap - pattern), pattern, word, gap + strlen("%s"));
}

static const char *pattern_of(const Form *form, Primitive primitive, Value call) {
    const char *entry = form->kernel->info->entry;
    if (primitive == PRIMITIVE_LANE && form->info.kind == FORM_LANES)
        return "cocl_own_lane(cocl_index)";
    switch (primitive) {
    case PRIMITIVE_READ_REGISTER: return reading_text(form, immediate_of(call));
    case PRIMITIVE_WRITE_REGISTER:
        return format("%s = $1", register_text(form, immediate_of(call)));
    case PRIMITIVE_MEET:
        return format("cocl_meet(%s_kinds, %s, $0, $1, $2, $3)", entry, point_kinds(&form->cut));
    case PRIMITIVE_POINT_LINE: return format("%s_lines[$0]", entry);
    default: return tabled_pattern(form, primitive, call);
    }
}

const char *primitive_text(Printer *printer, Value call) {
    Primitive primitive = primitive_of(call);
    Usage *usage = printer->usage;
    usage->uses_slabs |= primitive == PRIMITIVE_LOOK_UP;
    usage->reports |= primitive == PRIMITIVE_REPORT;
    return fill(printer, pattern_of(usage->form, primitive, call), call);
}
