// cuBLASLt's functions for finding and tuning an algorithm for a product. We have one algorithm,
// with id 0, which computes every product that we support and has nothing to tune.
#include <string.h>

#include "lt.h"

typedef struct {
    int32_t id, splits;
    uint32_t tile, reduction, swizzling, option, stages;
    uint16_t inner_shape, cluster_shape;
} Configuration;

static const Attribute configuration_rows[] = {
    [CUBLASLT_ALGO_CONFIG_ID] = FIELD(Configuration, id),
    [CUBLASLT_ALGO_CONFIG_SPLITK_NUM] = FIELD(Configuration, splits),
    [CUBLASLT_ALGO_CONFIG_TILE_ID] = FIELD(Configuration, tile),
    [CUBLASLT_ALGO_CONFIG_REDUCTION_SCHEME] = FIELD(Configuration, reduction),
    [CUBLASLT_ALGO_CONFIG_CTA_SWIZZLING] = FIELD(Configuration, swizzling),
    [CUBLASLT_ALGO_CONFIG_CUSTOM_OPTION] = FIELD(Configuration, option),
    [CUBLASLT_ALGO_CONFIG_STAGES_ID] = FIELD(Configuration, stages),
    [CUBLASLT_ALGO_CONFIG_INNER_SHAPE_ID] = FIELD(Configuration, inner_shape),
    [CUBLASLT_ALGO_CONFIG_CLUSTER_SHAPE_ID] = FIELD(Configuration, cluster_shape),
};

static const Attributes configuration = ATTRIBUTES(configuration_rows);

typedef struct {
    uint32_t none, one, pointer_modes, epilogues;
    uint64_t arithmetic;
} Abilities;

static const Abilities abilities = {.one = 1,
                                    .pointer_modes = CUBLASLT_POINTER_MODE_MASK_HOST |
                                                     CUBLASLT_POINTER_MODE_MASK_DEVICE,
                                    .epilogues = 2 * CUBLASLT_EPILOGUE_BGRADB - 1,
                                    .arithmetic = CUBLASLT_NUMERICAL_IMPL_FLAGS_FMA};

// The lists of tiles and stages each hold one entry, which is UNDEFINED.
static const Attribute ability_rows[] = {
    [CUBLASLT_ALGO_CAP_POINTER_MODE_MASK] = FIELD(Abilities, pointer_modes),
    [CUBLASLT_ALGO_CAP_EPILOGUE_MASK] = FIELD(Abilities, epilogues),
    [CUBLASLT_ALGO_CAP_NUMERICAL_IMPL_FLAGS] = FIELD(Abilities, arithmetic),
    [CUBLASLT_ALGO_CAP_STRIDED_BATCH_SUPPORT] = FIELD(Abilities, one),
    [CUBLASLT_ALGO_CAP_OUT_OF_PLACE_RESULT_SUPPORT] = FIELD(Abilities, one),
    [CUBLASLT_ALGO_CAP_MIN_ALIGNMENT_A_BYTES] = FIELD(Abilities, one),
    [CUBLASLT_ALGO_CAP_MIN_ALIGNMENT_B_BYTES] = FIELD(Abilities, one),
    [CUBLASLT_ALGO_CAP_MIN_ALIGNMENT_C_BYTES] = FIELD(Abilities, one),
    [CUBLASLT_ALGO_CAP_MIN_ALIGNMENT_D_BYTES] = FIELD(Abilities, one),
    [CUBLASLT_ALGO_CAP_SPLITK_SUPPORT] = FIELD(Abilities, none),
    [CUBLASLT_ALGO_CAP_REDUCTION_SCHEME_MASK] = FIELD(Abilities, none),
    [CUBLASLT_ALGO_CAP_CTA_SWIZZLING_SUPPORT] = FIELD(Abilities, none),
    [CUBLASLT_ALGO_CAP_UPLO_SUPPORT] = FIELD(Abilities, none),
    [CUBLASLT_ALGO_CAP_TILE_IDS] = FIELD(Abilities, none),
    [CUBLASLT_ALGO_CAP_STAGES_IDS] = FIELD(Abilities, none),
    [CUBLASLT_ALGO_CAP_CUSTOM_OPTION_MAX] = FIELD(Abilities, none),
    [CUBLASLT_ALGO_CAP_CUSTOM_MEMORY_ORDER] = FIELD(Abilities, none),
    [CUBLASLT_ALGO_CAP_LD_NEGATIVE] = FIELD(Abilities, none),
    [CUBLASLT_ALGO_CAP_ATOMIC_SYNC] = FIELD(Abilities, none),
    [CUBLASLT_ALGO_CAP_POINTER_ARRAY_BATCH_SUPPORT] = FIELD(Abilities, none),
    [CUBLASLT_ALGO_CAP_FLOATING_POINT_EMULATION_SUPPORT] = FIELD(Abilities, none),
};

