// Translates asm statements, whose text is PTX, NVIDIA's assembly language. Each becomes a call to
// a new function that does the same in plain IR, built by ptx/. The statement's operands are that
// function's first registers, %0, %1 and so on. The carry flag, and registers declared outside
// braces, pass from one statement to the next, even between functions, so they are thread variables
// (ir/threads.h).
//
// Needs nothing. Leaves no asm statement: one that can't be lowered becomes a mark, which is an
// error only if a kernel reaches it.
#include "ir2cl/dialects/passes.h"
#include "ir2cl/dialects/ptx/ptx.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Value call;
    Words constraints; // outputs, then inputs; no clobbers
    unsigned output_count;
    bool clobbers_memory, is_checked;
    Statements statements;
    const char *problem;
} Assembly;

static void read_constraints(Assembly *assembly) {
    size_t length = 0;
    const char *text =
        LLVMGetInlineAsmConstraintString(LLVMGetCalledValue(assembly->call), &length);
    char *rest = copy_text(text, length);
    for (char *constraint; (constraint = strtok_r(rest, ",", &rest));) {
        if (strchr(constraint, '*'))
            assembly->problem = "cocl can't translate an asm operand in memory";
        assembly->clobbers_memory |= equal(constraint, "~{memory}");
        assembly->output_count += *constraint == '=';
        if (*constraint != '~') PUSH(assembly->constraints, constraint);
    }
}

// Clang passes the value of a statement expression through a variable of its own, and assumes that
// the host may write to a constexpr array.
static const char *pasted_string(Value value) {
    Values users = LLVMIsALoadInst(value) ? users_of(operand(value, 0)) : (Values){0};
    EACH(user, users)
        if (LLVMIsAStoreInst(user)) value = operand(user, 0);
    Value array = strip_offsets(value, &(uint64_t){0});
    if (LLVMIsAGlobalVariable(array) && LLVMIsGlobalConstant(array))
        LLVMSetExternallyInitialized(array, false);
    return constant_string(value);
}

// A constant under "n" is text, which may be anywhere in an instruction. So is a string under "X",
// which is what cocl's driver makes of nvcc's "C".
static const char *operand_text(Assembly *assembly, unsigned long index) {
    if (index >= assembly->output_count && index < assembly->constraints.count) {
        const char *constraint = assembly->constraints.items[index];
        Value value = operand(assembly->call, (unsigned)index - assembly->output_count);
        if ((equal(constraint, "n") || equal(constraint, "i")) && LLVMIsAConstantInt(value))
            return format("%lld", LLVMTypeOf(value) == I1 ? !LLVMIsNull(value)
                                                          : LLVMConstIntGetSExtValue(value));
        if (equal(constraint, "X") && is_pointer(value)) {
            const char *text = pasted_string(value);
            if (text) return text;
            assembly->problem = "cocl needs a \"C\" operand to be a constant string";
        }
    }
    return format("%%%lu", index);
}

// LLVM writes an operand as $1 or ${1:modifier}, a dollar as $$ and a unique number as ${:uid}.
static const char *ptx_text(Assembly *assembly) {
    size_t length = 0;
    const char *source = LLVMGetInlineAsmAsmString(LLVMGetCalledValue(assembly->call), &length);
    Text text = {0};
    for (char *at = copy_text(source, length); *at;) {
        if (*at != '$' || at[1] == '$') {
            append_bytes(&text, at, 1);
            at += *at == '$' ? 2 : 1;
            continue;
        }
        bool is_braced = at[1] == '{';
        char *start = at + 1 + is_braced;
        unsigned long index = strtoul(start, &at, 10);
        append(&text, "%s", at == start ? "0" : operand_text(assembly, index));
        if (is_braced && strchr(at, '}')) at = strchr(at, '}') + 1;
    }
    return text_of(&text);
}

static const char *register_list(size_t first, size_t end) {
    Text list = {0};
    for (size_t i = first; i < end; i++) append(&list, "%s%%%zu", i == first ? "" : ", ", i);
    return format("{%s}", text_of(&list));
}

// Clang's built-ins for wmma become intrinsics whose names are that instruction's modifiers, such
// as llvm.nvvm.wmma.m16n16k16.load.a.row.stride.f16.p0. The last argument is then the stride.
static const char *intrinsic_text(Assembly *assembly, const char *name) {
    Type type = LLVMTypeOf(assembly->call);
    size_t results = assembly->output_count =
        is_kind(type, LLVMStructTypeKind) ? LLVMCountStructElementTypes(type) : type != VOID;
    size_t count = results + LLVMGetNumArgOperands(assembly->call);
    while (assembly->constraints.count < count) PUSH(assembly->constraints, "r");
    const char *stride = strstr(name, ".stride");
    if (!stride)
        return format("%s %s, %s;", name, register_list(0, results), register_list(results, count));
    const char *element = stride + strlen(".stride");
    name = format("%.*s%.*s", (int)(stride - name), name, (int)(strrchr(name, '.') - element),
                  element);
    if (!results)
        return format("%s [%%0], %s, %%%zu;", name, register_list(1, count - 1), count - 1);
    return format("%s %s, [%%%zu], %%%zu;", name, register_list(0, results), results, count - 1);
}

