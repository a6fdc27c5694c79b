// printf for device code. A kernel only writes a record of the format and values (Record in
// image/abi.h), and the host prints it later. A place in a record is an offset in the context
// buffer, the memory that kernels share with the runtime.
#include "device/support/support.h"

#include "image/printf_format.h"

typedef unsigned long long Bits;

__attribute__((const)) Context *__cocl_context_for_printf(void);

static char *place(unsigned at) { return (char *)__cocl_context() + at; }

// Returns the place after the header, or 0 when the buffer is full.
static unsigned open_record(Context *context, unsigned size, unsigned file) {
    unsigned capacity = context->record_capacity;
    // Once it is full, asking for more could make the count wrap.
    if (__atomic_load_n(&context->record_used, __ATOMIC_RELAXED) > capacity) return 0;
    unsigned start = __atomic_fetch_add(&context->record_used, size, __ATOMIC_RELAXED);
    if (start + sizeof(Record) > capacity) return 0;
    _Bool fits = size <= capacity - start;
    start += context->record_offset;
    *(Record *)place(start) = (Record){fits ? size : 0, file};
    return fits ? start + (unsigned)sizeof(Record) : 0;
}

unsigned __cocl_open_record(unsigned size) {
    return open_record(__cocl_context_for_printf(), size, 1);
}

unsigned __cocl_put_bits(unsigned at, Bits bits) {
    *(Bits *)place(at) = bits;
    return at + 8;
}

// What a string takes after its first 8 bytes.
unsigned __cocl_text_bytes(const char *text) {
    if (!text) return 0;
    unsigned length = 0;
    while (text[length]) length++;
    return (length + 8) & ~7U;
}

unsigned __cocl_put_text(unsigned at, const char *text) {
    if (!text) return __cocl_put_bits(at, 0);
    at = __cocl_put_bits(at, STRING_INLINE);
    while ((*place(at++) = *text++)) continue;
    return (at + 7) & ~7U;
}

// Each argument is aligned to its size.
static Bits take(const char *arguments, unsigned *offset, ItemKind kind) {
    unsigned size = kind == ITEM_INT ? 4 : 8, start = (*offset + size - 1) & -size;
    *offset = start + size;
    return size == 4 ? *(const unsigned *)(arguments + start) : *(const Bits *)(arguments + start);
}

int vprintf(const char *format, const char *arguments) {
    if (!format) return -1;
    unsigned size = (unsigned)sizeof(Record) + 8 + __cocl_text_bytes(format), offset = 0;
    int count = 0;
    FormatCursor cursor = {format, 0};
    for (ItemKind kind; (kind = next_item(&cursor)) != ITEM_END; count++) {
        Bits bits = arguments ? take(arguments, &offset, kind) : 0;
        size += 8 + (kind == ITEM_STRING ? __cocl_text_bytes((const char *)bits) : 0);
    }
    unsigned at = __cocl_open_record(size);
    if (!at) return count;
    at = __cocl_put_text(at, format);
    offset = 0;
    cursor = (FormatCursor){format, 0};
    for (ItemKind kind; (kind = next_item(&cursor)) != ITEM_END;) {
        Bits bits = arguments ? take(arguments, &offset, kind) : 0;
        at = kind == ITEM_STRING ? __cocl_put_text(at, (const char *)bits)
                                 : __cocl_put_bits(at, bits);
    }
    return count;
}

// assert's strings are literals, which the host finds in the segment.
_Noreturn void __assertfail(const char *message, const char *file, unsigned line,
                            const char *function, unsigned long char_size) {
    (void)char_size;
    const Bits items[] = {
        (Bits) "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
        (Bits)file,
        line,
        (Bits)function,
        (Bits)__nvvm_read_ptx_sreg_ctaid_x(),
        (Bits)__nvvm_read_ptx_sreg_ctaid_y(),
        (Bits)__nvvm_read_ptx_sreg_ctaid_z(),
        (Bits)__nvvm_read_ptx_sreg_tid_x(),
        (Bits)__nvvm_read_ptx_sreg_tid_y(),
        (Bits)__nvvm_read_ptx_sreg_tid_z(),
        (Bits)message};
    unsigned at = open_record(__cocl_context(), sizeof(Record) + sizeof items, 2);
    if (at)
        for (unsigned i = 0; i < sizeof items / sizeof *items; i++)
            at = __cocl_put_bits(at, items[i]);
    __cocl_fault(FAULT_ASSERT);
}
