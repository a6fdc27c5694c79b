// Clang's errors say where device code names a host function, but not whether that matters: the
// name may be in a decltype, or in a function that nothing calls. So the file is compiled again
// with the checks off, and the IR decides. Nothing there marks a host function, so the errors'
// lines and names find the calls. One that is missed stays in the IR, and is then translated or
// refused like any other.
#include "host_calls.h"

#include "debug_info.h"
#include "files.h"
#include "host.h"
#include "ir2cl/ir/llvm_versions.h"
#include "repairs.h"
#include "tokens.h"

#include <ctype.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Support.h>
#include <string.h>

// Without template arguments. An operator's name ends with the first character of its symbol.
static const char *name_at(const char *at) {
    if (is_word(at, "operator") && ispunct((unsigned char)*skip_blanks(skip_token(at))))
        return format("operator%c", *skip_blanks(skip_token(at)));
    return *at == '~' ? format("~%s", token_at(at + 1)) : token_at(at);
}

HostCalls find_host_calls(Sources *sources, Diagnostics diagnostics) {
    HostCalls calls = {0};
    EACH(error, diagnostics) {
        const char *message = error.main.message;
        bool is_reference = starts_with(message, "reference to __host__ ");
        if (!error.is_error) continue;
        if (is_reference) {
            bool is_allowed = starts_with(message, "reference to __host__ function") &&
                              ends_with(message, "in __host__ __device__ function");
            const Remark *note = refused_callee(&error, "__host__");
            PUSH(calls, (HostCall){error, note, name_at(quoted_name(message)), is_allowed});
            continue;
        }
        EACH(note, error.notes) {
            if (!strstr(note.message, "not viable: call to __host__ function from")) continue;
            const char *name = place_in_any_file(sources, &note).at;
            PUSH(calls, (HostCall){error, &error.notes.items[note_index], name ? name_at(name) : "",
                                   false});
        }
    }
    return calls;
}

typedef struct {
    Values found;
    Map seen;
} Reach;

// Adds the functions and variables that a value leads to.
static void reach_from(Reach *reach, Value start) {
    Values pending = {0};
    PUSH(pending, start);
    while (pending.count) {
        Value value = pending.items[--pending.count];
        if (!value || map_get(&reach->seen, value)) continue;
        map_put(&reach->seen, value, value);
        if (LLVMIsAGlobalValue(value) || LLVMIsAInlineAsm(value)) PUSH(reach->found, value);
        Values users = LLVMIsAFunction(value) ? instructions_of(value) : (Values){0};
        if (!LLVMIsAFunction(value) && LLVMIsAUser(value)) PUSH(users, value);
        EACH(user, users) {
            for (unsigned i = 0; i < operand_count(user); i++) {
                Value used = operand(user, i);
                if (used && (LLVMIsAConstant(used) || LLVMIsAInlineAsm(used))) PUSH(pending, used);
            }
        }
    }
}

// Whether a function leads to anything that only the host has. If not, it can run on the device.
static bool needs_host(Value function) {
    Reach reach = {0};
    reach_from(&reach, function);
    EACH(value, reach.found) {
        if (LLVMIsAInlineAsm(value)) return true;
        const char *name = name_of(value);
        if (LLVMIsDeclaration(value) && !starts_with(name, "llvm.") && !starts_with(name, "__nv_"))
            return true;
    }
    return false;
}

static bool is_at(Position position, const Remark *remark) {
    return remark && position.line == remark->line &&
           equal(file_name(position.file), file_name(remark->file));
}

static bool has_name(Value global, const char *name) {
    const char *text = demangle(name_of(global));
    for (const char *at = text; *name && (at = strstr(at, name)); at++) {
        const char *end = at + strlen(name);
        if ((at == text || strchr(": ", at[-1])) &&
            (is_word(name, "operator") || !*end || strchr("(<[", *end)))
            return true;
    }
    return false;
}

static bool is_declared_at(Value function, const Remark *declaration) {
    DebugNode node = LLVMIsAFunction(function) ? declaration_of(function) : NULL;
    if (!node) return false;
    Values methods = is_record(scope_of(node)) ? methods_of(scope_of(node)) : (Values){0};
    EACH(method, methods)
        if (equal(linkage_name(method), name_of(function)) &&
            is_at(node_position(method), declaration))
            return true;
    return is_at(node_position(node), declaration);
}

