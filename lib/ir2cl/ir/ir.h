// The toolkit that every pass uses to inspect, build and edit LLVM IR: short names for the types of
// LLVM's C API, and the helpers that it lacks. Everything is in LLVM's global context, and lists
// are never freed, since a translation ends with its process.
#pragma once

#include "util/tool/tool.h"

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>

typedef LLVMValueRef Value;
typedef LLVMTypeRef Type;
typedef LLVMBasicBlockRef Block;
typedef LLVMBuilderRef Builder;
typedef VECTOR(Value) Values;
typedef VECTOR(Block) Blocks;

#define TRIPLE "nvptx64-nvidia-cuda"

// NVPTX's address spaces.
enum { SPACE_GENERIC, SPACE_GLOBAL, SPACE_SHARED = 3, SPACE_CONSTANT, SPACE_PRIVATE };

// The lanes of a CUDA warp, on every device.
enum { WARP_LANES = 32 };

#define I1 LLVMInt1Type()
#define I8 LLVMInt8Type()
#define I16 LLVMInt16Type()
#define I32 LLVMInt32Type()
#define I64 LLVMInt64Type()
#define F32 LLVMFloatType()
#define F64 LLVMDoubleType()
#define VOID LLVMVoidType()
Type pointer_type(unsigned space);
bool is_pointer(Value value);
unsigned space_of(Value pointer);
// Sizes in NVPTX's layout: with padding, and as a load or store touches memory.
uint64_t size_of(Type type);
uint64_t store_size_of(Type type);
uint64_t alloca_bytes(Value alloca);
LLVMTargetDataRef data_layout(void);

Value int32(uint32_t number);
Value int64(uint64_t number);
const char *name_of(Value value);
// The opcode of an instruction or a constant expression, else 0.
LLVMOpcode opcode_of(Value value);
Value operand(Value user, unsigned index);
unsigned operand_count(Value user);
Value function_of(Value instruction);
// The pointer that a load, store or atomic goes through, else NULL.
Value address_of(Value instruction);
// The type of the value that it moves.
Type accessed_type(Value access);

// What a getelementptr adds to its pointer: `bytes`, and each varying index times its scale.
typedef struct {
    Value index;
    uint64_t scale;
} Step;
typedef struct {
    uint64_t bytes;
    VECTOR(Step) varying;
} Steps;
Steps steps_of(Value gep);
// Looks through casts and constant offsets, which it adds to `bytes`.
Value strip_offsets(Value pointer, uint64_t *bytes);
// Whether it is a shared variable, or a constant that is made from one.
bool names_shared_memory(Value value);

#define FOR_INSTRUCTIONS(instruction, block)                                                       \
    for (Value instruction = LLVMGetFirstInstruction(block); (instruction);                        \
         (instruction) = LLVMGetNextInstruction(instruction))

// Snapshots, so that a pass can change what it walks over.
Values functions_of(LLVMModuleRef module); // those with bodies
Values kernels_of(LLVMModuleRef module);
Values globals_of(LLVMModuleRef module);
Values instructions_of(Value function);
Values phis_of(Block block);
Value first_after_phis(Block block);
Value incoming_from(Value phi, Block from); // NULL if it has no such entry
Values users_of(Value value);
Blocks blocks_of(Value function);
Blocks successors_of(Block block);
Blocks reachable_from(Block start);  // it first
Blocks predecessors_of(Block block); // each once

// A load or store that is neither volatile nor atomic.
bool is_plain_access(Value instruction);

// The name of the function that an instruction calls directly, else "".
const char *callee_name(Value instruction);
bool is_call_to(Value instruction, const char *name);
bool is_pure_call(Value instruction);
// What a call says of a pointer that it passes, else 1.
unsigned argument_alignment(Value call, unsigned index);
Values calls_to(LLVMModuleRef module, const char *name);
// The text that a pointer to constant characters holds, or NULL.
const char *constant_string(Value pointer);

