// See debug_info.h. LLVM's C API names few of a node's operands, and their order changes between
// releases, so they are told apart by their kinds.
#include "debug_info.h"

#include "files.h"

#include <llvm-c/DebugInfo.h>
#include <stdlib.h>
#include <string.h>

enum { SCOPE_OPERAND = 1, FIRST_TYPE_OPERAND = 3 }; // after a file, a scope and a name
enum { LINKAGE_NAME_OPERAND = 3 };

static LLVMMetadataRef unwrapped(Node node) { return LLVMValueAsMetadata(node); }

static Node wrapped(LLVMMetadataRef metadata) {
    return metadata ? LLVMMetadataAsValue(LLVMGetGlobalContext(), metadata) : NULL;
}

static bool is_kind(Node node, LLVMMetadataKind kind) {
    return node && LLVMGetMetadataKind(unwrapped(node)) == kind;
}

static bool is_type(Node node) {
    return is_kind(node, LLVMDIBasicTypeMetadataKind) ||
           is_kind(node, LLVMDIDerivedTypeMetadataKind) ||
           is_kind(node, LLVMDICompositeTypeMetadataKind);
}

static Node operand_of_kind(Node node, LLVMMetadataKind kind) {
    for (unsigned i = 0; node && i < operand_count(node); i++)
        if (is_kind(operand(node, i), kind)) return operand(node, i);
    return NULL;
}

// The items of every list that a node has.
static Values listed_in(Node node) {
    Values items = {0};
    for (unsigned i = 0; node && i < operand_count(node); i++) {
        Node list = operand(node, i);
        for (unsigned j = 0; is_kind(list, LLVMMDTupleMetadataKind) && j < operand_count(list); j++)
            PUSH(items, operand(list, j));
    }
    return items;
}

Node declaration_of(Value global) {
    if (LLVMIsAFunction(global)) return wrapped(LLVMGetSubprogram(global));
    size_t count = 0;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(global, &count);
    Node found = NULL;
    for (unsigned i = 0; i < count; i++) {
        LLVMMetadataRef entry = LLVMValueMetadataEntriesGetMetadata(entries, i);
        if (LLVMGetMetadataKind(entry) == LLVMDIGlobalVariableExpressionMetadataKind)
            found = wrapped(LLVMDIGlobalVariableExpressionGetVariable(entry));
    }
    LLVMDisposeValueMetadataEntries(entries);
    return found;
}

const char *node_name(Node node) {
    for (unsigned i = 0; node && i < FIRST_TYPE_OPERAND; i++) {
        unsigned length = 0;
        const char *text = operand(node, i) ? LLVMGetMDString(operand(node, i), &length) : NULL;
        if (text) return copy_text(text, length);
    }
    return "";
}

// Clang cuts from a path whatever it has in common with the current folder's.
static const char *path_of(Node file) {
    unsigned length = 0;
    const char *name = LLVMDIFileGetFilename(unwrapped(file), &length);
    name = copy_text(name, length);
    const char *folder = LLVMDIFileGetDirectory(unwrapped(file), &length);
    folder = copy_text(folder, length);
    return *name == '/' || !*folder || same_file(folder, ".") ? name
                                                              : format("%s/%s", folder, name);
}

Position node_position(Node node) {
    Node file = operand_of_kind(node, LLVMDIFileMetadataKind);
    if (!file) return (Position){.file = ""};
    unsigned line = is_type(node) ? LLVMDITypeGetLine(unwrapped(node))
                    : is_kind(node, LLVMDISubprogramMetadataKind)
                        ? LLVMDISubprogramGetLine(unwrapped(node))
                        : LLVMDIVariableGetLine(unwrapped(node));
    return (Position){path_of(file), line, 0};
}

Node scope_of(Node node) { return node ? operand(node, SCOPE_OPERAND) : NULL; }

unsigned type_tag(Node type) { return is_type(type) ? LLVMGetDINodeTag(unwrapped(type)) : 0; }

bool is_record(Node type) {
    unsigned tag = type_tag(type);
    return tag == TAG_CLASS || tag == TAG_STRUCTURE || tag == TAG_UNION;
}

bool is_virtual_base(Node inheritance) {
    return LLVMDITypeGetFlags(unwrapped(inheritance)) & LLVMDIFlagVirtual;
}

bool is_complete(Node type) {
    return type && !(LLVMDITypeGetFlags(unwrapped(type)) & LLVMDIFlagFwdDecl);
}

uint64_t size_in_bits(Node type) { return LLVMDITypeGetSizeInBits(unwrapped(type)); }
uint64_t bit_offset_of(Node member) { return LLVMDITypeGetOffsetInBits(unwrapped(member)); }

static Node bare_type(Node type) {
    unsigned tag = type_tag(type);
    if (tag == TAG_TYPEDEF || tag == TAG_CONST || tag == TAG_VOLATILE || tag == TAG_RESTRICT)
        return inner_type(type);
    return tag ? type : NULL;
}

Node inner_type(Node node) {
    for (unsigned i = FIRST_TYPE_OPERAND; node && i < operand_count(node); i++)
        if (is_type(operand(node, i))) return bare_type(operand(node, i));
    return NULL;
}

Values members_of(Node record) {
    Values members = {0}, items = listed_in(record);
    EACH(item, items) {
        if ((type_tag(item) == TAG_MEMBER || type_tag(item) == TAG_INHERITANCE) &&
            !(LLVMDITypeGetFlags(unwrapped(item)) & LLVMDIFlagStaticMember))
            PUSH(members, item);
    }
    return members;
}

Values methods_of(Node record) {
    Values methods = {0}, items = listed_in(record);
    EACH(item, items)
        if (is_kind(item, LLVMDISubprogramMetadataKind)) PUSH(methods, item);
    return methods;
}

const char *linkage_name(Node function) {
    unsigned length = 0;
    Node name = operand(function, LINKAGE_NAME_OPERAND);
    const char *text = name ? LLVMGetMDString(name, &length) : "";
    return copy_text(text, length);
}

// Only the printed form has the number. A virtual function names its class a second time.
long virtual_slot(Node function) {
    static const char label[] = "virtualIndex: ";
    if (!inner_type(function)) return -1;
    char *text = LLVMPrintValueToString(function);
    const char *at = strstr(text, label);
    long slot = at ? strtol(at + strlen(label), NULL, 10) : -1;
    LLVMDisposeMessage(text);
    return slot;
}

static Values signature_types(Node function) {
    return listed_in(operand_of_kind(function, LLVMDISubroutineTypeMetadataKind));
}

Node return_type(Node function) {
    Values types = signature_types(function);
    return types.count ? bare_type(types.items[0]) : NULL;
}

Values parameter_types(Node function) {
    Values types = {0};
    Values items = signature_types(function);
    for (size_t i = 1; i < items.count; i++) PUSH(types, bare_type(items.items[i]));
    return types;
}

Values template_types(Node node) {
    Values types = {0}, items = listed_in(node);
    EACH(item, items) {
        if (is_kind(item, LLVMDITemplateValueParameterMetadataKind)) { // it may be a pack
            Values packed = listed_in(item);
            EACH(inner, packed) PUSH(items, inner);
        }
        if (is_kind(item, LLVMDITemplateTypeParameterMetadataKind) && bare_type(operand(item, 1)))
            PUSH(types, bare_type(operand(item, 1)));
    }
    return types;
}
