// Parses the text of an asm statement, which is PTX, into the statements of syntax.h, by recursive
// descent. A word takes its dotted modifiers with it, so `ld.global.u32` and `%tid.x` are one token
// each. Constant expressions are evaluated on the way.
#include "ir2cl/dialects/ptx/syntax.h"

#include <ctype.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_REGISTERS = 1 << 16, MOST_NESTING = 256 };

typedef struct {
    const char *next, *problem;
    Statements *statements;
    unsigned nesting;
    jmp_buf failed;
} Parser;

static void skip_space(Parser *parser) {
    for (;;) {
        const char *at = parser->next + strspn(parser->next, " \t\r\n\f\v");
        const char *end = starts_with(at, "/*") ? strstr(at + 2, "*/") : NULL;
        parser->next = end ? end + 2 : starts_with(at, "//") ? at + strcspn(at, "\n") : at;
        if (parser->next == at) return;
    }
}

static _Noreturn void expected(Parser *parser, const char *what) {
    skip_space(parser);
    int length = (int)strcspn(parser->next, ";\n");
    parser->problem = length ? format("expected %s before '%.*s'", what, length, parser->next)
                             : format("expected %s", what);
    longjmp(parser->failed, 1);
}

static bool accept(Parser *parser, const char *token) {
    skip_space(parser);
    if (!starts_with(parser->next, token)) return false;
    parser->next += strlen(token);
    return true;
}

static void expect(Parser *parser, const char *token) {
    if (!accept(parser, token)) expected(parser, format("'%s'", token));
}

static bool is_in_word(char c) { return isalnum((unsigned char)c) || (c && strchr("_$.", c)); }

static bool at_word(Parser *parser) {
    skip_space(parser);
    char first = *parser->next;
    return first == '%' || (is_in_word(first) && !isdigit((unsigned char)first));
}

static char *read_word(Parser *parser) {
    if (!at_word(parser)) expected(parser, "a name");
    const char *start = parser->next++;
    while (is_in_word(*parser->next) || starts_with(parser->next, "::"))
        parser->next += *parser->next == ':' ? 2 : 1;
    return copy_text(start, (size_t)(parser->next - start));
}

static Operand *new_operand(OperandKind kind) {
    Operand *operand = NEW(Operand, 1);
    *operand = (Operand){.kind = kind, .name = "", .suffix = ""};
    return operand;
}

static Operand *read_number(Parser *parser) {
    const char *start = parser->next;
    char *end = NULL, base = start[0] == '0' ? (char)tolower(start[1]) : '\0';
    Operand *number = new_operand(OPERAND_INTEGER);
    char after_digits = start[strspn(start, "0123456789")];
    if (base == 'f' || base == 'd') {
        number->kind = base == 'f' ? OPERAND_SINGLE : OPERAND_REAL;
        number->integer = strtoull(start + 2, &end, 16);
        memcpy(&number->real, &number->integer, sizeof number->real);
    } else if (after_digits && strchr(".eE", after_digits)) {
        number->kind = OPERAND_REAL;
        number->real = strtod(start, &end);
    } else {
        number->integer = base == 'b' ? strtoull(start + 2, &end, 2) : strtoull(start, &end, 0);
        end += *end == 'U';
    }
    parser->next = end;
    return number;
}

static Operand *read_expression(Parser *parser, unsigned level);

static uint64_t integer_of(Parser *parser, const Operand *operand) {
    if (operand->kind != OPERAND_INTEGER) expected(parser, "an integer");
    return operand->integer;
}

static void descend(Parser *parser) {
    if (parser->nesting++ < MOST_NESTING) return;
    parser->problem = format("an operand can nest at most %d deep", MOST_NESTING);
    longjmp(parser->failed, 1);
}

static Operand *read_term(Parser *parser) {
    descend(parser);
    Operand *term = NULL;
    if (accept(parser, "(")) {
        term = read_expression(parser, 0);
        expect(parser, ")");
    } else if (accept(parser, "+")) {
        term = read_term(parser);
    } else if (accept(parser, "-")) {
        term = read_term(parser);
        term->real = -term->real;
        if (term->kind == OPERAND_SINGLE)
            term->integer ^= 1U << 31;
        else if (term->kind == OPERAND_NAME)
            term->is_negated = !term->is_negated;
        else if (term->kind != OPERAND_REAL)
            term->integer = -integer_of(parser, term);
    } else if (accept(parser, "~")) {
        term = read_term(parser);
        term->integer = ~integer_of(parser, term);
    } else if (accept(parser, "!")) {
        term = read_term(parser);
        if (term->kind == OPERAND_NAME)
            term->is_inverted = !term->is_inverted;
        else
            term->integer = !integer_of(parser, term);
    } else if (isdigit((unsigned char)*parser->next)) {
        term = read_number(parser);
    } else {
        char *word = read_word(parser), *dot = strchr(word, '.');
        term = new_operand(OPERAND_NAME);
        term->name = word;
        if (dot) term->suffix = dot + 1, *dot = '\0';
    }
    parser->nesting--;
    return term;
}

