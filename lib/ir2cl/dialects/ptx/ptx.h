// What the files that lower inline PTX, NVIDIA's assembly language, share. They turn its statements
// into an IR function, in which registers are variables in memory until optimisation promotes them.
// Each instruction has a handler, which takes the modifiers and operands that it understands. One
// that is left over makes the instruction unsupported, so none is silently ignored.
#pragma once

#include "ir2cl/dialects/ptx/syntax.h"
#include "ir2cl/ir/threads.h"

#include <setjmp.h>

typedef enum {
    KIND_BITS,
    KIND_UNSIGNED,
    KIND_SIGNED,
    KIND_FLOAT,
    KIND_BFLOAT,
    KIND_MINIFLOAT, // of 8 bits, and held as an integer
    KIND_PREDICATE
} Kind;

// f16x2 is two lanes of 16 bits.
typedef struct {
    const char *name;
    Kind kind;
    unsigned bits, lanes;
} PtxType;

// A tf32 is a float of which the last bits are zero.
enum { TF32_DROPPED_BITS = 13 };

// A register with no slot belongs to the thread, and outlives the statements that declare it.
typedef struct {
    Type type;
    Value slot;
} Register;

typedef struct Scope {
    struct Scope *outer;
    Map registers, labels;
    Map target_lists; // statements
} Scope;

typedef struct {
    Value function;
    Scope *scope;
    Map *thread_registers; // by name
    bool is_checked;       // every access to memory must be an instruction of the IR
    const Statement *statement;
    uint64_t taken_modifiers, used_operands; // of that statement, a bit for each
    const char *problem;
    jmp_buf rejected;
} Ptx;

// lower.c

// Adds the registers that the statements declare outside any braces that they close.
void declare_thread_registers(Statements statements, Map *registers);
// Builds the statements where the builder is. Returns NULL, or why they can't be lowered.
const char *lower_statements(Ptx *ptx, Statements statements);
_Noreturn void reject(Ptx *ptx, const char *pattern, ...) PRINTF_LIKE(2);
_Noreturn void reject_instruction(Ptx *ptx);
// Runs what is built between these two calls only if the condition holds.
Block begin_if(Ptx *ptx, Value condition);
void continue_at(Block block);

// modifiers.c

bool take(Ptx *ptx, const char *modifier);
// Takes one of some modifiers, given with spaces between them. Returns its position, or -1.
int take_choice(Ptx *ptx, const char *modifiers);
int require_choice(Ptx *ptx, const char *modifiers);
// Takes every modifier that starts with one of these.
void take_hints(Ptx *ptx, const char *prefixes);
// Takes every modifier and operand that is left.
void take_rest(Ptx *ptx);
unsigned take_length(Ptx *ptx); // of a vector, or 1
// Each block is a cluster of its own, so these are one space.
#define SHARED_SPACES "shared shared::cta shared::cluster"
bool take_shared(Ptx *ptx);
const PtxType *find_type(const char *name);
// The first type that is left. Only conversions and matrices have elements of under a byte, or
// minifloats.
const PtxType *take_type(Ptx *ptx);
const PtxType *take_element_type(Ptx *ptx);
bool is_signed(const PtxType *type);
bool is_real(const PtxType *type);
Type lane_type(const PtxType *type);
Type whole_type(const PtxType *type); // an integer, if there are several lanes

// operands.c

Register *add_register(Ptx *ptx, const char *name, Type type);
bool has_operand(const Ptx *ptx, unsigned index);
const Operand *operand_at(Ptx *ptx, unsigned index);
bool is_predicate(const Ptx *ptx, const Operand *operand);
// A register of another width is extended or cut. An operand in braces is its parts side by side.
Value read_from(Ptx *ptx, const Operand *operand, Type type);
void write_to(Ptx *ptx, const Operand *operand, Value value, bool extends_sign);
Value input(Ptx *ptx, unsigned index, Type type);
void output(Ptx *ptx, Value value); // to the first operand
// Writes the first operand, and the predicate after its `|` if it has one.
void output_pair(Ptx *ptx, Value value, Value predicate);
// The elements of an operand in braces or of a vector register, or the operand alone if `count`
// is 1.
Values inputs(Ptx *ptx, unsigned index, Type type, unsigned count);
void outputs(Ptx *ptx, Values values, bool extends_sign);
// The lanes of an operand, which is one lane unless its type is a pair.
Values input_lanes(Ptx *ptx, unsigned index, const PtxType *type);
void output_lanes(Ptx *ptx, Values lanes, const PtxType *type);
// The pointer that an operand in brackets names. A shared address is an offset.
Value address_at(Ptx *ptx, unsigned index, bool is_shared);

// The instructions. Each table ends with a row that has no name.

typedef struct {
    const char *name;
    void (*lower)(Ptx *ptx, int variant);
    int variant;
} Instruction;

extern const Instruction integer_instructions[], bit_instructions[], float_instructions[],
    compare_instructions[], convert_instructions[], memory_instructions[], warp_instructions[],
    asynchronous_instructions[], matrix_instructions[], video_instructions[];

// Shared between the families.
typedef enum { ROUND_NONE = -1, ROUND_NEAREST, ROUND_TO_ZERO, ROUND_DOWN, ROUND_UP } Rounding;
#define ROUNDINGS "rn rz rm rp"
// Calls libdevice's `__nv_NAME_rn`, or its fellow for another rounding.
Value rounded_call(const char *name, Rounding rounding, Type result, Value *arguments,
                   unsigned count);
Value flushed(Value a); // for .ftz
Value minifloat_to_float(Value byte, const PtxType *type);
// Takes and applies .sat or .relu.
Value take_limits(Ptx *ptx, Value a);
// Clamps a signed number to the range of a narrower type.
Value saturated(Value a, unsigned bits, bool is_signed);
LLVMIntPredicate take_integer_comparison(Ptx *ptx, bool is_signed);
void take_cache_hints(Ptx *ptx);
typedef struct {
    int kind;
    const PtxType *type;
    bool is_system;
} AtomicOperation;
AtomicOperation take_atomic_operation(Ptx *ptx);
// Any atomic of one operand. Returns the old value.
Value atomic_update(Ptx *ptx, AtomicOperation operation, Value pointer, Value value);
// Tells the mbarrier that an operand names that some bytes have been written.
void take_completion(Ptx *ptx, unsigned index, Value bytes);
// The lanes of a register, each extended to `type`.
Values extended_lanes(Value word, unsigned bits, bool is_signed, Type type);