static cublasLtMatmulAlgo_t the_algorithm(void) {
    cublasLtMatmulAlgo_t algorithm = {{0}};
    memcpy(&algorithm, &(Configuration){.splits = 1}, sizeof(Configuration));
    return algorithm;
}

cublasStatus_t cublasLtMatmulAlgoGetIds(cublasLtHandle_t handle, cublasComputeType_t compute,
                                        cudaDataType scalars, cudaDataType a_type,
                                        cudaDataType b_type, cudaDataType c_type,
                                        cudaDataType d_type, int wanted, int ids[], int *found) {
    cublasStatus_t status = check_handle((cublasHandle_t)handle, wanted > 0 && ids && found);
    if (status != CUBLAS_STATUS_SUCCESS) return status;
    *found = lt_product_types(compute, scalars, (cudaDataType[]){a_type, b_type, c_type, d_type}) !=
             NULL;
    ids[0] = 0;
    return status;
}

cublasStatus_t cublasLtMatmulAlgoInit(cublasLtHandle_t handle, cublasComputeType_t compute,
                                      cudaDataType scalars, cudaDataType a_type,
                                      cudaDataType b_type, cudaDataType c_type, cudaDataType d_type,
                                      int id, cublasLtMatmulAlgo_t *algorithm) {
    cublasStatus_t status = check_handle((cublasHandle_t)handle, algorithm != NULL);
    if (status != CUBLAS_STATUS_SUCCESS) return status;
    if (id != 0 ||
        !lt_product_types(compute, scalars, (cudaDataType[]){a_type, b_type, c_type, d_type}))
        return CUBLAS_STATUS_NOT_SUPPORTED;
    *algorithm = the_algorithm();
    return status;
}

cublasStatus_t cublasLtMatmulAlgoCapGetAttribute(const cublasLtMatmulAlgo_t *algorithm,
                                                 cublasLtMatmulAlgoCapAttributes_t attribute,
                                                 void *value, size_t size, size_t *written) {
    return get_attribute((Attributes)ATTRIBUTES(ability_rows), algorithm ? &abilities : NULL,
                         attribute, value, size, written);
}

cublasStatus_t cublasLtMatmulAlgoConfigSetAttribute(cublasLtMatmulAlgo_t *algorithm,
                                                    cublasLtMatmulAlgoConfigAttributes_t attribute,
                                                    const void *value, size_t size) {
    return set_attribute(configuration, algorithm, attribute, value, size);
}

cublasStatus_t cublasLtMatmulAlgoConfigGetAttribute(const cublasLtMatmulAlgo_t *algorithm,
                                                    cublasLtMatmulAlgoConfigAttributes_t attribute,
                                                    void *value, size_t size, size_t *written) {
    return get_attribute(configuration, algorithm, attribute, value, size, written);
}

cublasStatus_t cublasLtMatmulAlgoCheck(cublasLtHandle_t handle, cublasLtMatmulDesc_t product,
                                       cublasLtMatrixLayout_t a_layout,
                                       cublasLtMatrixLayout_t b_layout,
                                       cublasLtMatrixLayout_t c_layout,
                                       cublasLtMatrixLayout_t d_layout,
                                       const cublasLtMatmulAlgo_t *algorithm,
                                       cublasLtMatmulHeuristicResult_t *result) {
    if (!algorithm || !result) return CUBLAS_STATUS_INVALID_VALUE;
    LtWork work;
    cublasStatus_t status = describe_product(
        &work, handle, product, (cublasLtMatrixLayout_t[]){a_layout, b_layout, c_layout, d_layout});
    *result = (cublasLtMatmulHeuristicResult_t){*algorithm, .state = status, .wavesCount = 1};
    return status;
}

cublasStatus_t
cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t handle, cublasLtMatmulDesc_t product,
                               cublasLtMatrixLayout_t a_layout, cublasLtMatrixLayout_t b_layout,
                               cublasLtMatrixLayout_t c_layout, cublasLtMatrixLayout_t d_layout,
                               cublasLtMatmulPreference_t preference, int wanted,
                               cublasLtMatmulHeuristicResult_t results[], int *found) {
    if (!preference || wanted < 1 || !found) return CUBLAS_STATUS_INVALID_VALUE;
    const cublasLtMatmulAlgo_t algorithm = the_algorithm();
    cublasStatus_t status = cublasLtMatmulAlgoCheck(handle, product, a_layout, b_layout, c_layout,
                                                    d_layout, &algorithm, results);
    *found = status == CUBLAS_STATUS_SUCCESS;
    return status;
}