static const struct {
    const char *token;
    unsigned level;
} operators[] = {{"|", 0}, {"^", 1}, {"&", 2}, {"<<", 3}, {">>", 3},
                 {"+", 4}, {"-", 4}, {"*", 5}, {"/", 5}};

static uint64_t evaluate(Parser *parser, char operation, uint64_t a, uint64_t b) {
    switch (operation) {
    case '|': return a | b;
    case '^': return a ^ b;
    case '&': return a & b;
    case '<': return b < 64 ? a << b : 0;
    case '>': return (uint64_t)((int64_t)a >> (b < 64 ? b : 63));
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    default:
        if (b == 0) expected(parser, "a divisor that is not zero");
        return b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b);
    }
}

// Stops at anything but an integer, so that `a|b` and `[a + 4]` are left to the caller.
static Operand *read_expression(Parser *parser, unsigned level) {
    Operand *left = read_term(parser);
    for (size_t i = 0; left->kind == OPERAND_INTEGER && i < COUNT_OF(operators);) {
        if (operators[i].level < level || !accept(parser, operators[i].token)) {
            i++;
            continue;
        }
        uint64_t right = integer_of(parser, read_expression(parser, operators[i].level + 1));
        left->integer = evaluate(parser, operators[i].token[0], left->integer, right);
        i = 0;
    }
    return left;
}

static Operand *read_operand(Parser *parser) {
    Operand *group = new_operand(OPERAND_LIST);
    if (accept(parser, "{")) {
        do PUSH(group->parts, read_expression(parser, 0));
        while (accept(parser, ","));
        expect(parser, "}");
    } else if (accept(parser, "[")) {
        group->kind = OPERAND_ADDRESS;
        descend(parser);
        // A texture's address has several operands; no instruction that is lowered has.
        do {
            PUSH(group->parts, read_operand(parser));
            skip_space(parser);
        } while (*parser->next == '+' || *parser->next == '-' || accept(parser, ","));
        parser->nesting--;
        expect(parser, "]");
    } else {
        Operand *first = read_expression(parser, 0);
        if (!accept(parser, "|")) return first;
        group->kind = OPERAND_PAIR;
        PUSH(group->parts, first);
        PUSH(group->parts, read_term(parser));
    }
    return group;
}

// Reads `add.cc.u32` or `.reg .u32`: a word, and any dotted words that follow it.
static Statement read_head(Parser *parser, StatementKind kind, char *word) {
    while (at_word(parser) && *parser->next == '.') word = format("%s%s", word, read_word(parser));
    Statement statement = {.kind = kind, .text = format("%s", word), .name = word};
    for (char *dot = strchr(word + 1, '.'); dot; dot = strchr(dot + 1, '.')) {
        *dot = '\0';
        PUSH(statement.modifiers, dot + 1);
    }
    return statement;
}

// `name<3>` declares name0, name1 and name2.
static void read_registers(Parser *parser, Statement statement) {
    statement.kind = STATEMENT_REGISTER;
    do {
        const char *name = statement.name = read_word(parser);
        if (!accept(parser, "<")) {
            PUSH(*parser->statements, statement);
            continue;
        }
        uint64_t count = integer_of(parser, read_term(parser));
        if (count > MOST_REGISTERS) expected(parser, "fewer registers");
        expect(parser, ">");
        for (unsigned i = 0; i < count; i++) {
            statement.name = format("%s%u", name, i);
            PUSH(*parser->statements, statement);
        }
    } while (accept(parser, ","));
}

static void read_operands(Parser *parser, Statement *statement) {
    do PUSH(statement->operands, read_operand(parser));
    while (accept(parser, ","));
}

static void read_statement(Parser *parser) {
    if (accept(parser, ";")) return;
    bool opens = accept(parser, "{");
    if (opens || accept(parser, "}")) {
        PUSH(*parser->statements, (Statement){.kind = opens ? STATEMENT_OPEN : STATEMENT_CLOSE});
        return;
    }
    Operand *guard = accept(parser, "@") ? read_term(parser) : NULL;
    char *word = read_word(parser);
    if (!guard && accept(parser, ":")) {
        Statement label = {.kind = STATEMENT_LABEL, .name = word};
        if (accept(parser, ".branchtargets")) {
            label.kind = STATEMENT_TARGETS;
            read_operands(parser, &label);
            expect(parser, ";");
        }
        PUSH(*parser->statements, label);
        return;
    }
    Statement statement =
        read_head(parser, *word == '.' ? STATEMENT_DIRECTIVE : STATEMENT_INSTRUCTION, word);
    statement.guard = guard;
    if (equal(statement.name, ".reg")) {
        read_registers(parser, statement);
    } else {
        if (statement.kind == STATEMENT_DIRECTIVE) parser->next += strcspn(parser->next, ";");
        if (*parser->next != ';') read_operands(parser, &statement);
        PUSH(*parser->statements, statement);
    }
    expect(parser, ";");
}

const char *parse_ptx(const char *text, Statements *statements) {
    Parser *parser = NEW(Parser, 1);
    parser->next = text;
    parser->statements = statements;
    if (setjmp(parser->failed)) return parser->problem;
    for (skip_space(parser); *parser->next; skip_space(parser)) read_statement(parser);
    return NULL;
}
