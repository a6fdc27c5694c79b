// The steps by which legalise_types.c removes the types that OpenCL C lacks, and what those steps
// share. Each is a file of this folder.
#pragma once

#include "ir2cl/ir/expression.h"

void expand_constant_expressions(Value kernel);
void widen_atomics(Value kernel);
void split_composites(Value kernel);
void store_halves_as_bits(Value kernel);
void split_integers(Value kernel);
void align_accesses(Value kernel);

// A step that replaces each value of some types with a list of parts. The framework in parts.c does
// phi, select and undefined values; the step does the rest.
typedef struct Splitter Splitter;
struct Splitter {
    bool (*splits)(Type type);
    Values (*split_constant)(Value constant);
    // Rebuilds an instruction whose result or one of whose operands is split, where the builder
    // stands. Returns the result's parts: one if its type is kept, and none if it is void.
    Values (*rebuild)(Splitter *splitter, Value instruction);
    Map parts;
};
void split_values(Splitter *splitter, Value kernel);
// A value whose type is kept is its own only part.
Values parts_of(Splitter *splitter, Value value);
Values operand_parts(Splitter *splitter, Value instruction, unsigned index);
Value copy_instruction(Value instruction);
// Reports that an instruction has no translation for its types. The second gives the parts that
// stand for its result.
void report_types(Value instruction);
Values refuse_types(Splitter *splitter, Value instruction);

// Repeats a load or store for `count` scalars that lie `offset` bytes into its memory, in vectors
// where their alignment allows.
Values load_run(Value load, uint64_t offset, Type element, size_t count);
void store_run(Value store, uint64_t offset, Values elements);
// The same for `bytes` bytes of any alignment, as integers.
Values load_bytes(Value load, uint64_t offset, uint64_t bytes);
void store_bytes(Value store, uint64_t offset, uint64_t bytes, Values bits);

// Rewrites divisions and float conversions of more than 64 bits in terms of simpler operations.
void simplify_wide_operations(Value kernel);