typedef struct {
    Value instruction, global;
    const HostCall *call;
} Use;
typedef VECTOR(Use) Uses;

// A destructor runs at the end of a block, which is not the line of the error.
static const char *key_of(const char *file, unsigned line, bool destroys) {
    return format("%s:%u", file_name(file), destroys ? 0 : line);
}

static bool is_destructor(Value function) {
    const char *name = name_of(function);
    return ends_with(name, "D0Ev") || ends_with(name, "D1Ev") || ends_with(name, "D2Ev");
}

// Each use of a function or an undefined variable, in lists by its line.
static Map index_uses(LLVMModuleRef module) {
    Map by_line = {0};
    Values functions = functions_of(module);
    EACH(function, functions) {
        Values instructions = instructions_of(function);
        EACH(instruction, instructions) {
            for (unsigned i = 0; i < operand_count(instruction); i++) {
                Value used = operand(instruction, i);
                if (!used || !LLVMIsAConstant(used) || !is_pointer(used)) continue;
                used = strip_offsets(used, &(uint64_t){0});
                if (!LLVMIsAFunction(used) &&
                    !(LLVMIsAGlobalVariable(used) && LLVMIsDeclaration(used)))
                    continue;
                Position at = position_of(instruction);
                if (!at.line) continue;
                const char *key = key_of(at.file, at.line, is_destructor(used));
                Uses *uses = map_get_text(&by_line, key);
                if (!uses) map_put_text(&by_line, key, uses = NEW(Uses, 1));
                PUSH(*uses, (Use){instruction, used, NULL});
            }
        }
    }
    return by_line;
}

// In a template, the same line may call a device function of the same name in another instance.
static void add_uses(const HostCall *call, const Map *by_line, Uses *found) {
    const Remark *site = &call->error.main;
    const Uses *uses = map_get_text(by_line, key_of(site->file, site->line, *call->name == '~'));
    if (!uses) return;
    Uses named = {0};
    bool is_alone = call->is_allowed; // only then is the call sure to be in the IR
    EACH(use, *uses) {
        if (!has_name(use.global, call->name)) continue;
        PUSH(named, (Use){use.instruction, use.global, call});
        is_alone &= use.global == named.items[0].global;
    }
    EACH(use, named)
        if (is_alone || LLVMIsDeclaration(use.global) ||
            is_declared_at(use.global, call->declaration))
            PUSH(*found, use);
}

static void trap_instead(Value call) {
    Block block = split_before(call);
    Value trap = build_call(before(call), "llvm.trap", VOID, NO_ARGUMENTS); // with the call's line
    move(trap, at_end(block));
    LLVMBuildUnreachable(at_end(block));
    replace(call, zero_for(call));
}

// What a pointer to a host function points to on the device.
static Value trapping_twin(Value function) {
    Value twin = LLVMAddFunction(LLVMGetGlobalParent(function), "host_function",
                                 LLVMGlobalGetValueType(function));
    LLVMSetLinkage(twin, LLVMInternalLinkage);
    Builder builder = at_end(LLVMAppendBasicBlock(twin, ""));
    LLVMSetCurrentDebugLocation2(builder, NULL);
    build_call(builder, "llvm.trap", VOID, NO_ARGUMENTS);
    LLVMBuildUnreachable(builder);
    return twin;
}

static bool is_root(Value global, bool is_relocatable) {
    const char *name = name_of(global);
    if (LLVMIsDeclaration(global)) return false;
    if (LLVMIsAFunction(global)) {
        LLVMLinkage linkage = LLVMGetLinkage(global);
        return is_kernel(global) || (is_relocatable && (linkage == LLVMExternalLinkage ||
                                                        linkage == LLVMWeakODRLinkage));
    }
    // The others are literals, a function's own variables, and the tables of classes.
    return LLVMGetLinkage(global) != LLVMPrivateLinkage && !starts_with(name, "_ZZ") &&
           !starts_with(name, "_ZG") && (is_relocatable || !starts_with(name, "_ZT"));
}

