// Creates the handle and descriptors of cuBLASLt, the second API for matrix products. A descriptor
// may be in the program's own memory, so it is known by a tag in it and not by its address. One
// that is destroyed loses its tag and is kept for reuse, so that a stale pointer is refused and
// never read after a free.
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "lt.h"

// There is one algorithm, so nothing reads these.
typedef struct {
    uint32_t tag, search, reductions, alignments[4];
    float waves;
    uint64_t workspace_bytes, implementations;
} Preference;

static const Attribute layout_attributes[] = {
    [CUBLASLT_MATRIX_LAYOUT_TYPE] = FIELD(LtLayout, type),
    [CUBLASLT_MATRIX_LAYOUT_ORDER] = FIELD(LtLayout, order),
    [CUBLASLT_MATRIX_LAYOUT_ROWS] = FIELD(LtLayout, rows),
    [CUBLASLT_MATRIX_LAYOUT_COLS] = FIELD(LtLayout, columns),
    [CUBLASLT_MATRIX_LAYOUT_LD] = FIELD(LtLayout, ld),
    [CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT] = FIELD(LtLayout, batch),
    [CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET] = FIELD(LtLayout, batch_step),
    [CUBLASLT_MATRIX_LAYOUT_PLANE_OFFSET] = FIELD(LtLayout, plane_offset),
    [CUBLASLT_MATRIX_LAYOUT_BATCH_MODE] = FIELD(LtLayout, batch_mode),
};

static const Attribute product_attributes[] = {
    [CUBLASLT_MATMUL_DESC_COMPUTE_TYPE] = FIELD(LtProduct, compute),
    [CUBLASLT_MATMUL_DESC_SCALE_TYPE] = FIELD(LtProduct, scalars),
    [CUBLASLT_MATMUL_DESC_POINTER_MODE] = FIELD(LtProduct, pointer_mode),
    [CUBLASLT_MATMUL_DESC_TRANSA] = FIELD(LtProduct, op_a),
    [CUBLASLT_MATMUL_DESC_TRANSB] = FIELD(LtProduct, op_b),
    [CUBLASLT_MATMUL_DESC_FILL_MODE] = FIELD(LtProduct, fill),
    [CUBLASLT_MATMUL_DESC_EPILOGUE] = FIELD(LtProduct, epilogue),
    [CUBLASLT_MATMUL_DESC_BIAS_POINTER] = FIELD(LtProduct, bias),
    [CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE] = FIELD(LtProduct, bias_step),
    [CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE] = FIELD(LtProduct, bias_type),
    [CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER] = FIELD(LtProduct, aux),
    [CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD] = FIELD(LtProduct, aux_ld),
    [CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE] = FIELD(LtProduct, aux_step),
    [CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE] = FIELD(LtProduct, aux_type),
    [CUBLASLT_MATMUL_DESC_A_SCALE_POINTER] = FIELD(LtProduct, scales[LT_A]),
    [CUBLASLT_MATMUL_DESC_B_SCALE_POINTER] = FIELD(LtProduct, scales[LT_B]),
    [CUBLASLT_MATMUL_DESC_C_SCALE_POINTER] = FIELD(LtProduct, scales[LT_C]),
    [CUBLASLT_MATMUL_DESC_D_SCALE_POINTER] = FIELD(LtProduct, scales[LT_D]),
    [CUBLASLT_MATMUL_DESC_AMAX_D_POINTER] = FIELD(LtProduct, largest),
    [CUBLASLT_MATMUL_DESC_ALPHA_VECTOR_BATCH_STRIDE] = FIELD(LtProduct, alpha_step),
    [CUBLASLT_MATMUL_DESC_SM_COUNT_TARGET] = FIELD(LtProduct, multiprocessors),
    [CUBLASLT_MATMUL_DESC_FAST_ACCUM] = FIELD(LtProduct, sums_fast),
    [CUBLASLT_MATMUL_DESC_TRANSC] = FIELD(LtProduct, refused.op_c),
    [CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_SCALE_POINTER] = FIELD(LtProduct, refused.aux_scale),
    [CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_AMAX_POINTER] = FIELD(LtProduct, refused.aux_largest),
    [CUBLASLT_MATMUL_DESC_D_OUT_SCALE_POINTER] = FIELD(LtProduct, refused.block_scales),
    [CUBLASLT_MATMUL_DESC_ATOMIC_SYNC_NUM_CHUNKS_D_ROWS] = FIELD(LtProduct, refused.chunks[0]),
    [CUBLASLT_MATMUL_DESC_ATOMIC_SYNC_NUM_CHUNKS_D_COLS] = FIELD(LtProduct, refused.chunks[1]),
    [CUBLASLT_MATMUL_DESC_ATOMIC_SYNC_IN_COUNTERS_POINTER] = FIELD(LtProduct, refused.counters[0]),
    [CUBLASLT_MATMUL_DESC_ATOMIC_SYNC_OUT_COUNTERS_POINTER] = FIELD(LtProduct, refused.counters[1]),
    [CUBLASLT_MATMUL_DESC_A_SCALE_MODE] = FIELD(LtProduct, refused.scale_modes[0]),
    [CUBLASLT_MATMUL_DESC_B_SCALE_MODE] = FIELD(LtProduct, refused.scale_modes[1]),
    [CUBLASLT_MATMUL_DESC_C_SCALE_MODE] = FIELD(LtProduct, refused.scale_modes[2]),
    [CUBLASLT_MATMUL_DESC_D_SCALE_MODE] = FIELD(LtProduct, refused.scale_modes[3]),
    [CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_SCALE_MODE] = FIELD(LtProduct, refused.scale_modes[4]),
    [CUBLASLT_MATMUL_DESC_D_OUT_SCALE_MODE] = FIELD(LtProduct, refused.scale_modes[5]),
};

