// The structures and constants that running kernels and the runtime share in device memory. This
// file is also compiled as device code, so it includes nothing. Released images depend on these
// values: fields and codes are only ever added.
#pragma once

// A device reserves SLAB_COUNT slots of 2^COCL_SLOT_BITS addresses. Each slab starts a quarter of
// the way into its slot, so that a pointer a little outside the slab still finds it.
#define SLAB_COUNT 16
#define SLAB_START(slot_bits) (1ULL << ((slot_bits)-2))

// The buffer of locks has a word for older kernels, and then 2^LOCK_BITS; see lib/device/lock.cl.
enum { LOCK_BITS = 14 };

// As numbers, pointers to shared and private memory are one of these plus an offset.
#define SHARED_TAG 0x0100000100000000ULL
#define PRIVATE_TAG 0x0200000100000000ULL

// Where a kernel tests its pointers, a null buffer stands for this address, which no memory has.
#define NULL_BUFFER_ADDRESS 0x4800000000000000ULL

// Our stack frames hold what a GPU would keep in registers as well, so cudaLimitStackSize is
// multiplied by this.
#define STACK_SCALE 2

typedef enum {
    FAULT_NONE,
    FAULT_TRAP,
    FAULT_ASSERT,
    FAULT_DEADLOCK,
    FAULT_STACK_OVERFLOW,
    FAULT_BAD_CALL,
    FAULT_BAD_ADDRESS,
    FAULT_MISALIGNED,
    FAULT_LOOP_LIMIT,
    FAULT_BAD_ACCESS, // see BadAccess
} Fault;
enum { STOP_FAULT_BITS = 4, STOP_FAULT_MASK = (1 << STOP_FAULT_BITS) - 1 };

// The start of the context buffer. Offsets count bytes from that start.
typedef struct {
    unsigned fault;       // the first Fault; set with compare-and-swap
    unsigned fault_line;  // in the CUDA source, or 0
    unsigned record_used; // bytes asked for so far, which may exceed the capacity
    // 0, or the Fault that has stopped the stream, with the failed launch's number above it.
    unsigned stop;
    unsigned fault_block[3], fault_thread[3];
    unsigned long long fault_kernel; // kernel_id() of its mangled name
    unsigned record_offset, record_capacity;
    unsigned foreign_offset, foreign_count; // ForeignRanges, sorted by address
    unsigned long long heap, heap_bytes;    // the device heap, zeroed when it is made
    unsigned long long grid_state;          // a GridState, for grid.sync()
    unsigned long long launch_queue;        // a LaunchQueue, for kernels that launch kernels
    unsigned long long sink[2];             // takes an access through a pointer that leads nowhere
    unsigned spare;
    unsigned zero;                     // a 0 that no compiler can know of
    unsigned long long is_cooperative; // 1 in a cooperative launch
    // For kernels that are built with --check.
    unsigned check_offset, area_count; // a BadAccess, and then Areas, sorted by address
    unsigned shared_bytes, dynamic_bytes, local_bytes, padding; // of the launch
    // An int for each granule of the heap: the bytes from there to the end of its block, at most
    // SHADOW_MOST, or else SHADOW_FREED. 0 if there is no shadow.
    unsigned long long heap_shadow;
    // The address of a word for each multiprocessor, which is 1 while a block has that %smid.
    unsigned long long multiprocessors, multiprocessor_count;
    unsigned long long reserved[10]; // zero
} Context;

enum { HEAP_GRANULE = 16, SHADOW_FREED = -1, SHADOW_MOST = 0x7fffffff };

typedef enum {
    // All that is known of a pointer that was loaded or passed in: __cocl_space_of's answer.
    AREA_ANY_GLOBAL,
    AREA_ANY_SHARED,
    AREA_ANY_LOCAL,
    AREA_ANY_CONSTANT,
    // Variables. Offsets have 32 bits up to AREA_DYNAMIC.
    AREA_SHARED,
    AREA_DYNAMIC,
    AREA_LOCAL,
    AREA_VARIABLE,
    AREA_STACK,
    // In the runtime's table.
    AREA_NULL,
    AREA_DEVICE,
    AREA_PINNED,
    AREA_MANAGED,
    AREA_FREED,
    AREA_HEAP,
    AREA_INTERNAL,
} AreaKind;
#define AREA_NAME_SHIFT 8

