// Reads the debugging information of LLVM IR, which is where Clang says what the source declared.
// A node is metadata wrapped as a value. Each function gives NULL, or nothing, for a NULL node.
#pragma once

#include "ir2cl/ir/ir.h"

typedef Value Node;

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
Node declaration_of(Value global);
const char *node_name(Node node); // "" if it has none
Position node_position(Node node);
Node scope_of(Node node);

unsigned type_tag(Node type);
bool is_record(Node type); // a class, struct or union
bool is_virtual_base(Node inheritance);
bool is_complete(Node type);
uint64_t size_in_bits(Node type);
uint64_t bit_offset_of(Node member);
// The type of a variable, a member, an element or what is pointed to, without typedefs and
// qualifiers.
Node inner_type(Node node);
// A record's bases and data members, in order.
Values members_of(Node record);
Values methods_of(Node record);

const char *linkage_name(Node function);
// Its place in the table of virtual functions, or -1.
long virtual_slot(Node function);
Node return_type(Node function);
// A function's, without typedefs and qualifiers.
Values parameter_types(Node function);
// The types among a function's or a record's template arguments.
Values template_types(Node node);
