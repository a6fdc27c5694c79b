// A kernel cut at its synchronisation points, for the forms that schedule threads themselves.
#pragma once

#include "ir2cl/forms/forms.h"

// Point 0 is the kernel's start. The others are numbered in the order of the code, but
// for a turn, which comes after the other points of its loop.
typedef struct {
    const Sync *sync;
    bool has_result;
    unsigned line;
    const Node *node;   // where it was, before the cut
    const char *source; // for a shuffle whose pattern is constant: OpenCL C for it, given `lane`
    Block resume;
    Value stopping, resumed; // the first instruction to save, and the first after all is restored
    bool is_turn;
    bool is_together; // in step, whether the whole block stands there at once
} Point;

// Among the threads that stand at one point. SAME_IN_ROW holds for a warp that lies within a row.
typedef enum { VARYING, SAME_IN_ROW, SAME_IN_BLOCK } Sameness;

// Holds values from one point to the next, or passes one to or from the scheduler.
typedef struct {
    Value variable; // an alloca
    const char *name;
    Sameness sameness;
} Register;

enum { REGISTER_POINT, REGISTER_MASK, REGISTER_VALUE, REGISTER_SOURCE, FIRST_SAVED_REGISTER };
enum { POINT_EXITED = 0xffff };

// A thread runs from a point's `resume` to `meet`, which has no terminator yet. There its registers
// hold the point that it has reached and its Offer; the result is to replace the value.
typedef struct {
    VECTOR(Point) points;
    VECTOR(Register) registers;
    Values arrays; // the kernel's own allocas
    Block entry;   // holds the allocas, and has no terminator yet
    Block meet;
} Cut;

// In step, uniform values get registers of their own.
Cut cut_kernel(Value function, bool is_in_step);
void copy_variable(Builder builder, Value from, Value to);
Value read_register(const Cut *cut, size_t place, Builder builder);
// Starts the point and the offer at 0, at the end of the entry.
void clear_offer(const Cut *cut);
// OpenCL C for a table with each point's kind, or its line.
const char *point_table(const Cut *cut, const char *name, bool lines);
// The COCL_SYNC_ bits of all the points, as OpenCL C.
const char *point_kinds(const Cut *cut);

// How the OpenCL C names saved registers, and the lanes form's copies of uniform ones.
#define SAVED_PREFIX "cocl_saved"
#define SAME_PREFIX "cocl_same"
#define IN_ROWS "COCL_IN_ROWS ? " // opens the choice between the two
// Turns a load or store of a register into that OpenCL C.
void spell_register(Value access, const char *reading, const char *writing);
// Does so for all the saved registers of a form with one thread to a work-item.
void declare_registers(Form *form, const Cut *cut);