// The one builder, placed. Before or after an instruction it takes that instruction's source line;
// after a phi means after the block's last one.
Builder before(Value instruction);
Builder after(Value instruction);
Builder at_end(Block block);
Builder at_entry(Value function);
Builder the_builder(void); // where it was last placed

// Calls a function by name, declaring it if need be. A pure call reads and writes no memory, so
// LLVM may move or drop it. Both take their arguments as ARGUMENTS(a, b) or NO_ARGUMENTS.
Value build_call(Builder builder, const char *name, Type result, Value *arguments, unsigned count);
Value build_pure_call(Builder builder, const char *name, Type result, Value *arguments,
                      unsigned count);
#define ARGUMENTS(...) (Value[]){__VA_ARGS__}, sizeof((Value[]){__VA_ARGS__}) / sizeof(Value)
#define NO_ARGUMENTS NULL, 0
// `pointer` plus a number of bytes.
Value build_offset(Builder builder, Value pointer, Value bytes);
void add_incoming(Value phi, Value value, Block from);

#define WHOLE_FUNCTION ((LLVMAttributeIndex)LLVMAttributeFunctionIndex)
unsigned attribute_kind(const char *name);
void add_attribute(Value function, const char *name);
void add_attribute_at(Value function, LLVMAttributeIndex index, const char *name);
void remove_attribute(Value function, const char *name);
bool has_attribute(Value function, LLVMAttributeIndex index, const char *name);

void set_name(Value value, const char *name);
// Puts an instruction where the builder is: a loose one, or one that is somewhere else.
void insert(Builder builder, Value instruction, const char *name);
void move(Value instruction, Builder builder);
// The instruction before which an operand must be ready: for a phi, the end of its block.
Value place_of_use(Value user, unsigned index);
// Sets an operand, and in a phi every other entry from the same block.
void set_use(Value user, unsigned index, Value value);
// Gives an instruction's uses to `replacement` (NULL if it has none) and erases it.
void replace(Value instruction, Value replacement);
// Moves what precedes an instruction into a new block, which takes over the predecessors and is
// returned without a terminator. The instruction's own block then starts with it.
Block split_before(Value instruction);
// Puts a new block on every edge from one block to another. This and retarget_phis make the
// target's phis anew, so values that referred to them are stale.
Block split_edge(Block from, Block to);
// Makes a block's phis take from `new_from` what they took from `old_from`; NULL drops the entry.
void retarget_phis(Block block, Block old_from, Block new_from);
// Replaces a value with a variable in memory, stored where it is defined and loaded at each use.
// Returns the alloca.
Value demote(Value instruction);

// Copies blocks to the end of a function. `copies` maps old values and blocks (as values) to new
// ones, and may start with entries. Phis keep only their entries from copied blocks.
void clone_blocks(Blocks blocks, Value function, Map *copies);
Value clone_function(Value function, const char *name);

// Runs LLVM's own passes, given as for `opt -passes=`.
void run_llvm_passes(LLVMModuleRef module, const char *passes);
void run_function_passes(Values functions, const char *passes);

// Where an instruction comes from in the user's own code. The line is 0 when that is unknown.
typedef struct {
    const char *file;
    unsigned line, column;
} Position;
Position position_of(Value instruction);
// Errors don't stop a translation, so that a file's all come at once. These two stand around one.
void begin_reports(void);
void exit_if_reported(void);
// Reports an error at an instruction's CUDA line, with the kernel it is in.
void report_at(Value instruction, const char *pattern, ...) PRINTF_LIKE(2);
// The same, for one after which there is no going on.
#define fail_at(...) (report_at(__VA_ARGS__), abandon_translation())
_Noreturn void abandon_translation(void);
// What stands for an instruction that was reported: zero, or NULL if it has no value.
Value zero_for(Value instruction);
// Replaces a call with a mark, which is an error only if a kernel still reaches it after
// optimisation.
void replace_with_unsupported(Value call, const char *message);
void build_unsupported(Builder builder, const char *pattern, ...) PRINTF_LIKE(2);
// The message of such a mark, else "".
const char *unsupported_message(Value instruction);
const char *demangle(const char *name);
