// Primitives: the operations that the late passes need and LLVM has no instruction for, such as
// "this thread's index" or "read saved register 5". One is a call in the IR, like an intrinsic of
// LLVM's, with its operands as arguments. Passes build and recognise primitives by this enum, and
// only print/primitives.c knows how each is spelled in OpenCL C.
//
// The operands are listed beside each. Those in capitals must be constants of type i32.
#pragma once

#include "ir2cl/ir/ir.h"

typedef enum {
    PRIMITIVE_NONE,

    // Left by pointers/.
    PRIMITIVE_ARGUMENT, // (NUMBER): that one of the Kernel's arguments
    PRIMITIVE_ARENA,    // the start of the block's shared memory
    PRIMITIVE_FRAME,    // the start of the thread's variables whose addresses escape
    PRIMITIVE_LOOK_UP,  // (context, address): the global pointer for a CUDA address

    // Left by lower_indices and lower_exits. An AXIS is 0, 1 or 2 for x, y or z.
    PRIMITIVE_THREAD,       // (AXIS): threadIdx
    PRIMITIVE_BLOCK,        // (AXIS): blockIdx
    PRIMITIVE_BLOCK_SIZE,   // (AXIS): blockDim
    PRIMITIVE_GRID_SIZE,    // (AXIS): gridDim
    PRIMITIVE_LANE,         // the thread's place in its warp
    PRIMITIVE_GLOBAL_INDEX, // (block, size, thread): block * size + thread
    PRIMITIVE_REPORT,       // (context, fault, line, kernel's id, 3 of block, 3 of thread)

    // For the forms with a work-item for each thread. A KIND is a SyncKind.
    PRIMITIVE_EXCHANGE, // (KIND, mask, value, source, reach): a warp operation of the whole block
    PRIMITIVE_SUBGROUP_EXCHANGE, // (KIND, mask, value, source, is_whole): one of the active lanes
    PRIMITIVE_COUNT_VOTES,       // (vote): a barrier that counts the block's votes
    PRIMITIVE_STAGE,      // (KIND, is_here, mask, value, source, reach): one that not all are at
    PRIMITIVE_MEET,       // (point, mask, value, source): the resumable form's meeting
    PRIMITIVE_VERDICT,    // what the last meeting told this thread to do
    PRIMITIVE_POINT_LINE, // (point): its line in the CUDA source

    // For the forms that are cut at their synchronisation points; see forms/cut.h.
    PRIMITIVE_READ_REGISTER,  // (NUMBER)
    PRIMITIVE_WRITE_REGISTER, // (NUMBER, value)
    PRIMITIVE_ARRAY,          // (NUMBER): in the lanes form, this thread's copy of a local array
    PRIMITIVE_IS_ALONE,       // in the lanes form, whether lanes are being run one at a time

    PRIMITIVE_COUNT,
} Primitive;

enum { AXIS_X, AXIS_Y, AXIS_Z, AXIS_COUNT };

// Takes its operands as ARGUMENTS(a, b) or NO_ARGUMENTS.
Value build_primitive(Builder builder, Primitive primitive, Type result, Value *operands,
                      unsigned count);
// PRIMITIVE_NONE for any other value.
Primitive primitive_of(Value value);
// The number, axis or kind that is a primitive's first operand.
unsigned immediate_of(Value primitive);

// For the four primitives that have an axis.
Value build_index(Builder builder, Primitive index, unsigned axis);
bool is_index(Value value, Primitive index, unsigned axis);

// Marks a load from memory that the kernel does not write, so that no thread can race it.
void mark_steady(Value load);
bool is_steady(Value access);
