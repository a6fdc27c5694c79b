// Prints a function's body as OpenCL C: a statement for each instruction, and gotos between blocks.
// Blocks come in an order that puts each value before its uses. A phi is a variable that the edges
// into its block set.
#include "ir2cl/ir/llvm_versions.h"
#include "ir2cl/print/print.h"

#include <string.h>

typedef struct {
    Printer printer;
    Text *out;
    Map targets; // blocks that a goto names
    Position line;
    Block next; // the block that running on leads to
    bool is_long;
} Writer;

enum { LONG_INSTRUCTIONS = 5000, MOST_NESTED_BYTES = 200 };

static const char *add_name(Printer *printer, const void *key, const char *name) {
    const char *unique = format("%s_%zu", identifier(name), ++printer->next_number);
    map_put(&printer->names, key, unique);
    return unique;
}

static void write_line_comment(Writer *writer, Value instruction) {
    Position position = position_of(instruction);
    if (!position.line ||
        (position.line == writer->line.line && equal(position.file, writer->line.file)))
        return;
    writer->line = position;
    const char *slash = strrchr(position.file, '/');
    size_t start = writer->out->length;
    append(writer->out, "    // %s:%u\n", slash ? slash + 1 : position.file, position.line);
    for (char *c = writer->out->chars + start; c[1]; c++)
        if (*c < ' ' || *c > '~') *c = '?';
}

// Whether a phi goes nowhere but into the registers of a kernel that was cut.
static bool is_only_saved(Value phi, Map *seen) {
    if (map_get(seen, phi)) return true;
    map_put(seen, phi, phi);
    TEMPORARY Values users = users_of(phi);
    EACH(user, users) {
        if (LLVMIsAPHINode(user) ? !is_only_saved(user, seen)
                                 : primitive_of(user) != PRIMITIVE_WRITE_REGISTER)
            return false;
    }
    return true;
}

// At the top of a loop one phi may take another's old value, so there the edges set second
// variables.
static const char *phi_suffix(const Printer *printer, Value phi) {
    const FlowNode *node = node_holding(printer->flow, phi);
    EACH(from, node->predecessors)
        if (is_back_edge(from, node)) return "_in";
    return "";
}

// The statements that take an edge; none if it only runs on into `next`.
static const char *edge_text(Writer *writer, Block from, Block to, Block next) {
    Text text = {0};
    Values phis = phis_of(to);
    Printer *printer = &writer->printer;
    const FlowNode *place = printer->place;
    printer->place = node_of(printer->flow, to);
    EACH(phi, phis) {
        Value value = incoming_from(phi, from);
        // The compiler could delete a path on which an unset variable is passed to a function.
        TEMPORARY Map seen = {0};
        if (LLVMIsUndef(value) && is_only_saved(phi, &seen)) continue;
        append(&text, " %s%s = %s;", value_text(printer, phi), phi_suffix(printer, phi),
               value_text(printer, value));
    }
    printer->place = place;
    if (to != next) {
        append(&text, " goto %s;", (const char *)map_get(&printer->names, to));
        map_put(&writer->targets, to, to);
    }
    return text_of(&text);
}

static void write_edge(Writer *writer, Block from, Block to) {
    const char *text = edge_text(writer, from, to, writer->next);
    if (*text) append(writer->out, "   %s\n", text);
}

static void write_terminator(Writer *writer, Value jump) {
    Printer *printer = &writer->printer;
    Block from = LLVMGetInstructionParent(jump);
    unsigned count = LLVMGetNumSuccessors(jump), last = 0;
    if (!count) {
        if (!writer->next) return;
        append(writer->out, "    goto end;\n");
        map_put(&writer->targets, writer, writer);
        return;
    }
    if (LLVMIsASwitchInst(jump)) {
        append(writer->out, "    switch (%s%s) {\n",
               LLVMTypeOf(operand(jump, 0)) == I1 ? "(int)" : "",
               value_text(printer, operand(jump, 0)));
        for (unsigned i = 1; i < count; i++)
            append(writer->out, "    case %s:%s\n", integer_text(case_value(jump, i)),
                   edge_text(writer, from, LLVMGetSuccessor(jump, i), NULL));
        append(writer->out, "    }\n");
    } else if (count == 2) {
        last = LLVMGetSuccessor(jump, 0) == writer->next ? 0 : 1;
        append(writer->out, "    if (%s%s) {%s }\n", last ? "" : "!",
               value_text(printer, LLVMGetCondition(jump)),
               edge_text(writer, from, LLVMGetSuccessor(jump, 1 - last), NULL));
    }
    write_edge(writer, from, LLVMGetSuccessor(jump, last));
}

// Part of a vector that is printed with the rest, or an argument, which has a name already.
static bool is_silent(const Writer *writer, Value instruction) {
    if (!LLVMIsAInsertElementInst(instruction))
        return argument_of(writer->printer.usage->kernel, instruction) != NULL;
    Values users = users_of(instruction);
    EACH(user, users)
        if (!LLVMIsAInsertElementInst(user)) return false;
    return true;
}

static bool is_integer_step(Value instruction) {
    static const LLVMOpcode steps[] = {LLVMAdd,  LLVMSub,  LLVMMul,   LLVMAnd,          LLVMOr,
                                       LLVMXor,  LLVMShl,  LLVMICmp,  LLVMZExt,         LLVMSExt,
                                       LLVMSRem, LLVMURem, LLVMTrunc, LLVMGetElementPtr};
    if (LLVMGetTypeKind(LLVMTypeOf(instruction)) == LLVMVectorTypeKind) return false;
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        if (opcode_of(instruction) == steps[i]) return true;
    return false;
}

