// Reads the debugging information of LLVM IR, which is where Clang says what the source declared.
// A node is metadata wrapped as a value. Each function gives NULL, or nothing, for a NULL node.
#pragma once

#include "ir2cl/ir/ir.h"

typedef Value DebugNode;

// DWARF's numbers for the kinds of node.
enum {
    TAG_ARRAY = 0x01,
    TAG_CLASS = 0x02,
    TAG_ENUMERATION = 0x04,
    TAG_MEMBER = 0x0d,
    TAG_POINTER = 0x0f,
    TAG_REFERENCE = 0x10,
    TAG_STRUCTURE = 0x13,
    TAG_TYPEDEF = 0x16,
    TAG_UNION = 0x17,
    TAG_INHERITANCE = 0x1c,
    TAG_BASE_TYPE = 0x24,
    TAG_CONST = 0x26,
    TAG_VOLATILE = 0x35,
    TAG_RESTRICT = 0x37,
};

// The node of a function or a global variable.
DebugNode declaration_of(Value global);
const char *node_name(DebugNode node); // "" if it has none
Position node_position(DebugNode node);
DebugNode scope_of(DebugNode node);

unsigned type_tag(DebugNode type);
bool is_record(DebugNode type); // a class, struct or union
bool is_virtual_base(DebugNode inheritance);
bool is_complete(DebugNode type);
uint64_t size_in_bits(DebugNode type);
uint64_t bit_offset_of(DebugNode member);
// The type of a variable, a member, an element or what is pointed to, without typedefs and
// qualifiers.
DebugNode inner_type(DebugNode node);
// A record's bases and data members, in order.
Values members_of(DebugNode record);
Values methods_of(DebugNode record);

const char *linkage_name(DebugNode function);
// Its place in the table of virtual functions, or -1.
long virtual_slot(DebugNode function);
DebugNode return_type(DebugNode function);
// A function's, without typedefs and qualifiers.
Values parameter_types(DebugNode function);
// The types among a function's or a record's template arguments.
Values template_types(DebugNode node);
