// Turns the parsed statements of an inline PTX block into IR. It keeps track of scopes,
// declarations, labels, and the predicates that guard instructions. Each instruction goes to its
// handler, a row in the table of one of the other files here, apart from the few that steer
// control.
#include "ir2cl/dialects/ptx/ptx.h"

#include <string.h>

enum { MOST_WORDS = 63 };

void reject(Ptx *ptx, const char *pattern, ...) {
    Text problem = {0};
    va_list arguments;
    va_start(arguments, pattern);
    append_list(&problem, pattern, arguments);
    va_end(arguments);
    ptx->problem = text_of(&problem);
    longjmp(ptx->rejected, 1);
}

void reject_instruction(Ptx *ptx) {
    static const char *const hopper[] = {"wgmma", "tcgen05", "tensor", "multimem"};
    const char *text = ptx->statement->text, *note = "";
    for (size_t i = 0; i < COUNT_OF(hopper); i++)
        if (strstr(text, hopper[i]))
            note = "\n  note: it needs sm_90 hardware or later; if this file has a portable path, "
                   "-arch=sm_80 takes it";
    reject(ptx, "cocl can't translate the PTX %s '%s'%s",
           *text == '.' ? "directive" : "instruction", text, note);
}

Block begin_if(Ptx *ptx, Value condition) {
    Block then = LLVMAppendBasicBlock(ptx->function, ""),
          rest = LLVMAppendBasicBlock(ptx->function, "");
    LLVMBuildCondBr(the_builder(), condition, then, rest);
    at_end(then);
    return rest;
}

void continue_at(Block block) {
    LLVMBuildBr(the_builder(), block);
    at_end(block);
}

static Block labelled(Ptx *ptx, const char *name) {
    for (const Scope *scope = ptx->scope; scope; scope = scope->outer)
        if (map_get_text(&scope->labels, name)) return map_get_text(&scope->labels, name);
    reject(ptx, "cocl can't branch to the PTX label '%s' from another asm statement", name);
}

static void lower_branch(Ptx *ptx, int variant) {
    (void)variant;
    take(ptx, "uni");
    LLVMBuildBr(the_builder(), labelled(ptx, operand_at(ptx, 0)->name));
    at_end(LLVMAppendBasicBlock(ptx->function, ""));
}

// An index past the end is undefined, and goes to the first label.
static void lower_indexed_branch(Ptx *ptx, int variant) {
    (void)variant;
    require_choice(ptx, "idx");
    take(ptx, "uni");
    const Statement *list = NULL;
    for (const Scope *scope = ptx->scope; scope && !list; scope = scope->outer)
        list = map_get_text(&scope->target_lists, operand_at(ptx, 1)->name);
    if (!list) reject_instruction(ptx);
    Value index = input(ptx, 0, I32);
    Value branch =
        LLVMBuildSwitch(the_builder(), index, labelled(ptx, list->operands.items[0]->name),
                        (unsigned)list->operands.count);
    EACH(label, list->operands)
        LLVMAddCase(branch, int32((uint32_t)label_index), labelled(ptx, label->name));
    at_end(LLVMAppendBasicBlock(ptx->function, ""));
}

static void lower_stop(Ptx *ptx, int fault) {
    build_stop((Fault)fault);
    at_end(LLVMAppendBasicBlock(ptx->function, ""));
}

// Whatever their form, these only tune the hardware. A sleep may be of no time at all.
static void lower_hint(Ptx *ptx, int yields) {
    take_rest(ptx);
    if (yields) synchronised_call("__cocl_yield", VOID, NO_ARGUMENTS);
}

// No instruction looks at a cache policy.
static void lower_policy(Ptx *ptx, int variant) {
    (void)variant;
    take_rest(ptx);
    output(ptx, int64(0));
}

static const Instruction control_instructions[] = {
    {"bra", lower_branch, 0},
    {"exit", lower_stop, FAULT_NONE},
    {"trap", lower_stop, FAULT_TRAP},
    {"brkpt", lower_stop, FAULT_TRAP},
    {"nanosleep", lower_hint, true},
    {"prefetch", lower_hint, false},
    {"prefetchu", lower_hint, false},
    {"applypriority", lower_hint, false},
    {"discard", lower_hint, false},
    {"createpolicy", lower_policy, 0},
    {"setmaxnreg", lower_hint, false},
    {"griddepcontrol", lower_hint, false},
    {"pmevent", lower_hint, false},
    {"brx", lower_indexed_branch, 0},
    {0},
};

// `add` and some others are in two families, and their first type says which is meant.
static const Instruction *find_instruction(const Statement *statement) {
    const PtxType *type = NULL;
    EACH(modifier, statement->modifiers)
        if (!type) type = find_type(modifier);
    const Instruction *const families[] = {
        type && is_real(type) ? float_instructions : integer_instructions,
        bit_instructions,
        compare_instructions,
        convert_instructions,
        memory_instructions,
        asynchronous_instructions,
        warp_instructions,
        matrix_instructions,
        video_instructions,
        control_instructions,
    };
    for (size_t i = 0; i < COUNT_OF(families); i++)
        for (const Instruction *row = families[i]; row->name; row++)
            if (equal(row->name, statement->name)) return row;
    return NULL;
}