static const Attribute transform_attributes[] = {
    [CUBLASLT_MATRIX_TRANSFORM_DESC_SCALE_TYPE] = FIELD(LtTransform, scalars),
    [CUBLASLT_MATRIX_TRANSFORM_DESC_POINTER_MODE] = FIELD(LtTransform, pointer_mode),
    [CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSA] = FIELD(LtTransform, op_a),
    [CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSB] = FIELD(LtTransform, op_b),
};

static const Attribute preference_attributes[] = {
    [CUBLASLT_MATMUL_PREF_SEARCH_MODE] = FIELD(Preference, search),
    [CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES] = FIELD(Preference, workspace_bytes),
    [CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK] = FIELD(Preference, reductions),
    [CUBLASLT_MATMUL_PREF_MAX_WAVES_COUNT] = FIELD(Preference, waves),
    [CUBLASLT_MATMUL_PREF_IMPL_MASK] = FIELD(Preference, implementations),
    [CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES] = FIELD(Preference, alignments[0]),
    [CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES] = FIELD(Preference, alignments[1]),
    [CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES] = FIELD(Preference, alignments[2]),
    [CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES] = FIELD(Preference, alignments[3]),
};

typedef struct {
    uint32_t tag; // and one more, in a descriptor that we allocated
    size_t size;
    Attributes attributes;
} DescriptorKind;

static const DescriptorKind layouts = {0x4c744c00, sizeof(LtLayout), ATTRIBUTES(layout_attributes)};
static const DescriptorKind products = {0x4c744d00, sizeof(LtProduct),
                                        ATTRIBUTES(product_attributes)};
static const DescriptorKind transforms = {0x4c745400, sizeof(LtTransform),
                                          ATTRIBUTES(transform_attributes)};
static const DescriptorKind preferences = {0x4c745000, sizeof(Preference),
                                           ATTRIBUTES(preference_attributes)};

// Room for a descriptor of any kind.
typedef union Allocated {
    struct {
        uint32_t tag;
        union Allocated *next;
    } spare;
    cublasLtMatmulDescOpaque_t largest;
} Allocated;

static pthread_mutex_t spares_lock = PTHREAD_MUTEX_INITIALIZER;
static Allocated *spares;

static uint32_t tag_of(const void *object) {
    uint32_t tag = 0;
    if (object) memcpy(&tag, object, sizeof tag);
    return tag;
}

static void *find(const DescriptorKind *kind, void *object) {
    return (tag_of(object) & ~1U) == kind->tag ? object : NULL;
}

static cublasStatus_t place(const DescriptorKind *kind, void *object, size_t room,
                            const void *contents) {
    if (!object) return CUBLAS_STATUS_INVALID_VALUE;
    if (room < kind->size) return CUBLAS_STATUS_ALLOC_FAILED;
    memcpy(object, contents, kind->size);
    memcpy(object, &kind->tag, sizeof kind->tag);
    return CUBLAS_STATUS_SUCCESS;
}

static cublasStatus_t create(const DescriptorKind *kind, void *result, const void *contents) {
    if (!result) return CUBLAS_STATUS_INVALID_VALUE;
    pthread_mutex_lock(&spares_lock);
    Allocated *object = spares;
    if (object) spares = object->spare.next;
    pthread_mutex_unlock(&spares_lock);
    if (!object) object = malloc(sizeof *object);
    if (!object) return CUBLAS_STATUS_ALLOC_FAILED;
    memcpy(object, contents, kind->size);
    object->spare.tag = kind->tag + 1;
    memcpy(result, (const void *)&object, sizeof(void *));
    return CUBLAS_STATUS_SUCCESS;
}

static cublasStatus_t destroy(const DescriptorKind *kind, void *object) {
    if (!object) return CUBLAS_STATUS_SUCCESS;
    if (tag_of(object) != kind->tag + 1) return CUBLAS_STATUS_INVALID_VALUE;
    pthread_mutex_lock(&spares_lock);
    *(Allocated *)object = (Allocated){.spare = {0, spares}};
    spares = object;
    pthread_mutex_unlock(&spares_lock);
    return CUBLAS_STATUS_SUCCESS;
}

const LtProduct *find_product(cublasLtMatmulDesc_t product) { return find(&products, product); }
const LtTransform *find_transform(cublasLtMatrixTransformDesc_t transform) {
    return find(&transforms, transform);
}