static Values all_globals(LLVMModuleRef module) {
    Values globals = globals_of(module), functions = functions_of(module);
    EACH(function, functions) PUSH(globals, function);
    return globals;
}

static void drop_global(Value global) {
    LLVMReplaceAllUsesWith(global, LLVMGetPoison(LLVMTypeOf(global)));
    if (LLVMIsAFunction(global)) {
        LLVMDeleteFunction(global);
    } else {
        LLVMDeleteGlobal(global);
    }
}

// Some host code, such as the use of a thread_local, becomes IR that is not valid for the device.
// Unless it is told not to, LLVM's reader checks for that and ends the process.
static LLVMModuleRef read_unchecked(const char *path) {
    static const char *const flags[] = {"cocl", "-disable-auto-upgrade-debug-info"};
    static bool is_told;
    if (!is_told) LLVMParseCommandLineOptions(COUNT_OF(flags), flags, NULL);
    is_told = true;
    Text contents = read_whole(path);
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRange(contents.chars, contents.length, path, false);
    LLVMModuleRef module = NULL;
    if (LLVMParseBitcodeInContext2(LLVMGetGlobalContext(), buffer, &module))
        die("can't read %s", path);
    LLVMDisposeMemoryBuffer(buffer);
    Values functions = functions_of(module);
    EACH(function, functions) {
        if (!LLVMVerifyFunction(function, LLVMReturnStatusAction)) continue;
        const char *name = format("%s", name_of(function));
        set_name(function, "");
        LLVMReplaceAllUsesWith(function,
                               LLVMAddFunction(module, name, LLVMGlobalGetValueType(function)));
        LLVMDeleteFunction(function);
    }
    return module;
}

static Diagnostic as_warning(const HostCall *call) {
    Remark at = call->error.main;
    at.message = format("a kernel that gets to this call of the host function '%s' will fail",
                        quoted_name(at.message));
    return (Diagnostic){
        .text = format("%s:%u:%u: warning: %s\n", at.file, at.line, at.column, at.message),
        .main = at};
}

// Takes out the allowed uses that can't run on the device. Returns those and the forbidden ones,
// each with the function that it is in.
static Uses cut_uses(HostCalls calls, LLVMModuleRef module) {
    Map by_line = index_uses(module), trapped = {0};
    Uses uses = {0}, found = {0};
    for (size_t i = 0; i < calls.count; i++) add_uses(&calls.items[i], &by_line, &uses);
    EACH(use, uses) {
        Value user = use.instruction;
        if (map_get(&trapped, user) || (use.call->is_allowed && !needs_host(use.global))) continue;
        PUSH(found, (Use){.global = function_of(user), .call = use.call});
        if (!use.call->is_allowed) continue;
        if (LLVMIsACallInst(user) && LLVMGetCalledValue(user) == use.global) {
            map_put(&trapped, user, user);
            trap_instead(user);
            continue;
        }
        for (unsigned i = 0; i < operand_count(user); i++)
            if (operand(user, i) == use.global) LLVMSetOperand(user, i, trapping_twin(use.global));
    }
    return found;
}

Diagnostics settle_host_calls(HostCalls calls, const char *path, bool is_relocatable) {
    LLVMModuleRef module = read_unchecked(path);
    Uses reported = cut_uses(calls, module);
    Reach reach = {0};
    Values globals = all_globals(module);
    EACH(global, globals)
        if (is_root(global, is_relocatable)) reach_from(&reach, global);
    Diagnostics diagnostics = {0};
    EACH(use, reported) {
        if (!map_get(&reach.seen, use.global)) continue;
        if (!use.call->is_allowed) {
            PUSH(diagnostics, use.call->error);
        } else if (!is_system_header(use.call->error.main.file)) {
            PUSH(diagnostics, as_warning(use.call));
        }
    }
    EACH(global, globals)
        if (!map_get(&reach.seen, global)) drop_global(global);
    if (LLVMWriteBitcodeToFile(module, path)) die("can't write %s", path);
    LLVMDisposeModule(module);
    return diagnostics;
}

void trap_throws(LLVMModuleRef module) {
    static const char *const names[] = {"__cxa_allocate_exception", "__cxa_throw"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Values calls = calls_to(module, names[i]);
        EACH(call, calls) trap_instead(call);
    }
}
