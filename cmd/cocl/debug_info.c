// Walks the debugging information in LLVM IR, where Clang describes the source's types and
// declarations. LLVM's C API names few of a node's operands, and their order changes between
// releases, so they are told apart by their kinds.
#include "debug_info.h"

#include "files.h"

#include <llvm-c/DebugInfo.h>
#include <stdlib.h>
#include <string.h>

enum { SCOPE_OPERAND = 1, FIRST_TYPE_OPERAND = 3 }; // after a file, a scope and a name
enum { LINKAGE_NAME_OPERAND = 3 };

static LLVMMetadataRef unwrapped(DebugNode node) { return LLVMValueAsMetadata(node); }

static DebugNode wrapped(LLVMMetadataRef metadata) {
    return metadata ? LLVMMetadataAsValue(LLVMGetGlobalContext(), metadata) : NULL;
}

static bool is_kind(DebugNode node, LLVMMetadataKind kind) {
    return node && LLVMGetMetadataKind(unwrapped(node)) == kind;
}

static bool is_type(DebugNode node) {
    return is_kind(node, LLVMDIBasicTypeMetadataKind) ||
           is_kind(node, LLVMDIDerivedTypeMetadataKind) ||
           is_kind(node, LLVMDICompositeTypeMetadataKind);
}

static DebugNode operand_of_kind(DebugNode node, LLVMMetadataKind kind) {
    for (unsigned i = 0; node && i < operand_count(node); i++)
        if (is_kind(operand(node, i), kind)) return operand(node, i);
    return NULL;
}

// The items of every list that a node has.
static Values listed_in(DebugNode node) {
    Values items = {0};
    for (unsigned i = 0; node && i < operand_count(node); i++) {
        DebugNode list = operand(node, i);
        for (unsigned j = 0; is_kind(list, LLVMMDTupleMetadataKind) && j < operand_count(list); j++)
            PUSH(items, operand(list, j));
    }
    return items;
}

DebugNode declaration_of(Value global) {
    if (LLVMIsAFunction(global)) return wrapped(LLVMGetSubprogram(global));
    size_t count = 0;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(global, &count);
    DebugNode found = NULL;
    for (unsigned i = 0; i < count; i++) {
        LLVMMetadataRef entry = LLVMValueMetadataEntriesGetMetadata(entries, i);
        if (LLVMGetMetadataKind(entry) == LLVMDIGlobalVariableExpressionMetadataKind)
            found = wrapped(LLVMDIGlobalVariableExpressionGetVariable(entry));
    }
    LLVMDisposeValueMetadataEntries(entries);
    return found;
}

const char *node_name(DebugNode node) {
    for (unsigned i = 0; node && i < FIRST_TYPE_OPERAND; i++) {
        unsigned length = 0;
        const char *text = operand(node, i) ? LLVMGetMDString(operand(node, i), &length) : NULL;
        if (text) return copy_text(text, length);
    }
    return "";
}

// Clang cuts from a path whatever it has in common with the current folder's.
static const char *path_of(DebugNode file) {
    unsigned length = 0;
    const char *name = LLVMDIFileGetFilename(unwrapped(file), &length);
    name = copy_text(name, length);
    const char *folder = LLVMDIFileGetDirectory(unwrapped(file), &length);
    folder = copy_text(folder, length);
    return *name == '/' || !*folder || same_file(folder, ".") ? name
                                                              : format("%s/%s", folder, name);
}

Position node_position(DebugNode node) {
    DebugNode file = operand_of_kind(node, LLVMDIFileMetadataKind);
    if (!file) return (Position){.file = ""};
    unsigned line = is_type(node) ? LLVMDITypeGetLine(unwrapped(node))
                    : is_kind(node, LLVMDISubprogramMetadataKind)
                        ? LLVMDISubprogramGetLine(unwrapped(node))
                        : LLVMDIVariableGetLine(unwrapped(node));
    return (Position){path_of(file), line, 0};
}

DebugNode scope_of(DebugNode node) { return node ? operand(node, SCOPE_OPERAND) : NULL; }

unsigned type_tag(DebugNode type) { return is_type(type) ? LLVMGetDINodeTag(unwrapped(type)) : 0; }

bool is_record(DebugNode type) {
    unsigned tag = type_tag(type);
    return tag == TAG_CLASS || tag == TAG_STRUCTURE || tag == TAG_UNION;
}

bool is_virtual_base(DebugNode inheritance) {
    return LLVMDITypeGetFlags(unwrapped(inheritance)) & LLVMDIFlagVirtual;
}

bool is_complete(DebugNode type) {
    return type && !(LLVMDITypeGetFlags(unwrapped(type)) & LLVMDIFlagFwdDecl);
}

uint64_t size_in_bits(DebugNode type) { return LLVMDITypeGetSizeInBits(unwrapped(type)); }
uint64_t bit_offset_of(DebugNode member) { return LLVMDITypeGetOffsetInBits(unwrapped(member)); }

static DebugNode bare_type(DebugNode type) {
    unsigned tag = type_tag(type);
    if (tag == TAG_TYPEDEF || tag == TAG_CONST || tag == TAG_VOLATILE || tag == TAG_RESTRICT)
        return inner_type(type);
    return tag ? type : NULL;
}

DebugNode inner_type(DebugNode node) {
    for (unsigned i = FIRST_TYPE_OPERAND; node && i < operand_count(node); i++)
        if (is_type(operand(node, i))) return bare_type(operand(node, i));
    return NULL;
}

Values members_of(DebugNode record) {
    Values members = {0}, items = listed_in(record);
    EACH(item, items) {
        if ((type_tag(item) == TAG_MEMBER || type_tag(item) == TAG_INHERITANCE) &&
            !(LLVMDITypeGetFlags(unwrapped(item)) & LLVMDIFlagStaticMember))
            PUSH(members, item);
    }
    return members;
}

Values methods_of(DebugNode record) {
    Values methods = {0}, items = listed_in(record);
    EACH(item, items)
        if (is_kind(item, LLVMDISubprogramMetadataKind)) PUSH(methods, item);
    return methods;
}

const char *linkage_name(DebugNode function) {
    unsigned length = 0;
    DebugNode name = operand(function, LINKAGE_NAME_OPERAND);
    const char *text = name ? LLVMGetMDString(name, &length) : "";
    return copy_text(text, length);
}

// Only the printed form has the number. A virtual function names its class a second time.
long virtual_slot(DebugNode function) {
    static const char label[] = "virtualIndex: ";
    if (!inner_type(function)) return -1;
    char *text = LLVMPrintValueToString(function);
    const char *at = strstr(text, label);
    long slot = at ? strtol(at + strlen(label), NULL, 10) : -1;
    LLVMDisposeMessage(text);
    return slot;
}

static Values signature_types(DebugNode function) {
    return listed_in(operand_of_kind(function, LLVMDISubroutineTypeMetadataKind));
}

DebugNode return_type(DebugNode function) {
    Values types = signature_types(function);
    return types.count ? bare_type(types.items[0]) : NULL;
}

Values parameter_types(DebugNode function) {
    Values types = {0};
    Values items = signature_types(function);
    for (size_t i = 1; i < items.count; i++) PUSH(types, bare_type(items.items[i]));
    return types;
}

Values template_types(DebugNode node) {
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
