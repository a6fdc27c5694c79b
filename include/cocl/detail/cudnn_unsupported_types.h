// The types and constants that only the functions in cudnn_unsupported.h take.
#pragma once

typedef struct cudnnAttnStruct *cudnnAttnDescriptor_t;
typedef struct cudnnCTCLossStruct *cudnnCTCLossDescriptor_t;
typedef struct cudnnRNNStruct *cudnnRNNDescriptor_t;
typedef struct cudnnRNNDataStruct *cudnnRNNDataDescriptor_t;
typedef struct cudnnSeqDataStruct *cudnnSeqDataDescriptor_t;
typedef struct cudnnSpatialTransformerStruct *cudnnSpatialTransformerDescriptor_t;
typedef struct cudnnTensorTransformStruct *cudnnTensorTransformDescriptor_t;
typedef struct cudnnAlgorithmStruct *cudnnAlgorithmDescriptor_t;
typedef struct cudnnAlgorithmPerformanceStruct *cudnnAlgorithmPerformance_t;
typedef struct cudnnFusedOpsConstParamStruct *cudnnFusedOpsConstParamPack_t;
typedef struct cudnnFusedOpsPlanStruct *cudnnFusedOpsPlan_t;
typedef struct cudnnFusedOpsVariantParamStruct *cudnnFusedOpsVariantParamPack_t;
typedef struct cudnnPersistentRNNPlan *cudnnPersistentRNNPlan_t;
typedef struct cudnnRuntimeTag_t cudnnRuntimeTag_t;

// Attention.
#define CUDNN_ATTN_DISABLE_PROJ_BIASES 0
#define CUDNN_ATTN_ENABLE_PROJ_BIASES 2U
#define CUDNN_ATTN_QUERYMAP_ALL_TO_ONE 0
#define CUDNN_ATTN_QUERYMAP_ONE_TO_ONE 1U
#define CUDNN_ATTN_WKIND_COUNT 8
#define CUDNN_SEQDATA_DIM_COUNT 4
typedef enum {
    CUDNN_MH_ATTN_Q_WEIGHTS,
    CUDNN_MH_ATTN_K_WEIGHTS,
    CUDNN_MH_ATTN_V_WEIGHTS,
    CUDNN_MH_ATTN_O_WEIGHTS,
    CUDNN_MH_ATTN_Q_BIASES,
    CUDNN_MH_ATTN_K_BIASES,
    CUDNN_MH_ATTN_V_BIASES,
    CUDNN_MH_ATTN_O_BIASES
} cudnnMultiHeadAttnWeightKind_t;
typedef enum {
    CUDNN_SEQDATA_TIME_DIM,
    CUDNN_SEQDATA_BATCH_DIM,
    CUDNN_SEQDATA_BEAM_DIM,
    CUDNN_SEQDATA_VECT_DIM
} cudnnSeqDataAxis_t;

// The CTC loss.
typedef enum { CUDNN_CTC_ZERO_OOB_GRADIENTS, CUDNN_CTC_SKIP_OOB_GRADIENTS } cudnnCTCGradMode_t;
typedef enum {
    CUDNN_CTC_LOSS_ALGO_DETERMINISTIC,
    CUDNN_CTC_LOSS_ALGO_NON_DETERMINISTIC
} cudnnCTCLossAlgo_t;
typedef enum {
    CUDNN_LOSS_NORMALIZATION_NONE,
    CUDNN_LOSS_NORMALIZATION_SOFTMAX
} cudnnLossNormalizationMode_t;

