// Spells names and types in OpenCL C. The user's own names are kept where they can be, since people
// read this code when they debug, and are changed where OpenCL or a driver has taken them.
#include "ir2cl/print/print.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 24, LONGEST_ENTRY = 64 };

// Names that a CUDA kernel may have and an OpenCL one may not.
static const char reserved_words[] =
    " abs abs_diff acos acosh acospi add_sat all any asin asinh asinpi atan atan2 atan2pi atanh "
    "atanpi barrier bitselect cbrt ceil clamp clz complex constant copysign cos cosh cospi cross "
    "ctz degrees distance dot erf erfc event_t exp exp10 exp2 expm1 fabs fdim floor fma fmax fmin "
    "fmod fract frexp generic global hadd half hypot ilogb imaginary kernel ldexp length lgamma "
    "lgamma_r local log log10 log1p log2 logb mad mad24 mad_hi mad_sat main max maxmag mem_fence "
    "min minmag mix modf mul24 mul_hi nan nextafter normalize pipe popcount pow pown powr prefetch "
    "printf quad radians read_only read_write remainder remquo restrict rhadd rint rootn rotate "
    "round rsqrt sampler_t select shuffle shuffle2 sign signbit sin sincos sinh sinpi smoothstep "
    "sqrt step sub_sat tan tanh tanpi tgamma trunc uchar uint ulong uniform upsample ushort "
    "vec_step write_only asm typeof linux unix defined private bool true false void char short int "
    "long float double signed unsigned const volatile static inline struct union enum typedef "
    "sizeof auto register extern if else for while do switch case default break continue return "
    "goto ulonglong to_global to_local to_private retain_event release_event create_user_event "
    "set_user_event_status capture_event_profiling_info NAN INFINITY MAXFLOAT NULL MAX_WORK_DIM ";
static const char *const reserved_starts[] = {
    "CL",         "COCL",         "cocl",         "M_",       "FLT_",       "DBL_",
    "HALF_",      "as_",          "atom",         "async",    "cl_",        "fast_",
    "get_",       "half_",        "native_",      "image",    "is",         "read_",
    "vload",      "vstore",       "write_",       "convert_", "sub_group",  "work_group",
    "wait_group", "bit_reverse",  "bitfield_",    "dot_",     "intel_",     "amd_",
    "arm_",       "qcom_",        "pocl",         "enqueue_", "ndrange_",   "reserve_",
    "commit_",    "memory_order", "memory_scope", "clk_",     "clock_read", "kernel_exec",
    "CHAR_",      "SCHAR_",       "UCHAR_",       "SHRT_",    "USHRT_",     "INT_",
    "UINT_",      "LONG_",        "ULONG_",       "HUGE_VAL", "FP_",        "ATOMIC_",
    "LLVM_",      "POCL",         "IMG_"};
static const char *const element_types[] = {"char",  "uchar",  "short", "ushort",    "int",
                                            "uint",  "long",   "ulong", "ulonglong", "half",
                                            "float", "double", "quad",  "bool"};

static const char *clean(const char *name, size_t longest) {
    char *copy = copy_text(name, strnlen(name, longest));
    for (char *c = copy; *c; c++)
        if (!isascii(*c) || !isalnum(*c)) *c = '_';
    return copy;
}

// Clang and LLVM add their own parts after a dot.
const char *identifier(const char *name) {
    name += strspn(name, "_.");
    size_t length = strcspn(name, ".");
    name = clean(name, length < LONGEST_NAME ? length : LONGEST_NAME);
    bool is_macro_like = starts_with(name, "M_") || starts_with(name, "CL") || equal(name, "FLT") ||
                         starts_with(name, "COCL") || starts_with(name, "cocl");
    return !isalpha(*name) || is_macro_like ? format("v%s", name) : name;
}

static bool is_reserved(const char *name) {
    if (!isalpha(*name) || ends_with(name, "_t") || strstr(reserved_words, format(" %s ", name)))
        return true;
    for (size_t i = 0; i < COUNT_OF(reserved_starts); i++)
        if (starts_with(name, reserved_starts[i])) return true;
    for (size_t i = 0; i < COUNT_OF(element_types); i++)
        if (starts_with(name, element_types[i]) && isdigit(name[strlen(element_types[i])]))
            return true;
    return false;
}

// OpenCL's functions are overloaded, so they have mangled names too: `void step(float, float)` is
// one. Their parameters are numbers, and perhaps a pointer after floats.
static bool is_mangled_built_in(const char *mangled) {
    char *name = NULL;
    size_t length = strtoul(mangled + strlen("_Z"), &name, 10);
    if (!length || length >= strlen(name) || !is_reserved(copy_text(name, length))) return false;
    return strchr("fd", name[length]) || !strpbrk(name + length, "PIN0123456789");
}

