// An image is what the compiler hands to the runtime: the OpenCL C of a file's kernels, with tables
// of their parameters and of the device variables. It stands where nvcc puts a fat binary.
// docs/image-format.md explains its text and docs/kernel-abi.md how a kernel is launched; abi.h
// holds what kernels and the runtime share.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define IMAGE_VERSION 3
#define IMAGE_MAX_PARAMETER_BYTES 32768

// A CUDA parameter's place in the parameter block, which is laid out as CUDA lays it out.
typedef struct {
    uint32_t offset, size;
} ImageParameter;

typedef enum {
    ARGUMENT_VALUE,      // `size` bytes of the parameter block at `index`
    ARGUMENT_BUFFER,     // the buffer that the pointer points into, or null
    ARGUMENT_OFFSET,     // long: the pointer's offset in that buffer
    ARGUMENT_ADDRESS,    // ulong: the pointer's value
    ARGUMENT_PARAMETERS, // a buffer holding the whole parameter block
    ARGUMENT_SHARED,     // local memory: the kernel's shared_bytes plus the launch's dynamic bytes
    ARGUMENT_SCRATCH,    // local memory: scratch_bytes plus scratch_warp_bytes for each warp
    ARGUMENT_SHARED_SPILL,  // a buffer with COCL_SHARED_IN_GLOBAL bytes for each block
    ARGUMENT_CONTEXT,       // the context buffer
    ARGUMENT_SLAB,          // slab number `index`, or null
    ARGUMENT_SLAB_BASE,     // ulong: the address of slot 0
    ARGUMENT_LOCK,          // the device's words for emulating 64-bit atomics, which start as 0
    ARGUMENT_PAUSES,        // the buffer that holds a PausedGrid (pauses.h), or null
    ARGUMENT_PAUSES_OFFSET, // long: where in that buffer it is
} ArgumentKind;

// Where the pointer of a buffer, offset or address argument comes from.
typedef enum {
    SOURCE_PARAMETER, // the 8 bytes of the parameter block at `index`
    SOURCE_SEGMENT,   // the start of the module's segment
    SOURCE_VARIABLE,  // managed variable number `index`
} PointerSource;

// An argument exists always, or only in a build that defines a macro.
typedef enum {
    WHEN_ALWAYS,
    WHEN_GUARDED,          // COCL_LOOP_LIMIT or COCL_GUARD_NULL
    WHEN_SHARED_IN_GLOBAL, // COCL_SHARED_IN_GLOBAL
    WHEN_SHARED_IN_LOCAL,  // not COCL_SHARED_IN_GLOBAL
} ArgumentCondition;

enum {
    ARGUMENT_WRITTEN = 1 << 0, // a buffer that the kernel may write through
    ARGUMENT_FIXABLE = 1 << 1, // an integer value that -DCOCL_ARGUMENT_<position>=<bits> fixes
    // The next four tell how a buffer, or any slab, may be used to talk to the host.
    ARGUMENT_LIVE = 1 << 8,            // by volatile or atomic loads or stores, or by polling
    ARGUMENT_POLLED = 1 << 9,          // a loop may wait for it to change
    ARGUMENT_SHARED_ATOMICS = 1 << 10, // by atomics of the whole system
    ARGUMENT_FENCED = 1 << 11,         // it is written, by a kernel with __threadfence_system
    // A slab of a kernel that knows MIRROR_MARK, and can follow a pointer into host memory itself.
    ARGUMENT_MARKS = 1 << 12,
    ARGUMENT_AWAITED = 1 << 13, // polled, and not as a lock that the kernel's own threads open
};

typedef struct {
    ArgumentKind kind;
    PointerSource source;
    ArgumentCondition when;
    uint32_t index, size, flags;
    const char *name, *type; // as the OpenCL C declares them
} ImageArgument;

// With COCL_PACKED these arguments, which come first, give way to two: the one buffer that all the
// pointers lie in, and a struct with 8 bytes for each of them that is not a buffer.
static inline bool image_argument_packs(const ImageArgument *argument) {
    return argument->kind <= ARGUMENT_ADDRESS;
}

typedef enum {
    FORM_DIRECT,    // a work-item for each thread
    FORM_NATIVE,    // the same, with the device's own warps
    FORM_RESUMABLE, // the same, cut at its synchronisation points
    FORM_LANES,     // a work-item for several warps; needs COCL_BLOCK_X, _Y, _Z and COCL_WORK_ITEMS
} FormKind;

