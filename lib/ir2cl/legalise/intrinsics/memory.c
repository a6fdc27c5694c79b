// Expands memcpy, memmove and memset, which OpenCL C lacks, into accesses as wide as their
// alignment allows: in a straight line when the size is a small constant, and else as a loop of
// wide accesses and one of bytes.
#include "ir2cl/legalise/intrinsics/intrinsics.h"

enum { WIDEST = 16, MOST_IN_LINE = 32 };

typedef struct {
    Value call, to, from; // `from` is the byte to fill with, for memset
    bool fills, is_volatile;
    unsigned align;
} MemoryTransfer;

static Value with_access(const MemoryTransfer *transfer, Value access, unsigned bytes) {
    LLVMSetAlignment(access, bytes);
    LLVMSetVolatile(access, transfer->is_volatile);
    return access;
}

static Value read_piece(const MemoryTransfer *transfer, Value offset, unsigned bytes) {
    Type word = LLVMIntType(8 * (bytes < 4 ? bytes : 4));
    unsigned words = bytes / 4;
    if (!transfer->fills) {
        Type type = words > 1 ? LLVMVectorType(word, words) : word;
        Value address = build_offset(the_builder(), transfer->from, offset);
        return with_access(transfer, LLVMBuildLoad2(the_builder(), type, address, ""), bytes);
    }
    Value fill = times(resize(transfer->from, word), resize(int32(0x01010101), word));
    return words > 1 ? vector_of((Value[]){fill, fill, fill, fill}, words) : fill;
}

static void write_piece(const MemoryTransfer *transfer, Value offset, Value piece) {
    Value address = build_offset(the_builder(), transfer->to, offset);
    with_access(transfer, LLVMBuildStore(the_builder(), piece, address), width_of(piece) / 8);
}

// Everything is read before anything is written, which is right for overlapping ranges too.
static void transfer_in_line(const MemoryTransfer *transfer, uint64_t start, uint64_t end) {
    Values pieces = {0};
    unsigned bytes = transfer->align;
    for (uint64_t offset = start; offset < end; offset += bytes) {
        while (bytes > end - offset) bytes /= 2;
        PUSH(pieces, read_piece(transfer, int64(offset), bytes));
    }
    EACH(piece, pieces) {
        write_piece(transfer, int64(start), piece);
        start += width_of(piece) / 8;
    }
}

static void transfer_in_loop(const MemoryTransfer *transfer, Value start, Value size,
                             unsigned bytes, Value backwards) {
    Value count = shift_right(size, (unsigned)__builtin_ctz(bytes));
    CountedLoop loop = begin_loop(transfer->call, count);
    Value index = loop.index;
    if (backwards) index = choose(backwards, plus(count, bit_not(index)), index);
    Value offset = plus(start, times(index, int64(bytes)));
    write_piece(transfer, offset, read_piece(transfer, offset, bytes));
    end_loop(loop);
}

static Value as_generic(Value pointer) { return reinterpret(pointer, pointer_type(SPACE_GENERIC)); }

void expand_memory_intrinsic(Value call, const char *name) {
    MemoryTransfer transfer = {
        .call = call,
        .to = operand(call, 0),
        .from = operand(call, 1),
        .fills = starts_with(name, "memset"),
        .is_volatile = is_exactly(operand(call, 3), 1),
        .align = align_at(WIDEST, argument_alignment(call, 0)),
    };
    if (!transfer.fills) transfer.align = align_at(transfer.align, argument_alignment(call, 1));
    Value size = resize(operand(call, 2), I64);
    uint64_t bytes = 1;
    bool is_known = is_number(size, &bytes);

    if (is_known && bytes <= (uint64_t)MOST_IN_LINE * transfer.align) {
        transfer_in_line(&transfer, 0, bytes);
    } else if (equal(name, "memmove")) {
        Value backwards = compare(LLVMIntUGT, as_generic(transfer.to), as_generic(transfer.from));
        transfer_in_loop(&transfer, int64(0), size, align_at(transfer.align, bytes), backwards);
    } else {
        transfer_in_loop(&transfer, int64(0), size, transfer.align, NULL);
        if (transfer.align == 1) return;
        Value rest = bit_and(size, int64(transfer.align - 1));
        if (is_known)
            transfer_in_line(&transfer, bytes - bytes % transfer.align, bytes);
        else
            transfer_in_loop(&transfer, minus(size, rest), rest, 1, NULL);
    }
}
