// Implements --check, by putting a test before each access to memory that is not plainly right. A
// thread that fails one goes to the kernel's one block that reports a BadAccess, and ends there.
// See docs/checker.md.
//
// Needs inlined kernels whose loads and stores are as the user wrote them. Without --check, it
// leaves their accesses as they are.
#include "ir2cl/analysis/sync.h"
#include "ir2cl/dialects/passes.h"
#include "ir2cl/ir/threads.h"
#include "ir2cl/kernels/bounds.h"
#include "ir2cl/kernels/passes.h"

#include <string.h>

enum { WIDEST = 16 }; // no access of a GPU's needs more alignment

typedef struct {
    Value instruction, pointer, bytes;
    unsigned alignment;
    AccessAction action;
} CheckedAccess;

typedef struct {
    BoundsBuilder bounds;
    Value shadow;                          // of the heap, or NULL if the module has no use for it
    Block failure;                         // or NULL while nothing leads there
    Value site, area, offset, size, bytes; // its phis
} Checker;

static Value build_fits(const Checker *checker, Bounds bounds, Value bytes) {
    uint64_t area = 0;
    if (is_number(bounds.area, &area) && (uint8_t)area > AREA_ANY_CONSTANT) {
        Value offset = bounds.offset;
        if ((uint8_t)area <= AREA_DYNAMIC) offset = low_bits(offset, 32, true);
        return bit_and(compare(LLVMIntULE, bytes, bounds.size),
                       compare(LLVMIntULE, offset, minus(bounds.size, bytes)));
    }
    Value fits =
        pure_call("__cocl_fits", I1, ARGUMENTS(bounds.area, bounds.offset, bounds.size, bytes));
    if (!checker->shadow) return fits;
    Value in_block = build_call(the_builder(), "__cocl_fits_heap", I32,
                                ARGUMENTS(checker->shadow, bounds.offset, bytes));
    return bit_and(fits, is_nonzero(in_block));
}

static Value site_of(Checker *checker, CheckedAccess access) {
    Position position = position_of(access.instruction);
    AccessSite site = {
        .line = position.line,
        .file = (unsigned short)line_of_name(&checker->bounds, position.line ? position.file : ""),
        .action = (unsigned char)access.action,
        .alignment = (unsigned char)access.alignment};
    uint64_t bits = 0;
    memcpy(&bits, &site, sizeof site);
    return int64(bits);
}

static void open_failure(Checker *checker, Value kernel) {
    checker->failure = LLVMAppendBasicBlock(kernel, "bad_access");
    Builder builder = at_end(checker->failure);
    checker->site = LLVMBuildPhi(builder, I64, "bad_site");
    checker->area = LLVMBuildPhi(builder, I32, "bad_area");
    checker->offset = LLVMBuildPhi(builder, I64, "bad_offset");
    checker->size = LLVMBuildPhi(builder, I64, "bad_size");
    checker->bytes = LLVMBuildPhi(builder, I64, "bad_bytes");
}

static void guard(Checker *checker, CheckedAccess access) {
    access.alignment = align_at(WIDEST, access.alignment);
    Bounds bounds = bounds_of(&checker->bounds, access.pointer);
    before(access.instruction);
    Value bytes = resize(access.bytes, I64);
    Value is_aligned = is_zero(bit_and(bounds.offset, int64(access.alignment - 1)));
    Value is_right =
        bit_or(is_zero(bytes), bit_and(is_aligned, build_fits(checker, bounds, bytes)));
    if (is_exactly(is_right, 1)) return;

    if (!checker->failure) open_failure(checker, function_of(access.instruction));
    Block test = split_before(access.instruction);
    LLVMBuildCondBr(at_end(test), is_right, LLVMGetInstructionParent(access.instruction),
                    checker->failure);
    add_incoming(checker->site, site_of(checker, access), test);
    add_incoming(checker->area, bounds.area, test);
    add_incoming(checker->offset, bounds.offset, test);
    add_incoming(checker->size, bounds.size, test);
    add_incoming(checker->bytes, bytes, test);
}

static void guard_single(Checker *checker, Value access) {
    bool is_load = LLVMIsALoadInst(access), is_store = LLVMIsAStoreInst(access);
    Value data = is_load ? access : operand(access, is_store ? 0 : 1);
    guard(checker, (CheckedAccess){access, address_of(access),
                                   int64(store_size_of(LLVMTypeOf(data))), LLVMGetAlignment(access),
                                   is_load    ? ACCESS_READ
                                   : is_store ? ACCESS_WRITE
                                              : ACCESS_UPDATE});
}

static void guard_range(Checker *checker, Value call, unsigned index, AccessAction action) {
    guard(checker, (CheckedAccess){call, operand(call, index), operand(call, 2),
                                   argument_alignment(call, index), action});
}

// The runtime reads the names of files and variables from the module's segment.
static Value build_names(Value kernel, const Text *names) {
    Value text = LLVMConstString(text_of(names), (unsigned)names->length, false);
    Value variable = LLVMAddGlobal(LLVMGetGlobalParent(kernel), LLVMTypeOf(text), "names");
    LLVMSetInitializer(variable, text);
    LLVMSetGlobalConstant(variable, true);
    LLVMSetLinkage(variable, LLVMPrivateLinkage);
    return LLVMConstPtrToInt(variable, I64);
}

static void close_failure(const Checker *checker, Value kernel) {
    Value arguments[13] = {checker->site,
                           build_names(kernel, &checker->bounds.names),
                           checker->area,
                           checker->offset,
                           checker->size,
                           checker->bytes,
                           int64(kernel_id(name_of(kernel)))};
    Builder builder = at_end(checker->failure);
    for (int i = 0; i < 6; i++)
        arguments[7 + i] = index_register(i < 3 ? "ctaid" : "tid", "xyz"[i % 3]);
    build_call(builder, "__cocl_bad_access", VOID, arguments, COUNT_OF(arguments));
    build_stop(FAULT_NONE);
}

static void check(Value kernel, bool has_heap) {
    Checker checker = {.bounds = begin_bounds(kernel)};
    Values instructions = instructions_of(kernel);
    if (has_heap)
        checker.shadow = build_call(before(checker.bounds.start), "__cocl_shadow",
                                    pointer_type(SPACE_GENERIC), NO_ARGUMENTS);
    EACH(access, instructions) {
        // lib/device/support keeps books that the program may not touch.
        if (address_of(access) && !LLVMGetMetadata(access, never_waits_mark()))
            guard_single(&checker, access);
        if (LLVMIsAMemCpyInst(access) || LLVMIsAMemMoveInst(access))
            guard_range(&checker, access, 1, ACCESS_READ);
        if (LLVMIsAMemIntrinsic(access)) guard_range(&checker, access, 0, ACCESS_WRITE);
    }
    end_bounds(&checker.bounds);
    if (checker.failure) close_failure(&checker, kernel);
}

void check_accesses(Translation *translation) {
    bool checks = translation->options.check;
    // malloc and free ask this.
    Values questions = calls_to(translation->module, "__cocl_is_checked");
    EACH(question, questions) replace(question, int32(checks));
    if (!checks) return;
    EACH(kernel, translation->kernels) {
        translation->image->kernels[kernel_index].flags |= KERNEL_CHECKED;
        check(kernel, questions.count > 0);
    }
    if (!questions.count) return;
    link_support(translation);
    Values functions = functions_of(translation->module);
    EACH(function, functions) add_attribute(function, "alwaysinline");
}