// Recurrent networks.
#define CUDNN_RNN_PADDED_IO_DISABLED 0
#define CUDNN_RNN_PADDED_IO_ENABLED 1U
typedef unsigned cudnnRNNPaddingMode_t;
typedef enum { CUDNN_UNIDIRECTIONAL, CUDNN_BIDIRECTIONAL } cudnnDirectionMode_t;
typedef enum { CUDNN_FWD_MODE_INFERENCE, CUDNN_FWD_MODE_TRAINING } cudnnForwardMode_t;
typedef enum {
    CUDNN_RNN_ALGO_STANDARD,
    CUDNN_RNN_ALGO_PERSIST_STATIC,
    CUDNN_RNN_ALGO_PERSIST_DYNAMIC,
    CUDNN_RNN_ALGO_PERSIST_STATIC_SMALL_H,
    CUDNN_RNN_ALGO_COUNT
} cudnnRNNAlgo_t;
typedef enum {
    CUDNN_RNN_NO_BIAS,
    CUDNN_RNN_SINGLE_INP_BIAS,
    CUDNN_RNN_DOUBLE_BIAS,
    CUDNN_RNN_SINGLE_REC_BIAS
} cudnnRNNBiasMode_t;
typedef enum { CUDNN_RNN_CLIP_NONE, CUDNN_RNN_CLIP_MINMAX } cudnnRNNClipMode_t;
typedef enum {
    CUDNN_RNN_DATA_LAYOUT_SEQ_MAJOR_UNPACKED,
    CUDNN_RNN_DATA_LAYOUT_SEQ_MAJOR_PACKED,
    CUDNN_RNN_DATA_LAYOUT_BATCH_MAJOR_UNPACKED
} cudnnRNNDataLayout_t;
typedef enum { CUDNN_LINEAR_INPUT, CUDNN_SKIP_INPUT } cudnnRNNInputMode_t;
typedef enum { CUDNN_RNN_RELU, CUDNN_RNN_TANH, CUDNN_LSTM, CUDNN_GRU } cudnnRNNMode_t;
typedef enum { CUDNN_WGRAD_MODE_ADD, CUDNN_WGRAD_MODE_SET } cudnnWgradMode_t;

// Other layers.
typedef enum { CUDNN_DIVNORM_PRECOMPUTED_MEANS } cudnnDivNormMode_t;
typedef enum { CUDNN_TRANSFORM_FOLD, CUDNN_TRANSFORM_UNFOLD } cudnnFoldingDirection_t;
typedef enum { CUDNN_NORM_ALGO_STANDARD, CUDNN_NORM_ALGO_PERSIST } cudnnNormAlgo_t;
typedef enum { CUDNN_NORM_PER_ACTIVATION, CUDNN_NORM_PER_CHANNEL } cudnnNormMode_t;
typedef enum {
    CUDNN_NORM_OPS_NORM,
    CUDNN_NORM_OPS_NORM_ACTIVATION,
    CUDNN_NORM_OPS_NORM_ADD_ACTIVATION
} cudnnNormOps_t;
typedef enum { CUDNN_SAMPLER_BILINEAR } cudnnSamplerType_t;