cublasStatus_t laid_out(cublasLtMatrixLayout_t descriptor, int operation, Matrix *matrix,
                        int *batch) {
    const LtLayout *layout = find(&layouts, descriptor);
    if (!layout || layout->batch < 0) return CUBLAS_STATUS_INVALID_VALUE;
    if ((unsigned)layout->order > CUBLASLT_ORDER_ROW || layout->plane_offset ||
        layout->batch_mode || !type_info((cudaDataType)layout->type))
        return CUBLAS_STATUS_NOT_SUPPORTED;
    Matrix stored = dense((cudaDataType)layout->type, NULL,
                          layout->order == CUBLASLT_ORDER_ROW ? CUBLAS_OP_T : CUBLAS_OP_N,
                          (Index)layout->rows, (Index)layout->columns, layout->ld);
    stored.view.batch_step = layout->batch_step;
    *matrix = apply_operation(stored, (cublasOperation_t)operation);
    *batch = layout->batch;
    return matrix->is_too_large ? CUBLAS_STATUS_NOT_SUPPORTED
           : matrix->invalid    ? CUBLAS_STATUS_INVALID_VALUE
                                : CUBLAS_STATUS_SUCCESS;
}

// Programs may pass a cuBLAS handle for one of these.
cublasStatus_t cublasLtCreate(cublasLtHandle_t *handle) {
    if (!handle) return CUBLAS_STATUS_INVALID_VALUE;
    cublasHandle_t made = NULL;
    cublasStatus_t status = cublasCreate_v2(&made);
    *handle = (cublasLtHandle_t)made;
    return status;
}

cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) {
    return cublasDestroy_v2((cublasHandle_t)handle);
}

size_t cublasLtGetVersion(void) { return CUBLAS_VERSION; }
size_t cublasLtGetCudartVersion(void) { return cublasGetCudartVersion(); }
const char *cublasLtGetStatusName(cublasStatus_t status) { return cublasGetStatusName(status); }
const char *cublasLtGetStatusString(cublasStatus_t status) { return cublasGetStatusString(status); }
cublasStatus_t cublasLtGetProperty(libraryPropertyType property, int *value) {
    return cublasGetProperty(property, value);
}

// We use none of the instructions that it can forbid.
unsigned cublasLtDisableCpuInstructionsSetMask(unsigned mask) {
    static atomic_uint forbidden;
    return atomic_exchange(&forbidden, mask);
}

// `parameters` are those that Create and Init have after the object, each after a comma. What
// follows them is the new descriptor's contents.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define UNWRAP(...) __VA_ARGS__
#define DESCRIPTOR(Name, Type, Enum, kind, object, parameters, ...)                                \
    _Static_assert(sizeof(Type) <= sizeof(Name##Opaque_t), "a program's memory holds one");        \
    cublasStatus_t Name##Create(Name##_t *object UNWRAP parameters) {                              \
        return create(&kind, (void *)object, &(Type){__VA_ARGS__});                                \
    }                                                                                              \
    cublasStatus_t Name##Init_internal(Name##_t object, size_t size UNWRAP parameters) {           \
        return place(&kind, object, size, &(Type){__VA_ARGS__});                                   \
    }                                                                                              \
    cublasStatus_t Name##Destroy(Name##_t object) { return destroy(&kind, object); }               \
    cublasStatus_t Name##SetAttribute(Name##_t object, Enum attribute, const void *value,          \
                                      size_t size) {                                               \
        return set_attribute(kind.attributes, find(&kind, object), attribute, value, size);        \
    }                                                                                              \
    cublasStatus_t Name##GetAttribute(Name##_t object, Enum attribute, void *value, size_t size,   \
                                      size_t *written) {                                           \
        return get_attribute(kind.attributes, find(&kind, object), attribute, value, size,         \
                             written);                                                             \
    }
// NOLINTEND(bugprone-macro-parentheses)

DESCRIPTOR(cublasLtMatrixLayout, LtLayout, cublasLtMatrixLayoutAttribute_t, layouts, layout,
           (, cudaDataType type, uint64_t rows, uint64_t columns, int64_t ld), .type = type,
           .batch = 1, .rows = rows, .columns = columns, .ld = ld)
DESCRIPTOR(cublasLtMatmulDesc, LtProduct, cublasLtMatmulDescAttributes_t, products, product,
           (, cublasComputeType_t compute, cudaDataType scalars), .compute = compute,
           .scalars = scalars, .fill = CUBLAS_FILL_MODE_FULL, .epilogue = CUBLASLT_EPILOGUE_DEFAULT,
           .bias_type = DEFAULT_TYPE, .aux_type = DEFAULT_TYPE)
DESCRIPTOR(cublasLtMatrixTransformDesc, LtTransform, cublasLtMatrixTransformDescAttributes_t,
           transforms, transform, (, cudaDataType scalars), .scalars = scalars)
DESCRIPTOR(cublasLtMatmulPreference, Preference, cublasLtMatmulPreferenceAttributes_t, preferences,
           preference, (), .reductions = CUBLASLT_REDUCTION_SCHEME_MASK,
           .alignments = {256, 256, 256, 256}, .implementations = UINT64_MAX)