enum {
    FORM_NEEDS_PTX = 1 << 0,            // NVIDIA's OpenCL
    FORM_NEEDS_SUBGROUPS = 1 << 1,      // Intel's sub-groups of 32; only in older images
    FORM_NEEDS_ROW_WARPS = 1 << 2,      // blockDim.x is a multiple of 32
    FORM_SUITS_CPU = 1 << 3,            // chosen on other devices only when no other form fits
    FORM_SPLITS = 1 << 4,               // with COCL_SPLIT_BLOCKS, any work-group size will do
    FORM_NEEDS_FREE_SUBGROUPS = 1 << 5, // sub-groups that can take different branches
    FORM_MERGES = 1 << 6,               // with COCL_MERGE, a work-group runs several short blocks
    FORM_SKIPS_BARRIERS = 1 << 7,       // a whole block may branch round a barrier
    FORM_PACKS = 1 << 8,                // it can be built with COCL_PACKED
    FORM_PARTS_EXCHANGE = 1 << 14,  // with the next, it then takes 8 bytes of scratch for each lane
    FORM_SHARES_WARPS = 1 << 15,    // COCL_WORK_ITEMS may be the warps times a power of two
    FORM_NEVER_FAILS = 1 << 16,     // it reports no fault, unless it is built with guards
    FORM_TAKES_SUBGROUPS = 1 << 20, // it can be built with COCL_SUBGROUP_WIDTH
    FORM_NEEDS_REAL_WARPS = 1 << 21, // and that must be 32 or more
    FORM_WARPS_POLL = 1 << 22,       // with that, one sub-group may spin until another has run
};

// One way to run a kernel. Its source is its snippets, in order, followed by its text.
typedef struct {
    FormKind kind;
    uint32_t flags;
    uint32_t scratch_bytes, scratch_warp_bytes;
    uint32_t state_bytes; // private memory for each thread
    ImageArgument *arguments;
    size_t argument_count;
    uint32_t *snippets;
    size_t snippet_count;
    const char *text;
} ImageForm;

enum {
    KERNEL_USES_FP64 = 1 << 0,
    KERNEL_USES_ATOMICS64 = 1 << 1,
    KERNEL_PRINTS = 1 << 2,
    KERNEL_USES_HEAP = 1 << 3,
    KERNEL_USES_STACK = 1 << 4,   // it recurses; COCL_STACK_BYTES sizes each thread's stack
    KERNEL_SYNCS_GRID = 1 << 5,   // it stops at grid.sync() and is launched again to go on
    KERNEL_LAUNCHES = 1 << 6,     // it queues kernels of its own
    KERNEL_MAY_RESTRICT = 1 << 7, // COCL_NO_ALIAS is right when written buffers share no allocation
    KERNEL_DYNAMIC_SHARED = 1 << 8, // it has an extern __shared__ array
    KERNEL_FLUSHES = 1 << 9,        // it was compiled with -ftz=true
    KERNEL_CHECKED = 1 << 10,       // it was compiled with --check
    KERNEL_WAITS = 1 << 11, // it polls global memory, perhaps for another block, stream or the host
    KERNEL_KNOWS_ONE_SLOT = 1 << 14, // it can be built with COCL_ONE_SLOT
    KERNEL_READS_SMID = 1 << 15,     // it needs the context's multiprocessors
    KERNEL_LISTS_STRIDES = 1 << 16,  // it has a list of strides, and can be built with COCL_FAR
    KERNEL_STORES_LAST = 1 << 17,    // no thread accesses global memory after it has written there
    KERNEL_LOADS_STRIDES = 1 << 18, // a stride of 64 bits is no parameter, so offsets can be tested
    KERNEL_SHARES_WORDS = 1 << 22,  // it accesses shared memory only in elements of 32 bits
    KERNEL_LOOKS_BACK = 1 << 23,    // it waits only for earlier blocks, as a scan does
    KERNEL_READS_DYNAMIC_BYTES = 1 << 24, // %dynamic_smem_size, from the context's dynamic_bytes
};

// A stride is a number that a kernel multiplies by a constant and adds to a pointer. It may be the
// distance to another allocation.
typedef struct {
    PointerSource source;
    uint32_t pointer; // the index that goes with `source`, or STRIDE_UNKNOWN for a stored pointer
    uint32_t index;   // of the number in the parameter block, or STRIDE_UNKNOWN if it is elsewhere
    uint32_t size;    // of the number, in bytes
    uint32_t base_index; // of a pointer parameter that is first taken away, or STRIDE_UNKNOWN
    // Another integer parameter that it is multiplied by, unless the size is 0.
    uint32_t factor_index, factor_size;
    int64_t scale; // the constant, times STRIDE_UNIT
} ImageStride;
#define STRIDE_UNKNOWN UINT32_MAX
enum { STRIDE_UNIT = 65536 };

typedef struct {
    const char *name;  // mangled
    const char *entry; // of the OpenCL kernel, in every form
    uint32_t flags;
    uint32_t shared_bytes;     // static; dynamic shared memory starts here
    uint32_t frame_bytes;      // local variables kept in memory, for each thread
    uint32_t max_threads;      // from __launch_bounds__, or 0
    uint32_t grid_state_bytes; // saved for each thread at grid.sync()
    ImageParameter *parameters;
    size_t parameter_count;
    uint32_t parameter_bytes;
    ImageForm *forms; // cheapest first; none while it is packed
    size_t form_count;
    bool is_packed; // its forms are in a pack of the image, at this offset; see image_unpack
    uint32_t pack;
    uint64_t pack_offset;
    ImageStride *strides;
    size_t stride_count;
    uint32_t unlisted; // after a device link, a bit for each target that its own file lacks
} ImageKernel;