// Fused operations.
typedef enum {
    CUDNN_FUSED_SCALE_BIAS_ACTIVATION_CONV_BNSTATS,
    CUDNN_FUSED_SCALE_BIAS_ACTIVATION_WGRAD,
    CUDNN_FUSED_BN_FINALIZE_STATISTICS_TRAINING,
    CUDNN_FUSED_BN_FINALIZE_STATISTICS_INFERENCE,
    CUDNN_FUSED_CONV_SCALE_BIAS_ADD_ACTIVATION,
    CUDNN_FUSED_SCALE_BIAS_ADD_ACTIVATION_GEN_BITMASK,
    CUDNN_FUSED_DACTIVATION_FORK_DBATCHNORM
} cudnnFusedOps_t;
typedef enum {
    CUDNN_PTR_NULL,
    CUDNN_PTR_ELEM_ALIGNED,
    CUDNN_PTR_16B_ALIGNED
} cudnnFusedOpsPointerPlaceHolder_t;
typedef enum {
    CUDNN_PARAM_XDESC,
    CUDNN_PARAM_XDATA_PLACEHOLDER,
    CUDNN_PARAM_BN_MODE,
    CUDNN_PARAM_BN_EQSCALEBIAS_DESC,
    CUDNN_PARAM_BN_EQSCALE_PLACEHOLDER,
    CUDNN_PARAM_BN_EQBIAS_PLACEHOLDER,
    CUDNN_PARAM_ACTIVATION_DESC,
    CUDNN_PARAM_CONV_DESC,
    CUDNN_PARAM_WDESC,
    CUDNN_PARAM_WDATA_PLACEHOLDER,
    CUDNN_PARAM_DWDESC,
    CUDNN_PARAM_DWDATA_PLACEHOLDER,
    CUDNN_PARAM_YDESC,
    CUDNN_PARAM_YDATA_PLACEHOLDER,
    CUDNN_PARAM_DYDESC,
    CUDNN_PARAM_DYDATA_PLACEHOLDER,
    CUDNN_PARAM_YSTATS_DESC,
    CUDNN_PARAM_YSUM_PLACEHOLDER,
    CUDNN_PARAM_YSQSUM_PLACEHOLDER,
    CUDNN_PARAM_BN_SCALEBIAS_MEANVAR_DESC,
    CUDNN_PARAM_BN_SCALE_PLACEHOLDER,
    CUDNN_PARAM_BN_BIAS_PLACEHOLDER,
    CUDNN_PARAM_BN_SAVED_MEAN_PLACEHOLDER,
    CUDNN_PARAM_BN_SAVED_INVSTD_PLACEHOLDER,
    CUDNN_PARAM_BN_RUNNING_MEAN_PLACEHOLDER,
    CUDNN_PARAM_BN_RUNNING_VAR_PLACEHOLDER,
    CUDNN_PARAM_ZDESC,
    CUDNN_PARAM_ZDATA_PLACEHOLDER,
    CUDNN_PARAM_BN_Z_EQSCALEBIAS_DESC,
    CUDNN_PARAM_BN_Z_EQSCALE_PLACEHOLDER,
    CUDNN_PARAM_BN_Z_EQBIAS_PLACEHOLDER,
    CUDNN_PARAM_ACTIVATION_BITMASK_DESC,
    CUDNN_PARAM_ACTIVATION_BITMASK_PLACEHOLDER,
    CUDNN_PARAM_DXDESC,
    CUDNN_PARAM_DXDATA_PLACEHOLDER,
    CUDNN_PARAM_DZDESC,
    CUDNN_PARAM_DZDATA_PLACEHOLDER,
    CUDNN_PARAM_BN_DSCALE_PLACEHOLDER,
    CUDNN_PARAM_BN_DBIAS_PLACEHOLDER
} cudnnFusedOpsConstParamLabel_t;
typedef enum {
    CUDNN_PTR_XDATA,
    CUDNN_PTR_BN_EQSCALE,
    CUDNN_PTR_BN_EQBIAS,
    CUDNN_PTR_WDATA,
    CUDNN_PTR_DWDATA,
    CUDNN_PTR_YDATA,
    CUDNN_PTR_DYDATA,
    CUDNN_PTR_YSUM,
    CUDNN_PTR_YSQSUM,
    CUDNN_PTR_WORKSPACE,
    CUDNN_PTR_BN_SCALE,
    CUDNN_PTR_BN_BIAS,
    CUDNN_PTR_BN_SAVED_MEAN,
    CUDNN_PTR_BN_SAVED_INVSTD,
    CUDNN_PTR_BN_RUNNING_MEAN,
    CUDNN_PTR_BN_RUNNING_VAR,
    CUDNN_PTR_ZDATA,
    CUDNN_PTR_BN_Z_EQSCALE,
    CUDNN_PTR_BN_Z_EQBIAS,
    CUDNN_PTR_ACTIVATION_BITMASK,
    CUDNN_PTR_DXDATA,
    CUDNN_PTR_DZDATA,
    CUDNN_PTR_BN_DSCALE,
    CUDNN_PTR_BN_DBIAS,
    CUDNN_SCALAR_SIZE_T_WORKSPACE_SIZE_IN_BYTES = 100,
    CUDNN_SCALAR_INT64_T_BN_ACCUMULATION_COUNT,
    CUDNN_SCALAR_DOUBLE_BN_EXP_AVG_FACTOR,
    CUDNN_SCALAR_DOUBLE_BN_EPSILON
} cudnnFusedOpsVariantParamLabel_t;

// Logging.
#define CUDNN_SEV_ERROR_EN 2U
#define CUDNN_SEV_WARNING_EN 4U
#define CUDNN_SEV_INFO_EN 8U
typedef enum {
    CUDNN_ERRQUERY_RAWCODE,
    CUDNN_ERRQUERY_NONBLOCKING,
    CUDNN_ERRQUERY_BLOCKING
} cudnnErrQueryMode_t;
typedef enum {
    CUDNN_SEV_FATAL,
    CUDNN_SEV_ERROR,
    CUDNN_SEV_WARNING,
    CUDNN_SEV_INFO
} cudnnSeverity_t;
typedef struct cudnnDebugStruct {
    unsigned cudnn_version;
    cudnnStatus_t cudnnStatus;
    unsigned time_sec, time_usec, time_delta;
    cudnnHandle_t handle;
    cudaStream_t stream;
    unsigned long long pid, tid;
    int cudaDeviceId, reserved[15];
} cudnnDebug_t;
typedef void (*cudnnCallback_t)(cudnnSeverity_t, void *, const cudnnDebug_t *, const char *);
