// Creates the handle and descriptors of cuBLASLt, the second API for matrix products, and sets and
// gets their attributes. The values are checked when a product uses them.
#include <string.h>

#include "libraries/common/handles.h"
#include "lt.h"

// There is one algorithm, so nothing reads these.
typedef struct {
    uint64_t workspace_bytes;
    uint32_t alignments[4];
} Preference;

typedef struct {
    size_t offset, size;
} Attribute;
#define FIELD(Type, field)                                                                         \
    { offsetof(Type, field), sizeof(__typeof__(((Type *)0)->field)) }

static const Attribute layout_attributes[] = {
    [CUBLASLT_MATRIX_LAYOUT_TYPE] = FIELD(LtLayout, type),
    [CUBLASLT_MATRIX_LAYOUT_ORDER] = FIELD(LtLayout, order),
    [CUBLASLT_MATRIX_LAYOUT_ROWS] = FIELD(LtLayout, rows),
    [CUBLASLT_MATRIX_LAYOUT_COLS] = FIELD(LtLayout, columns),
    [CUBLASLT_MATRIX_LAYOUT_LD] = FIELD(LtLayout, ld),
    [CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT] = FIELD(LtLayout, batch),
    [CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET] = FIELD(LtLayout, batch_step),
};

static const Attribute product_attributes[] = {
    [CUBLASLT_MATMUL_DESC_COMPUTE_TYPE] = FIELD(LtProduct, compute),
    [CUBLASLT_MATMUL_DESC_SCALE_TYPE] = FIELD(LtProduct, scalars),
    [CUBLASLT_MATMUL_DESC_POINTER_MODE] = FIELD(LtProduct, pointer_mode),
    [CUBLASLT_MATMUL_DESC_TRANSA] = FIELD(LtProduct, op_a),
    [CUBLASLT_MATMUL_DESC_TRANSB] = FIELD(LtProduct, op_b),
    [CUBLASLT_MATMUL_DESC_EPILOGUE] = FIELD(LtProduct, epilogue),
    [CUBLASLT_MATMUL_DESC_BIAS_POINTER] = FIELD(LtProduct, bias),
    [CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE] = FIELD(LtProduct, bias_step),
    [CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE] = FIELD(LtProduct, bias_type),
};

static const Attribute preference_attributes[] = {
    [CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES] = FIELD(Preference, workspace_bytes),
    [CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES] = FIELD(Preference, alignments[0]),
    [CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES] = FIELD(Preference, alignments[1]),
    [CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES] = FIELD(Preference, alignments[2]),
    [CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES] = FIELD(Preference, alignments[3]),
};

typedef struct {
    HandleSet objects;
    size_t size;
    const Attribute *attributes;
    size_t attribute_count;
} DescriptorKind;
#define KIND(Type, table)                                                                          \
    { HANDLE_SET_INIT, sizeof(Type), table, sizeof(table) / sizeof(Attribute) }

static DescriptorKind layouts = KIND(LtLayout, layout_attributes);
static DescriptorKind products = KIND(LtProduct, product_attributes);
static DescriptorKind preferences = KIND(Preference, preference_attributes);

static cublasStatus_t create(DescriptorKind *kind, void *result, const void *contents) {
    if (!result) return CUBLAS_STATUS_INVALID_VALUE;
    void *object = handle_create(&kind->objects, kind->size);
    if (!object) return CUBLAS_STATUS_ALLOC_FAILED;
    memcpy(object, contents, kind->size);
    memcpy(result, (const void *)&object, sizeof object);
    return CUBLAS_STATUS_SUCCESS;
}

static cublasStatus_t destroy(DescriptorKind *kind, void *object) {
    if (!object) return CUBLAS_STATUS_SUCCESS;
    if (!handle_exists(&kind->objects, object)) return CUBLAS_STATUS_INVALID_VALUE;
    handle_destroy(&kind->objects, object);
    return CUBLAS_STATUS_SUCCESS;
}

static cublasStatus_t check_attribute(DescriptorKind *kind, const void *object,
                                      unsigned attribute) {
    if (!handle_exists(&kind->objects, object)) return CUBLAS_STATUS_INVALID_VALUE;
    bool known = attribute < kind->attribute_count && kind->attributes[attribute].size;
    return known ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_SUPPORTED;
}

static cublasStatus_t set(DescriptorKind *kind, void *object, unsigned attribute, const void *value,
                          size_t size) {
    cublasStatus_t status = check_attribute(kind, object, attribute);
    if (status != CUBLAS_STATUS_SUCCESS) return status;
    if (!value || size != kind->attributes[attribute].size) return CUBLAS_STATUS_INVALID_VALUE;
    memcpy((char *)object + kind->attributes[attribute].offset, value, size);
    return CUBLAS_STATUS_SUCCESS;
}

// A size of 0 asks for the size.
static cublasStatus_t get(DescriptorKind *kind, const void *object, unsigned attribute, void *value,
                          size_t size, size_t *written) {
    cublasStatus_t status = check_attribute(kind, object, attribute);
    if (status != CUBLAS_STATUS_SUCCESS) return status;
    Attribute field = kind->attributes[attribute];
    if (size ? !value || size != field.size : !written) return CUBLAS_STATUS_INVALID_VALUE;
    if (size) memcpy(value, (const char *)object + field.offset, size);
    if (written) *written = field.size;
    return CUBLAS_STATUS_SUCCESS;
}

const LtLayout *find_layout(cublasLtMatrixLayout_t layout) {
    return handle_exists(&layouts.objects, layout) ? (const LtLayout *)layout : NULL;
}

const LtProduct *find_product(cublasLtMatmulDesc_t product) {
    return handle_exists(&products.objects, product) ? (const LtProduct *)product : NULL;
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

cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t *layout, cudaDataType type,
                                          uint64_t rows, uint64_t columns, int64_t ld) {
    LtLayout contents = {.type = type, .batch = 1, .rows = rows, .columns = columns, .ld = ld};
    return create(&layouts, (void *)layout, &contents);
}

cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t *product, cublasComputeType_t compute,
                                        cudaDataType scalars) {
    LtProduct contents = {.compute = compute,
                          .scalars = scalars,
                          .epilogue = CUBLASLT_EPILOGUE_DEFAULT,
                          .bias_type = TYPE_OF_RESULT};
    return create(&products, (void *)product, &contents);
}

cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t *preference) {
    return create(&preferences, (void *)preference, &(Preference){0, {256, 256, 256, 256}});
}

#define DESCRIPTOR(Name, Enum, kind, object)                                                       \
    cublasStatus_t Name##Destroy(Name##_t object) { return destroy(&(kind), object); }             \
    cublasStatus_t Name##SetAttribute(Name##_t object, Enum attribute, const void *value,          \
                                      size_t size) {                                               \
        return set(&(kind), object, attribute, value, size);                                       \
    }                                                                                              \
    cublasStatus_t Name##GetAttribute(Name##_t object, Enum attribute, void *value, size_t size,   \
                                      size_t *written) {                                           \
        return get(&(kind), object, attribute, value, size, written);                              \
    }

DESCRIPTOR(cublasLtMatrixLayout, cublasLtMatrixLayoutAttribute_t, layouts, layout)
DESCRIPTOR(cublasLtMatmulDesc, cublasLtMatmulDescAttributes_t, products, product)
DESCRIPTOR(cublasLtMatmulPreference, cublasLtMatmulPreferenceAttributes_t, preferences, preference)