enum { VARIABLE_CONSTANT = 1 << 0, VARIABLE_MANAGED = 1 << 1 };

// A managed variable lives in host memory; its part of the segment only holds its first value.
typedef struct {
    const char *name;
    uint64_t offset, size;
    uint32_t flags;
} ImageVariable;

// The 8 bytes of the segment at `offset` start as the address of a pointer source plus `addend`.
typedef struct {
    uint64_t offset;
    PointerSource source;
    uint32_t index;
    int64_t addend;
} ImageRelocation;

// Part of the segment's first contents. What no run covers is zero.
typedef struct {
    uint64_t offset, size;
    const unsigned char *bytes;
} ImageData;

typedef struct {
    const unsigned char *bytes;
    uint64_t size;
} ImageBytes;

// The compressed forms of some kernels. In an alternative it may build on a pack of the outer
// image, which is number `base - 1`.
typedef struct {
    ImageBytes frame;
    uint32_t base;
    ImageBytes base_frame; // filled in by image_read_alternative
} ImagePack;

// A target is an entry of __CUDA_ARCH_LIST__. Its code is missing if it was not compiled, or is the
// image's own, or is alternative number `code - CODE_ALTERNATIVE`. Targets may share their code.
typedef struct {
    uint32_t arch, code;
} ImageTarget;
enum { CODE_MISSING, CODE_OWN, CODE_ALTERNATIVE };

enum { IMAGE_MAX_TARGETS = 32 };
typedef struct {
    uint32_t tests_arch; // whether the source reads the architecture's number
    uint32_t count;
    ImageTarget items[IMAGE_MAX_TARGETS]; // oldest first
} ImageTargets;

// The newest target that is no newer than a compute capability, or NULL.
const ImageTarget *image_select(const ImageTargets *targets, unsigned capability);

typedef struct {
    uint32_t arch;        // 70 for sm_70
    ImageTargets targets; // if there are none, `arch` is the only one
    uint64_t segment_bytes;
    ImageData *data;
    size_t data_count;
    ImageRelocation *relocations;
    size_t relocation_count;
    ImageVariable *variables;
    size_t variable_count;
    const char **snippets; // the parts of lib/device that the kernels use
    size_t snippet_count;
    ImageKernel *kernels;
    size_t kernel_count;
    ImagePack *packs;
    size_t pack_count;
    const unsigned char *bitcode; // of a relocatable image, or NULL
    size_t bitcode_size;
    const char **alternatives; // whole images, with the code of other targets
    size_t alternative_count;
    void *storage; // what the functions below have allocated, until image_release
} Image;

typedef enum {
    IMAGE_OK,
    IMAGE_NO_MEMORY,
    IMAGE_FOREIGN, // not ours: PTX, a cubin or a fatbin
    IMAGE_TOO_NEW,
    IMAGE_DAMAGED,
} ImageStatus;

// The image as text, to be freed; NULL when memory runs out.
char *image_write(const Image *image);
// The same, all compressed. For an alternative, `outer` is the packed image that will hold it.
char *image_write_packed(Image *image, const Image *outer);
// Moves the forms of every kernel into packs.
ImageStatus image_pack(Image *image);

// What an image's first line says.
typedef struct {
    size_t length;
    uint64_t checksum;
    bool has_managed, is_checked;
} ImageHeader;

ImageStatus image_read_header(const char *text, size_t limit, ImageHeader *header);
// Reads only as far as the targets, of which it gives at least one.
ImageStatus image_read_targets(const char *text, size_t limit, uint32_t *arch,
                               ImageTargets *targets);

// Reads at most `limit` bytes; pass SIZE_MAX when only the image knows its length. The result does
// not refer to `text`.
ImageStatus image_read(const char *text, size_t limit, Image *image);
void image_release(Image *image);
// Gives one of the image's kernels its forms, or all of them, unless they have them already.
ImageStatus image_unpack(Image *image, ImageKernel *kernel);
ImageStatus image_unpack_all(Image *image);

// Empties each snippet and form's text of an alternative that the image has in the same place.
void image_omit_repeats(const Image *image, Image *alternative);
// Reads the alternative with this code, and fills those in again. It outlives `image`.
ImageStatus image_read_alternative(const Image *image, uint32_t code, Image *alternative);

// A form's whole OpenCL C, to be freed; NULL when memory runs out.
char *image_form_source(const Image *image, const ImageForm *form);

// The words that stand for these values in images and signatures.
const char *image_form_name(FormKind kind);
const char *image_argument_name(ArgumentKind kind);
const char *image_source_name(PointerSource source);
const char *image_condition_name(ArgumentCondition when);
