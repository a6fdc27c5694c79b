// The syntax of inline PTX, NVIDIA's assembly language, as parse.c reads it: a flat list of
// statements, with no meaning attached to any name yet.
#pragma once

#include "util/tool/tool.h"

typedef enum {
    OPERAND_NAME, // a register, a label or a variable; "_" discards a result
    OPERAND_INTEGER,
    OPERAND_REAL,    // a decimal or 0d literal
    OPERAND_SINGLE,  // a 0f literal, whose bits are in `integer`
    OPERAND_LIST,    // {a, b}
    OPERAND_PAIR,    // a|b
    OPERAND_ADDRESS, // [a + b]
} OperandKind;

typedef struct Operand Operand;
struct Operand {
    OperandKind kind;
    const char *name, *suffix; // "%tid" and "x"; the suffix may be ""
    bool is_inverted;          // !name
    bool is_negated;           // -name
    uint64_t integer;
    double real;
    VECTOR(Operand *) parts;
};

typedef enum {
    STATEMENT_OPEN,
    STATEMENT_CLOSE,
    STATEMENT_LABEL,
    STATEMENT_REGISTER,  // one register of a .reg directive, whose modifiers give its type
    STATEMENT_TARGETS,   // a .branchtargets directive, named by the label before it
    STATEMENT_DIRECTIVE, // any other, of which only the name is kept
    STATEMENT_INSTRUCTION,
} StatementKind;

typedef struct {
    StatementKind kind;
    const char *name; // "ld" of ld.global.u32
    const char *text; // "ld.global.u32"
    Words modifiers;
    Operand *guard;
    VECTOR(Operand *) operands;
} Statement;

typedef VECTOR(Statement) Statements;

// Returns NULL, or what is wrong with the text. Braces need not balance.
const char *parse_ptx(const char *text, Statements *statements);