static bool has_all(uint64_t mask, size_t count) { return !(~mask & ((1ULL << count) - 1)); }

static void lower_instruction(Ptx *ptx, const Statement *statement) {
    const Instruction *row = find_instruction(statement);
    if (!row || statement->modifiers.count > MOST_WORDS || statement->operands.count > MOST_WORDS)
        reject_instruction(ptx);
    ptx->taken_modifiers = ptx->used_operands = 0;
    Block rest = statement->guard ? begin_if(ptx, read_from(ptx, statement->guard, I1)) : NULL;
    row->lower(ptx, row->variant);
    if (rest) continue_at(rest);
    if (!has_all(ptx->taken_modifiers, statement->modifiers.count) ||
        !has_all(ptx->used_operands, statement->operands.count))
        reject_instruction(ptx);
}

// The brace that closes the scope around a statement, or the count if it stays open.
static size_t scope_end(Statements statements, size_t index) {
    for (size_t depth = 0; index < statements.count; index++) {
        depth += statements.items[index].kind == STATEMENT_OPEN;
        if (statements.items[index].kind == STATEMENT_CLOSE && depth-- == 0) break;
    }
    return index;
}

static Type register_type(const Statement *declaration) {
    Words words = declaration->modifiers;
    const PtxType *type = words.count ? find_type(words.items[words.count - 1]) : NULL;
    if (!type || words.count > 2) return NULL;
    Type element = LLVMIntType(type->bits * type->lanes);
    if (words.count == 1) return element;
    unsigned length = equal(words.items[0], "v2") ? 2 : equal(words.items[0], "v4") ? 4 : 0;
    return length && length * bits_in(element) <= 128 ? LLVMVectorType(element, length) : NULL;
}

void declare_thread_registers(Statements statements, Map *registers) {
    EACH(statement, statements) {
        if (statement.kind != STATEMENT_REGISTER || !register_type(&statement)) continue;
        if (scope_end(statements, statement_index) < statements.count) continue;
        // Where one name is declared with several types, the widest holds them all.
        const Register *known = map_get_text(registers, statement.name);
        if (known && bits_in(known->type) >= bits_in(register_type(&statement))) continue;
        Register *added = NEW(Register, 1);
        added->type = register_type(&statement);
        map_put_text(registers, statement.name, added);
    }
}

// A branch may come before its label, so a scope's labels are made as it opens.
static void open_scope(Ptx *ptx, Statements statements, size_t first) {
    Scope *scope = NEW(Scope, 1);
    scope->outer = ptx->scope;
    ptx->scope = scope;
    for (size_t i = first, end = scope_end(statements, first); i < end; i++) {
        const Statement *statement = &statements.items[i];
        if (statement->kind == STATEMENT_OPEN) i = scope_end(statements, i + 1);
        if (statement->kind != STATEMENT_LABEL) continue;
        if (map_get_text(&scope->labels, statement->name))
            reject(ptx, "the PTX label '%s' is defined twice", statement->name);
        map_put_text(&scope->labels, statement->name,
                     LLVMAppendBasicBlock(ptx->function, statement->name));
    }
}

static void lower_statement(Ptx *ptx, Statements statements, size_t index) {
    const Statement *statement = ptx->statement = &statements.items[index];
    switch (statement->kind) {
    case STATEMENT_OPEN: open_scope(ptx, statements, index + 1); break;
    case STATEMENT_CLOSE:
        ptx->scope = ptx->scope->outer;
        // This brace closed one from an earlier asm statement.
        if (!ptx->scope->outer) open_scope(ptx, statements, index + 1);
        break;
    case STATEMENT_LABEL: continue_at(map_get_text(&ptx->scope->labels, statement->name)); break;
    case STATEMENT_TARGETS:
        map_put_text(&ptx->scope->target_lists, statement->name, &statements.items[index]);
        break;
    case STATEMENT_REGISTER:
        if (!register_type(statement)) reject_instruction(ptx);
        if (scope_end(statements, index) < statements.count)
            add_register(ptx, statement->name, register_type(statement));
        break;
    case STATEMENT_DIRECTIVE:
        if (!equal(statement->name, ".pragma")) reject_instruction(ptx);
        break;
    case STATEMENT_INSTRUCTION: lower_instruction(ptx, statement); break;
    }
}

const char *lower_statements(Ptx *ptx, Statements statements) {
    if (setjmp(ptx->rejected)) return ptx->problem;
    open_scope(ptx, statements, 0);
    for (size_t i = 0; i < statements.count; i++) lower_statement(ptx, statements, i);
    return NULL;
}