static const char *entry_name(const char *mangled) {
    const char *name = clean(mangled, LONGEST_ENTRY);
    if (!equal(name, mangled)) // PoCL makes a file name of it.
        return format("k%.40s_%016llx", name, kernel_id(mangled));
    bool is_taken = starts_with(name, "_Z") ? is_mangled_built_in(name) : is_reserved(name);
    return is_taken ? format("kernel_%s", name) : name;
}

void name_entries(Image *image) {
    Map taken = {0};
    for (size_t i = 0; i < image->kernel_count; i++)
        map_put_text(&taken, image->kernels[i].name, &image->kernels[i]);
    for (size_t i = 0; i < image->kernel_count; i++) {
        ImageKernel *kernel = &image->kernels[i];
        kernel->entry = entry_name(kernel->name);
        if (equal(kernel->entry, kernel->name)) continue;
        // A kernel that was renamed may have taken another's name.
        while (map_get_text(&taken, kernel->entry)) kernel->entry = format("%s_", kernel->entry);
        map_put_text(&taken, kernel->entry, kernel);
    }
}

// Mesa and Intel take a call of any `_Z3dot...` for their own `dot`, whatever follows.
const char *helper_prefix(const Kernel *kernel) {
    const char *entry = kernel->info->entry;
    return starts_with(entry, "_Z") ? format("k%s", entry) : entry;
}

const char *library_name(const char *symbol) {
    static const char *const prefixes[] = {"__cocl_", "__nv_"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (starts_with(symbol, prefixes[i]))
            return format("cocl_%s", symbol + strlen(prefixes[i]));
    return NULL;
}

const char *register_name(const Cut *cut, size_t number) {
    const char *name = cut->registers.items[number].name;
    return number < FIRST_SAVED_REGISTER + cut->word_count
               ? name
               : format("%s_%zu", identifier(name), number);
}

const char *type_name(Type type) {
    switch (LLVMGetTypeKind(type)) {
    case LLVMFloatTypeKind: return "float";
    case LLVMDoubleTypeKind: return "cocl_f64";
    case LLVMIntegerTypeKind:
        return type == I1    ? "bool"
               : type == I8  ? "uchar"
               : type == I16 ? "ushort"
               : type == I32 ? "uint"
               : type == I64 ? "ulong"
                             : NULL;
    case LLVMPointerTypeKind:
        return LLVMGetPointerAddressSpace(type) == SPACE_GLOBAL   ? "global char *"
               : LLVMGetPointerAddressSpace(type) == SPACE_SHARED ? "COCL_SHARED_SPACE char *"
                                                                  : "char *";
    case LLVMVectorTypeKind: {
        const char *element = type_name(LLVMGetElementType(type));
        const char *times = LLVMGetElementType(type) == F64 ? "x" : "";
        return element ? format("%s%s%u", element, times, LLVMGetVectorSize(type)) : NULL;
    }
    // Only the old value of a compare-and-swap's pair is ever read.
    case LLVMStructTypeKind:
        return LLVMCountStructElementTypes(type) == 2 && LLVMStructGetTypeAtIndex(type, 1) == I1
                   ? type_name(LLVMStructGetTypeAtIndex(type, 0))
                   : NULL;
    default: return NULL;
    }
}

const char *any_type_name(Type type) {
    const char *name = type_name(type);
    return format("cocl_any_%s", starts_with(name, "cocl_") ? name + strlen("cocl_") : name);
}

const char *declaration(Type type, const char *name) {
    return format("%s%s%s", type_name(type), ends_with(type_name(type), "*") ? "" : " ", name);
}

// Mesa 22.3 aligns an array only as its elements require, so they are as wide as any access to it.
static unsigned word_bytes(unsigned alignment) {
    return alignment < 4 ? 4 : alignment > 16 ? 16 : alignment;
}

// Its size is a multiple of its alignment, so that there can be an array of them.
static const char *words(const char *name, const char *more, uint64_t bytes, unsigned alignment) {
    unsigned word = word_bytes(alignment);
    if (alignment < word) alignment = word;
    const char *type = word == 4 ? "uint" : word == 8 ? "uint2" : "uint4";
    return format("%s %s[%llu%s] __attribute__((aligned(%u)))", type, name,
                  (unsigned long long)round_up(bytes ? bytes : 1, alignment) / word, more,
                  alignment);
}

const char *array_declaration(const char *name, uint64_t bytes, unsigned alignment) {
    return words(name, "", bytes, alignment);
}

const char *frame_declaration(const Kernel *kernel, const char *name) {
    if (!kernel->frame_alignment) return NULL;
    unsigned alignment = kernel->frame_alignment;
    const char *stack = format(" + (cocl_stack_bytes() + %u) / %u * %u", alignment - 1, alignment,
                               alignment / word_bytes(alignment));
    return words(name, kernel->info->flags & KERNEL_USES_STACK ? stack : "",
                 kernel->info->frame_bytes, alignment);
}
