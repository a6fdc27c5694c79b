// malloc and free for device code. The heap is cut into granules, and a bitmap says which are in
// use. A thread claims a run of them word by word with compare-and-swap, and gives back what it has
// if it meets another's. No thread ever waits for another, so divergent warps can't deadlock, and
// freed neighbours join up by themselves.
//
// Each search starts at a ticket from a shared cursor. While there is room ahead, threads therefore
// get disjoint runs at the first try, however many allocate at once.
#include "device/support/support.h"

#include <stdbool.h>
#include <stddef.h>

#define NOWHERE (~0U)

enum { GRANULE = HEAP_GRANULE, WORD_BITS = 32 };

// The start of the heap. The bitmap follows, and then the granules.
typedef struct {
    unsigned cursor, used; // in granules
    unsigned padding[2];
    unsigned bitmap[];
} HeapHeader;

typedef struct {
    HeapHeader *header;
    char *granules;
    unsigned count;
} Heap;

__attribute__((const)) Context *__cocl_context_for_heap(void);
void __cocl_fence_device(void);

static Heap open_heap(void) {
    enum {
        GROUP = GRANULE * 8,
        GROUP_BYTES = (GROUP + 1) * GRANULE,
        MOST_GROUPS = (1U << 31) / GROUP
    };
    const Context *context = __cocl_context_for_heap();
    // A granule of bitmap describes a group of granules.
    size_t groups = context->heap_bytes < sizeof(HeapHeader)
                        ? 0
                        : (context->heap_bytes - sizeof(HeapHeader)) / GROUP_BYTES;
    if (groups > MOST_GROUPS) groups = MOST_GROUPS;
    HeapHeader *header = (HeapHeader *)context->heap; // NOLINT(performance-no-int-to-ptr)
    return (Heap){header, (char *)header->bitmap + groups * GRANULE, (unsigned)groups * GROUP};
}

static bool swap(unsigned *word, unsigned *expected, unsigned wanted) {
    return __atomic_compare_exchange_n(word, expected, wanted, false, __ATOMIC_RELAXED,
                                       __ATOMIC_RELAXED);
}

static unsigned next_word(unsigned granule) { return (granule | (WORD_BITS - 1)) + 1; }

// The bits of `first`'s word from there up to `end`.
static unsigned bits_from(unsigned first, unsigned end) {
    unsigned from_first = ~0U << first % WORD_BITS;
    return end < next_word(first) ? from_first & ~(~0U << end % WORD_BITS) : from_first;
}

// The first free run at or after `first`, going round the heap once.
static unsigned find_run(Heap heap, unsigned first, unsigned length) {
    unsigned at = first, stop = heap.count, start = first;
    while (at < first + length) {
        if (first + length > stop) {
            if (stop < heap.count || start == 0) return NOWHERE;
            stop = start - 1 + length < heap.count ? start - 1 + length : heap.count;
            at = first = start = 0;
            continue;
        }
        unsigned word = __atomic_load_n(&heap.header->bitmap[at / WORD_BITS], __ATOMIC_RELAXED);
        unsigned taken = word & bits_from(at, first + length);
        if (word == ~0U)
            at = first = next_word(at);
        else if (taken)
            at = first = next_word(at) - (unsigned)__builtin_clz(taken);
        else
            at = next_word(at);
    }
    return first;
}

static void release(Heap heap, unsigned first, unsigned end) {
    for (unsigned at = first; at < end; at = next_word(at))
        __atomic_fetch_and(&heap.header->bitmap[at / WORD_BITS], ~bits_from(at, end),
                           __ATOMIC_RELAXED);
}

// Every thread claims upwards, so of two that overlap, one gets all of its run.
static bool claim(Heap heap, unsigned first, unsigned end) {
    for (unsigned at = first; at < end; at = next_word(at)) {
        unsigned bits = bits_from(at, end), seen = 0;
        while (!swap(&heap.header->bitmap[at / WORD_BITS], &seen, seen | bits)) {
            if (!(seen & bits)) continue;
            release(heap, first, at);
            return false;
        }
    }
    return true;
}

// A block's first granule holds its length.
void *malloc(size_t bytes) {
    Heap heap = open_heap();
    if (bytes >= (size_t)heap.count * GRANULE) return NULL;
    unsigned length = 1 + (unsigned)((bytes + GRANULE - 1) / GRANULE), first = 0;
    if (length > heap.count - __atomic_load_n(&heap.header->used, __ATOMIC_RELAXED)) return NULL;
    do {
        unsigned ticket =
            __atomic_fetch_add(&heap.header->cursor, length, __ATOMIC_RELAXED) % heap.count;
        first = find_run(heap, ticket, length);
        if (first == NOWHERE) return NULL;
        if (first != ticket)
            __atomic_store_n(&heap.header->cursor, first + length, __ATOMIC_RELAXED);
    } while (!claim(heap, first, first + length));
    __atomic_fetch_add(&heap.header->used, length, __ATOMIC_RELAXED);
    __cocl_fence_device();
    char *block = heap.granules + (size_t)first * GRANULE;
    *(unsigned *)block = length;
    if (__cocl_is_checked()) __cocl_shadow_block(block + GRANULE, bytes);
    return block + GRANULE;
}

void free(void *pointer) {
    if (!pointer) return;
    Heap heap = open_heap();
    size_t offset = (size_t)pointer - GRANULE - (size_t)heap.granules;
    if (offset >= (size_t)heap.count * GRANULE || offset % GRANULE) __cocl_fault(FAULT_BAD_ADDRESS);
    unsigned *start = (unsigned *)((char *)pointer - GRANULE);
    unsigned first = (unsigned)(offset / GRANULE), length = *start;
    if (length == 0 || length > heap.count - first) __cocl_fault(FAULT_BAD_ADDRESS);
    *start = 0;
    if (__cocl_is_checked()) __cocl_shadow_free(pointer, length - 1);
    __cocl_fence_device();
    release(heap, first, first + length);
    // Drawing the cursor back keeps what is in use together, and so leaves room for large blocks.
    unsigned end = first + length;
    if (__atomic_sub_fetch(&heap.header->used, length, __ATOMIC_RELAXED) == 0)
        __atomic_store_n(&heap.header->cursor, 0, __ATOMIC_RELAXED);
    else
        swap(&heap.header->cursor, &end, first);
}

// C++'s operators new and delete, for IR whose headers did not define them.
#define NEW(name)                                                                                  \
    void *name(size_t bytes) { return malloc(bytes); }
#define DELETE(name, ...)                                                                          \
    void name(__VA_ARGS__) { free(pointer); }
NEW(_Znwm)
NEW(_Znam)
DELETE(_ZdlPv, void *pointer)
DELETE(_ZdaPv, void *pointer)
DELETE(_ZdlPvm, void *pointer, __attribute__((unused)) size_t bytes)
DELETE(_ZdaPvm, void *pointer, __attribute__((unused)) size_t bytes)
