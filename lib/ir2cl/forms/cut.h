// A kernel that has been cut at its synchronisation points, for the forms that schedule threads
// themselves. A thread runs from one point to the next and stops, so that others can catch up.
// Meanwhile its values wait in variables, called registers here.
#pragma once

#include "ir2cl/forms/sections.h"

// Point 0 is the kernel's start. The others are numbered in the order of the code, but
// for a turn, which comes after the other points of its loop.
typedef struct {
    const Sync *sync;
    bool has_result;
    // For a matrix instruction: its function, and how many words it takes and has results in.
    const char *matrix;
    unsigned given_words, made_words;
    unsigned line;
    const FlowNode *node; // where it was, before the cut
    bool is_permutation;  // in step, a shuffle with these constants as its last two operands
    uint32_t lane, clamp;
    Value fixed_mask; // its Offer's, if that is a constant
    uint32_t reach;   // its Offer's
    Block resume;
    Value stopping, resumed; // the first instruction to save, and the first after all is restored
    const uint32_t
        *waiting; // the registers that hold a value here, saved now or at an earlier point
    size_t waiting_count, restored_count;
    bool is_turn;
    bool is_together; // in step, whether the whole block stands there at once
} Point;

// Among the threads that stand at one point. SAME_IN_ROW holds for a warp that lies within a row.
typedef enum { VARYING, SAME_IN_ROW, SAME_IN_BLOCK } Sameness;

// Holds values from one point to the next, or passes one to or from the scheduler.
typedef struct {
    Value variable; // an alloca, while the form is being made
    Type type;
    const char *name; // of the first value that it holds
    Sameness sameness;
} FormRegister;

// One of the kernel's own variables in memory.
typedef struct {
    Value variable; // its alloca, while the form is being made
    uint64_t bytes;
    unsigned alignment;
} LocalArray;

enum { REGISTER_POINT, REGISTER_MASK, REGISTER_VALUE, REGISTER_SOURCE, FIRST_SAVED_REGISTER };
enum { POINT_EXITED = 0xffff };

// A thread runs from a point's `resume` to `meet`, which has no terminator yet. There its registers
// hold the point that it has reached and its Offer; the result is to replace the value.
typedef struct {
    VECTOR(Point) points;
    VECTOR(FormRegister) registers;
    size_t word_count; // the first of the saved registers only pass words to matrix instructions
    VECTOR(LocalArray) arrays;
    Block entry; // holds the allocas, and has no terminator yet
    Block meet;
} Cut;

// In step, uniform values get registers of their own.
Cut cut_kernel(Value function, bool is_in_step);
// Cuts it only at the points and ends of its sections, and fills in what those say of the cut.
Cut cut_sections(Value function, Sections *sections);
void copy_variable(Builder builder, Value from, Value to);
Value read_register(const Cut *cut, size_t place, Builder builder);

// Replaces a load or store of a register's variable with the primitive that stands for it.
void lower_register_access(Value access, size_t number);
// Does so for all the saved registers, in a form with one thread to a work-item.
void lower_saved_registers(const Cut *cut);
