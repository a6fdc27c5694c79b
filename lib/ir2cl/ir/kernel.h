// What the passes learn about one kernel. Its parameters are those of the CUDA source, which a
// launch lays out side by side in the parameter block. Its arguments are those of the OpenCL kernel
// that it becomes, which passes add as they find a need: a pointer parameter, for instance, may
// become a buffer, an offset and an address.
#pragma once

#include "ir2cl/ir/translation.h"

typedef struct {
    ImageArgument abi; // the printer fills in its name and its type
    const char *about; // the CUDA name of its parameter or variable, or NULL
    Type type; // of an ARGUMENT_VALUE; a pointer stands for the indexed part of the parameters
    bool is_restrict; // the user said so
} Argument;

typedef struct {
    const char *name;
    bool is_restrict;
} Parameter;

typedef struct Form Form;

struct Kernel {
    Value function;
    ImageKernel *info;
    Parameter *parameters;
    // The part of the parameter block that is indexed at run time.
    uint32_t indexed_begin, indexed_end, indexed_alignment;
    bool indexed_by_value;      // else the whole block is in a buffer
    VECTOR(Argument) arguments; // every one that was asked for; a form lists those it uses
    VECTOR(Form *) forms;
    bool keeps_functions; // inlining them all would make it too large
    bool has_shared;
    size_t matrix_count; // of its matrix instructions
    uint32_t slab_flags; // as for a buffer argument, of what stored pointers lead to
    bool loads_atomics;  // it reads a buffer plainly that it also updates atomically
    bool only_sums;    // every atomic is a float addition whose result is unused, and nothing polls
    bool communicates; // through barriers, fences, atomics or volatile accesses
    bool fences_device;                            // or the whole system
    bool updates_wide_global, updates_wide_shared; // by atomics of 64 bits
    bool only_sums_wide_shared; // those in shared memory are additions whose results are unused
    uint32_t shared_alignment, frame_alignment;
};

// A pointer argument that can reach a buffer.
typedef struct {
    PointerSource source;
    uint32_t index;
    const char *name;
    bool is_restrict;
} PointerArgument;

// Finds or adds an argument, and returns its number in kernel->arguments.
size_t find_argument(Kernel *kernel, Argument argument);
size_t find_buffer(Kernel *kernel, PointerArgument pointer);

// These give values that are built at the entry of `function`, which is the kernel or a copy.
Value build_argument(Value function, size_t number, Type type);
Value build_context(Kernel *kernel, Value function);
Value build_buffer_pointer(Kernel *kernel, PointerArgument pointer);
Value build_buffer_address(Kernel *kernel, PointerArgument pointer);

// The argument that a value from build_argument stands for, else NULL.
Argument *argument_of(const Kernel *kernel, Value value);

// A parameter's name, followed by an offset for a field of it.
const char *parameter_name(const Kernel *kernel, uint32_t offset);
size_t parameter_at(const Kernel *kernel, uint32_t offset);

// Fills in the parameters' names, and their places in the parameter block.
void lay_out_parameters(Kernel *kernel);
// The type of a struct parameter, which the IR passes by pointer, else NULL.
Type by_value_type(Value function, unsigned index);
unsigned parameter_alignment(Value function, unsigned index);
// Makes a function work on its own copies of those structs.
void copy_struct_parameters(Value kernel);