// Its one use, if that is in the same block; else NULL.
static Value only_neighbour(Value instruction) {
    LLVMUseRef use = LLVMGetFirstUse(instruction);
    if (!use || LLVMGetNextUse(use)) return NULL;
    Value user = LLVMGetUser(use);
    return LLVMGetInstructionParent(user) == LLVMGetInstructionParent(instruction) ? user : NULL;
}

// Mesa's time and memory grow with a function's variables times its branches. So in a long one, a
// step that is used once is written where it is used. A product's user may print its factors too.
static bool is_nested(const Writer *writer, Value instruction) {
    Value user =
        writer->is_long && is_integer_step(instruction) ? only_neighbour(instruction) : NULL;
    if (!user || (opcode_of(user) == LLVMMul && !only_neighbour(user))) return false;
    return is_integer_step(user) || LLVMIsALoadInst(user) || LLVMIsAStoreInst(user) ||
           LLVMIsASelectInst(user) || LLVMIsABranchInst(user);
}

static void write_instruction(Writer *writer, Value instruction) {
    Printer *printer = &writer->printer;
    Type type = LLVMTypeOf(instruction);
    const char *name = map_get(&printer->names, instruction);
    if (is_silent(writer, instruction) || LLVMIsAAllocaInst(instruction)) return;
    if (LLVMIsAPHINode(instruction)) {
        const char *suffix = phi_suffix(printer, instruction);
        if (*suffix) append(writer->out, "    %s = %s%s;\n", declaration(type, name), name, suffix);
        return;
    }
    write_line_comment(writer, instruction);
    if (LLVMIsATerminatorInst(instruction)) {
        write_terminator(writer, instruction);
        return;
    }
    const char *text = instruction_text(printer, instruction);
    if (is_nested(writer, instruction) && strlen(text) < MOST_NESTED_BYTES)
        map_put(&printer->names, instruction, format("((%s)(%s))", declaration(type, ""), text));
    else if (LLVMGetFirstUse(instruction))
        append(writer->out, "    %s = %s;\n", declaration(type, name), text);
    else
        append(writer->out, "    %s%s;\n", type == VOID ? "" : "(void)", text);
    if (is_hidden(instruction)) append(writer->out, "    cocl_hide(%s);\n", name);
}

static void declare(Writer *writer, Value instruction) {
    Type type = LLVMTypeOf(instruction);
    if (type == VOID) return;
    const char *name = add_name(&writer->printer, instruction, name_of(instruction));
    if (LLVMIsAAllocaInst(instruction)) {
        writer->printer.usage->array_bytes += alloca_bytes(instruction);
        append(writer->out, "    %s;\n    char *%s = (char *)%s_words;\n",
               array_declaration(format("%s_words", name), alloca_bytes(instruction),
                                 LLVMGetAlignment(instruction)),
               name, name);
    }
    if (!LLVMIsAPHINode(instruction)) return;
    if (!type_name(type)) fail_at(instruction, "cocl can't translate a value of this type");
    append(writer->out, "    %s%s;\n", declaration(type, name),
           phi_suffix(&writer->printer, instruction));
}

// Only once the whole body is written is it known which values are kept.
static void write_keeps(const Printer *printer, Block block, Text *out) {
    FOR_INSTRUCTIONS(instruction, block) {
        if (!map_get(&printer->kept, instruction)) continue;
        append(out, "    cocl_keep(%s, %s);\n", type_name(LLVMTypeOf(instruction)),
               (const char *)map_get(&printer->names, instruction));
    }
}

char *print_body(Usage *usage, Value function) {
    Flow flow = analyse_flow(function);
    Text body = {0}, *parts = NEW(Text, flow.nodes.count), *jumps = NEW(Text, flow.nodes.count);
    Writer writer = {.printer = {.usage = usage, .flow = &flow}, .out = &body};
    TEMPORARY Values instructions = instructions_of(function);
    writer.is_long = instructions.count > LONG_INSTRUCTIONS;
    append_bytes(&body, "", 0); // so that even an empty one can be freed
    EACH(node, flow.nodes) {
        add_name(&writer.printer, node->block, LLVMGetBasicBlockName(node->block));
        FOR_INSTRUCTIONS(instruction, node->block) declare(&writer, instruction);
    }
    EACH(node, flow.nodes) {
        writer.printer.place = node;
        writer.next =
            node_index + 1 < flow.nodes.count ? flow.nodes.items[node_index + 1]->block : NULL;
        FOR_INSTRUCTIONS(instruction, node->block) {
            writer.out = &(LLVMIsATerminatorInst(instruction) ? jumps : parts)[node_index];
            write_instruction(&writer, instruction);
        }
    }
    EACH(node, flow.nodes) {
        if (map_get(&writer.targets, node->block))
            append(&body, "%s:;\n", (const char *)map_get(&writer.printer.names, node->block));
        append_bytes(&body, text_of(&parts[node_index]), parts[node_index].length);
        write_keeps(&writer.printer, node->block, &body);
        append(&body, "%s", text_of(&jumps[node_index]));
        release_items(&parts[node_index]);
        release_items(&jumps[node_index]);
    }
    if (map_get(&writer.targets, &writer)) append(&body, "end:;\n");
    release_items(&writer.printer.names);
    return body.chars;
}