typedef struct {
    unsigned long long address, size, kind;
} Area;

typedef enum { ACCESS_READ, ACCESS_WRITE, ACCESS_UPDATE } AccessAction;

typedef struct {
    unsigned line;
    unsigned short file; // a line of the names
    unsigned char action, alignment;
} AccessSite;

// The access that a FAULT_BAD_ACCESS is about.
typedef struct {
    AccessSite site;
    unsigned long long names; // the address of a string, with a file or a variable on each line
    unsigned long long area;  // an AreaKind; a variable's line is added, shifted by AREA_NAME_SHIFT
    unsigned long long offset; // in a variable, or else an address
    unsigned long long bytes;
    Area near; // a variable's is at address 0
} BadAccess;

// Host memory that a kernel may follow a pointer to, and the slab address of its mirror. Any other
// address there is one at which the kernel can use the memory itself. A kernel that follows a
// pointer into a mirror sets the 32-bit word at MIRROR_MARK, so that the others need not be copied
// back.
#define MIRROR_MARK(mirror) (((mirror) & ~255ULL) - 4)
typedef struct {
    unsigned long long address, size, mirror;
} ForeignRange;

// One printf call: this header, its format, then an item for each value that the format consumes.
// A number or pointer is 8 bytes, with an int in the low half. A string is 8 bytes too: 0 for a
// null pointer, an address in a module's segment, or STRING_INLINE and then the text, ended by a
// NUL and padded to 8 bytes. A record that does not fit is dropped; if its header fits, the size
// there is 0, which ends the records.
typedef struct {
    unsigned size; // in bytes, with this header
    unsigned file; // 1 for stdout, 2 for stderr
} Record;
#define STRING_INLINE 1ULL

// Followed by grid_state_bytes for each thread, zeroed at the launch, and then by `shared_bytes`
// for each block.
typedef struct {
    unsigned is_pending;   // set by a thread that stopped at grid.sync()
    unsigned shared_bytes; // a multiple of 16
    unsigned unused[2];
} GridState;

// The launches that a kernel has made follow this header, each with its parameter block after it.
#define LAUNCH_ALIGNMENT 16
typedef struct {
    unsigned used, capacity; // in bytes; more than the capacity means that a launch was lost
    unsigned streams;        // how many the kernel has made
    unsigned has_events;
} LaunchQueue;

// A launch in this stream follows all of its grid's earlier launches, and precedes the later ones.
enum { EVERY_STREAM };
typedef struct {
    unsigned size; // in bytes, with the parameters
    unsigned is_tail;
    unsigned long long kernel; // kernel_id() of its mangled name, or 0 for a launch that failed
    unsigned grid[3], block[3];
    unsigned shared_bytes;
    unsigned stream; // a number that the launches of one stream share, or EVERY_STREAM
} QueuedLaunch;

// With one of these as its kernel, a QueuedLaunch has a QueuedTransfer as its parameters.
enum { QUEUED_COPY = 1, QUEUED_FILL };
typedef struct {
    unsigned long long to, to_pitch, from, from_pitch; // a fill has its byte in `from`
    unsigned long long width, height;
} QueuedTransfer;

// FNV-1a, for the hashes that images store. Released images fix its values, so xxHash won't do.
static inline unsigned long long image_hash(const char *bytes, unsigned long length) {
    unsigned long long hash = 0xcbf29ce484222325ULL;
    for (unsigned long i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)bytes[i]) * 0x100000001b3ULL;
    return hash;
}

static inline unsigned long long kernel_id(const char *name) {
    return image_hash(name, __builtin_strlen(name));
}