// NULL if the instruction is no PTX.
static const char *text_of_call(Assembly *assembly) {
    const char *name = callee_name(assembly->call);
    if (starts_with(name, "llvm.nvvm.wmma."))
        return intrinsic_text(assembly, name + strlen("llvm.nvvm."));
    if (!LLVMIsACallInst(assembly->call) || !LLVMIsAInlineAsm(LLVMGetCalledValue(assembly->call)))
        return NULL;
    read_constraints(assembly);
    return ptx_text(assembly);
}

static const char *build_body(const Assembly *assembly, Value function, Map *thread_registers) {
    Ptx *ptx = NEW(Ptx, 1);
    *ptx = (Ptx){.function = function,
                 .scope = NEW(Scope, 1),
                 .thread_registers = thread_registers,
                 .is_checked = assembly->is_checked};
    Builder builder = at_end(LLVMAppendBasicBlock(function, ""));
    Type result_type = LLVMTypeOf(assembly->call);
    unsigned results = assembly->output_count;
    Register **registers = NEW(Register *, assembly->constraints.count);
    EACH(constraint, assembly->constraints) {
        unsigned i = (unsigned)constraint_index;
        Value argument = i < results ? NULL : LLVMGetParam(function, i - results);
        Type type = argument       ? LLVMTypeOf(argument)
                    : results == 1 ? result_type
                                   : LLVMStructGetTypeAtIndex(result_type, i);
        // An input whose constraint is a number shares that output's register.
        const char *name = format("%%%u", i);
        Register *tied = map_get_text(&ptx->scope->registers, format("%%%s", constraint));
        registers[i] = tied ? tied : add_register(ptx, name, type);
        map_put_text(&ptx->scope->registers, name, registers[i]);
        if (argument) write_to(ptx, &(Operand){.name = name, .suffix = ""}, argument, false);
    }
    const char *problem = lower_statements(ptx, assembly->statements);
    if (problem) return problem;
    // An empty statement that clobbers memory is there to stop accesses from moving across it.
    if (!assembly->statements.count && assembly->clobbers_memory)
        build_call(builder, "__cocl_fence_block", VOID, NO_ARGUMENTS);
    Value result = results ? LLVMGetPoison(result_type) : NULL;
    for (unsigned i = 0; i < results; i++) {
        Value value = LLVMBuildLoad2(builder, registers[i]->type, registers[i]->slot, "");
        result = results == 1 ? value : LLVMBuildInsertValue(builder, result, value, i, "");
    }
    LLVMBuildRet(builder, result);
    return NULL;
}

static void lower_assembly(LLVMModuleRef module, const Assembly *assembly, Map *thread_registers) {
    Value call = assembly->call;
    Type type = LLVMGetCalledFunctionType(call);
    Value function = LLVMAddFunction(module, "asm", type);
    const char *problem =
        assembly->problem ? assembly->problem : build_body(assembly, function, thread_registers);
    if (problem) {
        LLVMDeleteFunction(function);
        replace_with_unsupported(call, problem);
        return;
    }
    LLVMSetLinkage(function, LLVMInternalLinkage);
    add_attribute(function, "alwaysinline");
    add_attribute(function, "convergent");
    Values arguments = arguments_of(call);
    Value result = LLVMBuildCall2(before(call), type, function, arguments.items,
                                  (unsigned)arguments.count, "");
    replace(call, LLVMTypeOf(call) == VOID ? NULL : result);
}

void lower_inline_ptx(Translation *translation) {
    VECTOR(Assembly) assemblies = {0};
    Map thread_registers = {0};
    Values functions = functions_of(translation->module);
    EACH(function, functions) {
        Values instructions = instructions_of(function);
        EACH(call, instructions) {
            Assembly assembly = {.call = call, .is_checked = translation->options.check};
            const char *text = text_of_call(&assembly);
            if (!text) continue;
            const char *problem = parse_ptx(text, &assembly.statements);
            if (problem && !assembly.problem)
                assembly.problem = format("cocl can't read this PTX: %s", problem);
            declare_thread_registers(assembly.statements, &thread_registers);
            PUSH(assemblies, assembly);
        }
    }
    EACH(assembly, assemblies) lower_assembly(translation->module, &assembly, &thread_registers);
}
