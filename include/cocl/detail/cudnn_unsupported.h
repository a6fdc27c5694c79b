// The functions of cuDNN that cocl lacks. Each links, says so at its first call, and returns
// CUDNN_STATUS_NOT_SUPPORTED. A row is a name and the types of its parameters, and the file that
// includes this defines COCL_UNSUPPORTED.

// clang-format off
// Recurrent networks.
COCL_UNSUPPORTED(cudnnBuildRNNDynamic, cudnnHandle_t, cudnnRNNDescriptor_t, int)
COCL_UNSUPPORTED(cudnnCreatePersistentRNNPlan, cudnnRNNDescriptor_t, int, cudnnDataType_t,
    cudnnPersistentRNNPlan_t *)
COCL_UNSUPPORTED(cudnnCreateRNNDataDescriptor, cudnnRNNDataDescriptor_t *)
COCL_UNSUPPORTED(cudnnCreateRNNDescriptor, cudnnRNNDescriptor_t *)
COCL_UNSUPPORTED(cudnnDestroyPersistentRNNPlan, cudnnPersistentRNNPlan_t)
COCL_UNSUPPORTED(cudnnDestroyRNNDataDescriptor, cudnnRNNDataDescriptor_t)
COCL_UNSUPPORTED(cudnnDestroyRNNDescriptor, cudnnRNNDescriptor_t)
COCL_UNSUPPORTED(cudnnGetRNNBiasMode, cudnnRNNDescriptor_t, cudnnRNNBiasMode_t *)
COCL_UNSUPPORTED(cudnnGetRNNDataDescriptor, cudnnRNNDataDescriptor_t, cudnnDataType_t *,
    cudnnRNNDataLayout_t *, int *, int *, int *, int, int *, void *)
COCL_UNSUPPORTED(cudnnGetRNNDescriptor, cudnnHandle_t, cudnnRNNDescriptor_t, int *, int *,
    cudnnDropoutDescriptor_t *, cudnnRNNInputMode_t *, cudnnDirectionMode_t *, cudnnRNNMode_t *,
    cudnnRNNAlgo_t *, cudnnDataType_t *)
COCL_UNSUPPORTED(cudnnGetRNNDescriptor_v6, cudnnHandle_t, cudnnRNNDescriptor_t, int *, int *,
    cudnnDropoutDescriptor_t *, cudnnRNNInputMode_t *, cudnnDirectionMode_t *, cudnnRNNMode_t *,
    cudnnRNNAlgo_t *, cudnnDataType_t *)
COCL_UNSUPPORTED(cudnnGetRNNDescriptor_v8, cudnnRNNDescriptor_t, cudnnRNNAlgo_t *, cudnnRNNMode_t *,
    cudnnRNNBiasMode_t *, cudnnDirectionMode_t *, cudnnRNNInputMode_t *, cudnnDataType_t *,
    cudnnDataType_t *, cudnnMathType_t *, int32_t *, int32_t *, int32_t *, int32_t *,
    cudnnDropoutDescriptor_t *, uint32_t *)
COCL_UNSUPPORTED(cudnnGetRNNLinLayerBiasParams, cudnnHandle_t, cudnnRNNDescriptor_t, int,
    cudnnTensorDescriptor_t, cudnnFilterDescriptor_t, const void *, int, cudnnFilterDescriptor_t,
    void **)
COCL_UNSUPPORTED(cudnnGetRNNLinLayerMatrixParams, cudnnHandle_t, cudnnRNNDescriptor_t, int,
    cudnnTensorDescriptor_t, cudnnFilterDescriptor_t, const void *, int, cudnnFilterDescriptor_t,
    void **)
COCL_UNSUPPORTED(cudnnGetRNNMatrixMathType, cudnnRNNDescriptor_t, cudnnMathType_t *)
COCL_UNSUPPORTED(cudnnGetRNNPaddingMode, cudnnRNNDescriptor_t, unsigned *)
COCL_UNSUPPORTED(cudnnGetRNNParamsSize, cudnnHandle_t, cudnnRNNDescriptor_t,
    cudnnTensorDescriptor_t, size_t *, cudnnDataType_t)
COCL_UNSUPPORTED(cudnnGetRNNProjectionLayers, cudnnHandle_t, cudnnRNNDescriptor_t, int *, int *)
COCL_UNSUPPORTED(cudnnGetRNNTempSpaceSizes, cudnnHandle_t, cudnnRNNDescriptor_t, cudnnForwardMode_t,
    cudnnRNNDataDescriptor_t, size_t *, size_t *)
COCL_UNSUPPORTED(cudnnGetRNNTrainingReserveSize, cudnnHandle_t, cudnnRNNDescriptor_t, int,
    const cudnnTensorDescriptor_t *, size_t *)
COCL_UNSUPPORTED(cudnnGetRNNWeightParams, cudnnHandle_t, cudnnRNNDescriptor_t, int32_t, size_t,
    const void *, int32_t, cudnnTensorDescriptor_t, void **, cudnnTensorDescriptor_t, void **)
COCL_UNSUPPORTED(cudnnGetRNNWeightSpaceSize, cudnnHandle_t, cudnnRNNDescriptor_t, size_t *)
COCL_UNSUPPORTED(cudnnGetRNNWorkspaceSize, cudnnHandle_t, cudnnRNNDescriptor_t, int,
    const cudnnTensorDescriptor_t *, size_t *)
COCL_UNSUPPORTED(cudnnRNNBackwardData, cudnnHandle_t, cudnnRNNDescriptor_t, int,
    const cudnnTensorDescriptor_t *, const void *, const cudnnTensorDescriptor_t *, const void *,
    cudnnTensorDescriptor_t, const void *, cudnnTensorDescriptor_t, const void *,
    cudnnFilterDescriptor_t, const void *, cudnnTensorDescriptor_t, const void *,
    cudnnTensorDescriptor_t, const void *, const cudnnTensorDescriptor_t *, void *,
    cudnnTensorDescriptor_t, void *, cudnnTensorDescriptor_t, void *, void *, size_t, void *,
    size_t)
COCL_UNSUPPORTED(cudnnRNNBackwardDataEx, cudnnHandle_t, cudnnRNNDescriptor_t,
    cudnnRNNDataDescriptor_t, const void *, cudnnRNNDataDescriptor_t, const void *,
    cudnnRNNDataDescriptor_t, const void *, cudnnTensorDescriptor_t, const void *,
    cudnnTensorDescriptor_t, const void *, cudnnFilterDescriptor_t, const void *,
    cudnnTensorDescriptor_t, const void *, cudnnTensorDescriptor_t, const void *,
    cudnnRNNDataDescriptor_t, void *, cudnnTensorDescriptor_t, void *, cudnnTensorDescriptor_t,
    void *, cudnnRNNDataDescriptor_t, void *, void *, size_t, void *, size_t)
COCL_UNSUPPORTED(cudnnRNNBackwardData_v8, cudnnHandle_t, cudnnRNNDescriptor_t, const int32_t *,
    cudnnRNNDataDescriptor_t, const void *, const void *, cudnnRNNDataDescriptor_t, void *,
    cudnnTensorDescriptor_t, const void *, const void *, void *, cudnnTensorDescriptor_t,
    const void *, const void *, void *, size_t, const void *, size_t, void *, size_t, void *)
COCL_UNSUPPORTED(cudnnRNNBackwardWeights, cudnnHandle_t, cudnnRNNDescriptor_t, int,
    const cudnnTensorDescriptor_t *, const void *, cudnnTensorDescriptor_t, const void *,
    const cudnnTensorDescriptor_t *, const void *, const void *, size_t, cudnnFilterDescriptor_t,
    void *, const void *, size_t)
COCL_UNSUPPORTED(cudnnRNNBackwardWeightsEx, cudnnHandle_t, cudnnRNNDescriptor_t,
    cudnnRNNDataDescriptor_t, const void *, cudnnTensorDescriptor_t, const void *,
    cudnnRNNDataDescriptor_t, const void *, void *, size_t, cudnnFilterDescriptor_t, void *, void *,
    size_t)
COCL_UNSUPPORTED(cudnnRNNBackwardWeights_v8, cudnnHandle_t, cudnnRNNDescriptor_t, cudnnWgradMode_t,
    const int32_t *, cudnnRNNDataDescriptor_t, const void *, cudnnTensorDescriptor_t, const void *,
    cudnnRNNDataDescriptor_t, const void *, size_t, void *, size_t, void *, size_t, void *)
COCL_UNSUPPORTED(cudnnRNNForward, cudnnHandle_t, cudnnRNNDescriptor_t, cudnnForwardMode_t,
    const int32_t *, cudnnRNNDataDescriptor_t, const void *, cudnnRNNDataDescriptor_t, void *,
    cudnnTensorDescriptor_t, const void *, void *, cudnnTensorDescriptor_t, const void *, void *,
    size_t, const void *, size_t, void *, size_t, void *)
COCL_UNSUPPORTED(cudnnRNNForwardInference, cudnnHandle_t, cudnnRNNDescriptor_t, int,
    const cudnnTensorDescriptor_t *, const void *, cudnnTensorDescriptor_t, const void *,
    cudnnTensorDescriptor_t, const void *, cudnnFilterDescriptor_t, const void *,
    const cudnnTensorDescriptor_t *, void *, cudnnTensorDescriptor_t, void *,
    cudnnTensorDescriptor_t, void *, void *, size_t)
COCL_UNSUPPORTED(cudnnRNNForwardInferenceEx, cudnnHandle_t, cudnnRNNDescriptor_t,
    cudnnRNNDataDescriptor_t, const void *, cudnnTensorDescriptor_t, const void *,
    cudnnTensorDescriptor_t, const void *, cudnnFilterDescriptor_t, const void *,
    cudnnRNNDataDescriptor_t, void *, cudnnTensorDescriptor_t, void *, cudnnTensorDescriptor_t,
    void *, cudnnRNNDataDescriptor_t, const void *, cudnnRNNDataDescriptor_t, void *,
    cudnnRNNDataDescriptor_t, void *, cudnnRNNDataDescriptor_t, void *, void *, size_t)
COCL_UNSUPPORTED(cudnnRNNForwardTraining, cudnnHandle_t, cudnnRNNDescriptor_t, int,
    const cudnnTensorDescriptor_t *, const void *, cudnnTensorDescriptor_t, const void *,
    cudnnTensorDescriptor_t, const void *, cudnnFilterDescriptor_t, const void *,
    const cudnnTensorDescriptor_t *, void *, cudnnTensorDescriptor_t, void *,
    cudnnTensorDescriptor_t, void *, void *, size_t, void *, size_t)
COCL_UNSUPPORTED(cudnnRNNForwardTrainingEx, cudnnHandle_t, cudnnRNNDescriptor_t,
    cudnnRNNDataDescriptor_t, const void *, cudnnTensorDescriptor_t, const void *,
    cudnnTensorDescriptor_t, const void *, cudnnFilterDescriptor_t, const void *,
    cudnnRNNDataDescriptor_t, void *, cudnnTensorDescriptor_t, void *, cudnnTensorDescriptor_t,
    void *, cudnnRNNDataDescriptor_t, const void *, cudnnRNNDataDescriptor_t, void *,
    cudnnRNNDataDescriptor_t, void *, cudnnRNNDataDescriptor_t, void *, void *, size_t, void *,
    size_t)
COCL_UNSUPPORTED(cudnnRNNGetClip, cudnnHandle_t, cudnnRNNDescriptor_t, cudnnRNNClipMode_t *,
    cudnnNanPropagation_t *, double *, double *)
COCL_UNSUPPORTED(cudnnRNNGetClip_v8, cudnnRNNDescriptor_t, cudnnRNNClipMode_t *,
    cudnnNanPropagation_t *, double *, double *)
COCL_UNSUPPORTED(cudnnRNNGetClip_v9, cudnnRNNDescriptor_t, cudnnRNNClipMode_t *, double *, double *)
COCL_UNSUPPORTED(cudnnRNNSetClip, cudnnHandle_t, cudnnRNNDescriptor_t, cudnnRNNClipMode_t,
    cudnnNanPropagation_t, double, double)
COCL_UNSUPPORTED(cudnnRNNSetClip_v8, cudnnRNNDescriptor_t, cudnnRNNClipMode_t,
    cudnnNanPropagation_t, double, double)
COCL_UNSUPPORTED(cudnnRNNSetClip_v9, cudnnRNNDescriptor_t, cudnnRNNClipMode_t, double, double)
COCL_UNSUPPORTED(cudnnSetPersistentRNNPlan, cudnnRNNDescriptor_t, cudnnPersistentRNNPlan_t)
COCL_UNSUPPORTED(cudnnSetRNNAlgorithmDescriptor, cudnnHandle_t, cudnnRNNDescriptor_t,
    cudnnAlgorithmDescriptor_t)
COCL_UNSUPPORTED(cudnnSetRNNBiasMode, cudnnRNNDescriptor_t, cudnnRNNBiasMode_t)
COCL_UNSUPPORTED(cudnnSetRNNDataDescriptor, cudnnRNNDataDescriptor_t, cudnnDataType_t,
    cudnnRNNDataLayout_t, int, int, int, const int *, void *)
COCL_UNSUPPORTED(cudnnSetRNNDescriptor, cudnnHandle_t, cudnnRNNDescriptor_t, int, int,
    cudnnDropoutDescriptor_t, cudnnRNNInputMode_t, cudnnDirectionMode_t, cudnnRNNMode_t,
    cudnnRNNAlgo_t, cudnnDataType_t)
COCL_UNSUPPORTED(cudnnSetRNNDescriptor_v5, cudnnRNNDescriptor_t, int, int, cudnnDropoutDescriptor_t,
    cudnnRNNInputMode_t, cudnnDirectionMode_t, cudnnRNNMode_t, cudnnDataType_t)
COCL_UNSUPPORTED(cudnnSetRNNDescriptor_v6, cudnnHandle_t, cudnnRNNDescriptor_t, int, int,
    cudnnDropoutDescriptor_t, cudnnRNNInputMode_t, cudnnDirectionMode_t, cudnnRNNMode_t,
    cudnnRNNAlgo_t, cudnnDataType_t)
COCL_UNSUPPORTED(cudnnSetRNNDescriptor_v8, cudnnRNNDescriptor_t, cudnnRNNAlgo_t, cudnnRNNMode_t,
    cudnnRNNBiasMode_t, cudnnDirectionMode_t, cudnnRNNInputMode_t, cudnnDataType_t, cudnnDataType_t,
    cudnnMathType_t, int32_t, int32_t, int32_t, int32_t, cudnnDropoutDescriptor_t, uint32_t)
COCL_UNSUPPORTED(cudnnSetRNNMatrixMathType, cudnnRNNDescriptor_t, cudnnMathType_t)
COCL_UNSUPPORTED(cudnnSetRNNPaddingMode, cudnnRNNDescriptor_t, unsigned)
COCL_UNSUPPORTED(cudnnSetRNNProjectionLayers, cudnnHandle_t, cudnnRNNDescriptor_t, int, int)

// Attention.
COCL_UNSUPPORTED(cudnnCreateAttnDescriptor, cudnnAttnDescriptor_t *)
COCL_UNSUPPORTED(cudnnCreateSeqDataDescriptor, cudnnSeqDataDescriptor_t *)
COCL_UNSUPPORTED(cudnnDestroyAttnDescriptor, cudnnAttnDescriptor_t)
COCL_UNSUPPORTED(cudnnDestroySeqDataDescriptor, cudnnSeqDataDescriptor_t)
COCL_UNSUPPORTED(cudnnGetAttnDescriptor, cudnnAttnDescriptor_t, unsigned *, int *, double *,
    cudnnDataType_t *, cudnnDataType_t *, cudnnMathType_t *, cudnnDropoutDescriptor_t *,
    cudnnDropoutDescriptor_t *, int *, int *, int *, int *, int *, int *, int *, int *, int *,
    int *, int *)
COCL_UNSUPPORTED(cudnnGetMultiHeadAttnBuffers, cudnnHandle_t, cudnnAttnDescriptor_t, size_t *,
    size_t *, size_t *)
COCL_UNSUPPORTED(cudnnGetMultiHeadAttnWeights, cudnnHandle_t, cudnnAttnDescriptor_t,
    cudnnMultiHeadAttnWeightKind_t, size_t, const void *, cudnnTensorDescriptor_t, void **)
COCL_UNSUPPORTED(cudnnGetSeqDataDescriptor, cudnnSeqDataDescriptor_t, cudnnDataType_t *, int *, int,
    int *, cudnnSeqDataAxis_t *, size_t *, size_t, int *, void *)
COCL_UNSUPPORTED(cudnnMultiHeadAttnBackwardData, cudnnHandle_t, cudnnAttnDescriptor_t, const int *,
    const int *, const int *, const int *, cudnnSeqDataDescriptor_t, const void *,
    cudnnSeqDataDescriptor_t, void *, const void *, cudnnSeqDataDescriptor_t, void *, const void *,
    cudnnSeqDataDescriptor_t, void *, const void *, size_t, const void *, size_t, void *, size_t,
    void *)
COCL_UNSUPPORTED(cudnnMultiHeadAttnBackwardWeights, cudnnHandle_t, cudnnAttnDescriptor_t,
    cudnnWgradMode_t, cudnnSeqDataDescriptor_t, const void *, cudnnSeqDataDescriptor_t,
    const void *, cudnnSeqDataDescriptor_t, const void *, cudnnSeqDataDescriptor_t, const void *,
    size_t, const void *, void *, size_t, void *, size_t, void *)
COCL_UNSUPPORTED(cudnnMultiHeadAttnForward, cudnnHandle_t, cudnnAttnDescriptor_t, int, const int *,
    const int *, const int *, const int *, cudnnSeqDataDescriptor_t, const void *, const void *,
    cudnnSeqDataDescriptor_t, const void *, cudnnSeqDataDescriptor_t, const void *,
    cudnnSeqDataDescriptor_t, void *, size_t, const void *, size_t, void *, size_t, void *)
COCL_UNSUPPORTED(cudnnSetAttnDescriptor, cudnnAttnDescriptor_t, unsigned, int, double,
    cudnnDataType_t, cudnnDataType_t, cudnnMathType_t, cudnnDropoutDescriptor_t,
    cudnnDropoutDescriptor_t, int, int, int, int, int, int, int, int, int, int, int)
COCL_UNSUPPORTED(cudnnSetSeqDataDescriptor, cudnnSeqDataDescriptor_t, cudnnDataType_t, int,
    const int *, const cudnnSeqDataAxis_t *, size_t, const int *, void *)

// The CTC loss.
COCL_UNSUPPORTED(cudnnCTCLoss, cudnnHandle_t, cudnnTensorDescriptor_t, const void *, const int *,
    const int *, const int *, void *, cudnnTensorDescriptor_t, void *, cudnnCTCLossAlgo_t,
    cudnnCTCLossDescriptor_t, void *, size_t)
COCL_UNSUPPORTED(cudnnCTCLoss_v8, cudnnHandle_t, cudnnCTCLossAlgo_t, cudnnCTCLossDescriptor_t,
    cudnnTensorDescriptor_t, const void *, const int *, const int *, const int *, void *,
    cudnnTensorDescriptor_t, void *, size_t, void *)
COCL_UNSUPPORTED(cudnnCreateCTCLossDescriptor, cudnnCTCLossDescriptor_t *)
COCL_UNSUPPORTED(cudnnDestroyCTCLossDescriptor, cudnnCTCLossDescriptor_t)
COCL_UNSUPPORTED(cudnnGetCTCLossDescriptor, cudnnCTCLossDescriptor_t, cudnnDataType_t *)
COCL_UNSUPPORTED(cudnnGetCTCLossDescriptorEx, cudnnCTCLossDescriptor_t, cudnnDataType_t *,
    cudnnLossNormalizationMode_t *, cudnnNanPropagation_t *)
COCL_UNSUPPORTED(cudnnGetCTCLossDescriptor_v8, cudnnCTCLossDescriptor_t, cudnnDataType_t *,
    cudnnLossNormalizationMode_t *, cudnnNanPropagation_t *, int *)
COCL_UNSUPPORTED(cudnnGetCTCLossDescriptor_v9, cudnnCTCLossDescriptor_t, cudnnDataType_t *,
    cudnnLossNormalizationMode_t *, cudnnCTCGradMode_t *, int *)
COCL_UNSUPPORTED(cudnnGetCTCLossWorkspaceSize, cudnnHandle_t, cudnnTensorDescriptor_t,
    cudnnTensorDescriptor_t, const int *, const int *, const int *, cudnnCTCLossAlgo_t,
    cudnnCTCLossDescriptor_t, size_t *)
COCL_UNSUPPORTED(cudnnGetCTCLossWorkspaceSize_v8, cudnnHandle_t, cudnnCTCLossAlgo_t,
    cudnnCTCLossDescriptor_t, cudnnTensorDescriptor_t, cudnnTensorDescriptor_t, size_t *)
COCL_UNSUPPORTED(cudnnSetCTCLossDescriptor, cudnnCTCLossDescriptor_t, cudnnDataType_t)
COCL_UNSUPPORTED(cudnnSetCTCLossDescriptorEx, cudnnCTCLossDescriptor_t, cudnnDataType_t,
    cudnnLossNormalizationMode_t, cudnnNanPropagation_t)
COCL_UNSUPPORTED(cudnnSetCTCLossDescriptor_v8, cudnnCTCLossDescriptor_t, cudnnDataType_t,
    cudnnLossNormalizationMode_t, cudnnNanPropagation_t, int)
COCL_UNSUPPORTED(cudnnSetCTCLossDescriptor_v9, cudnnCTCLossDescriptor_t, cudnnDataType_t,
    cudnnLossNormalizationMode_t, cudnnCTCGradMode_t, int)

// Spatial transformers.
COCL_UNSUPPORTED(cudnnCreateSpatialTransformerDescriptor, cudnnSpatialTransformerDescriptor_t *)
COCL_UNSUPPORTED(cudnnDestroySpatialTransformerDescriptor, cudnnSpatialTransformerDescriptor_t)
COCL_UNSUPPORTED(cudnnSetSpatialTransformerNdDescriptor, cudnnSpatialTransformerDescriptor_t,
    cudnnSamplerType_t, cudnnDataType_t, int, const int *)
COCL_UNSUPPORTED(cudnnSpatialTfGridGeneratorBackward, cudnnHandle_t,
    cudnnSpatialTransformerDescriptor_t, const void *, void *)
COCL_UNSUPPORTED(cudnnSpatialTfGridGeneratorForward, cudnnHandle_t,
    cudnnSpatialTransformerDescriptor_t, const void *, void *)
COCL_UNSUPPORTED(cudnnSpatialTfSamplerBackward, cudnnHandle_t, cudnnSpatialTransformerDescriptor_t,
    const void *, cudnnTensorDescriptor_t, const void *, const void *, cudnnTensorDescriptor_t,
    void *, const void *, cudnnTensorDescriptor_t, const void *, const void *, const void *, void *)
COCL_UNSUPPORTED(cudnnSpatialTfSamplerForward, cudnnHandle_t, cudnnSpatialTransformerDescriptor_t,
    const void *, cudnnTensorDescriptor_t, const void *, const void *, const void *,
    cudnnTensorDescriptor_t, void *)

// Other normalisations.
COCL_UNSUPPORTED(cudnnDeriveNormTensorDescriptor, cudnnTensorDescriptor_t, cudnnTensorDescriptor_t,
    cudnnTensorDescriptor_t, cudnnNormMode_t, int)
COCL_UNSUPPORTED(cudnnDivisiveNormalizationBackward, cudnnHandle_t, cudnnLRNDescriptor_t,
    cudnnDivNormMode_t, const void *, cudnnTensorDescriptor_t, const void *, const void *,
    const void *, void *, void *, const void *, cudnnTensorDescriptor_t, void *, void *)
COCL_UNSUPPORTED(cudnnDivisiveNormalizationForward, cudnnHandle_t, cudnnLRNDescriptor_t,
    cudnnDivNormMode_t, const void *, cudnnTensorDescriptor_t, const void *, const void *, void *,
    void *, const void *, cudnnTensorDescriptor_t, void *)
COCL_UNSUPPORTED(cudnnGetNormalizationBackwardWorkspaceSize, cudnnHandle_t, cudnnNormMode_t,
    cudnnNormOps_t, cudnnNormAlgo_t, cudnnTensorDescriptor_t, cudnnTensorDescriptor_t,
    cudnnTensorDescriptor_t, cudnnTensorDescriptor_t, cudnnTensorDescriptor_t,
    cudnnTensorDescriptor_t, cudnnActivationDescriptor_t, cudnnTensorDescriptor_t, size_t *, int)
COCL_UNSUPPORTED(cudnnGetNormalizationForwardTrainingWorkspaceSize, cudnnHandle_t, cudnnNormMode_t,
    cudnnNormOps_t, cudnnNormAlgo_t, cudnnTensorDescriptor_t, cudnnTensorDescriptor_t,
    cudnnTensorDescriptor_t, cudnnTensorDescriptor_t, cudnnActivationDescriptor_t,
    cudnnTensorDescriptor_t, size_t *, int)
COCL_UNSUPPORTED(cudnnGetNormalizationTrainingReserveSpaceSize, cudnnHandle_t, cudnnNormMode_t,
    cudnnNormOps_t, cudnnNormAlgo_t, cudnnActivationDescriptor_t, cudnnTensorDescriptor_t, size_t *,
    int)
COCL_UNSUPPORTED(cudnnNormalizationBackward, cudnnHandle_t, cudnnNormMode_t, cudnnNormOps_t,
    cudnnNormAlgo_t, const void *, const void *, const void *, const void *,
    cudnnTensorDescriptor_t, const void *, cudnnTensorDescriptor_t, const void *,
    cudnnTensorDescriptor_t, const void *, cudnnTensorDescriptor_t, void *, cudnnTensorDescriptor_t,
    void *, cudnnTensorDescriptor_t, const void *, const void *, void *, void *, double,
    cudnnTensorDescriptor_t, const void *, const void *, cudnnActivationDescriptor_t, void *,
    size_t, void *, size_t, int)
COCL_UNSUPPORTED(cudnnNormalizationForwardInference, cudnnHandle_t, cudnnNormMode_t, cudnnNormOps_t,
    cudnnNormAlgo_t, const void *, const void *, cudnnTensorDescriptor_t, const void *,
    cudnnTensorDescriptor_t, const void *, const void *, cudnnTensorDescriptor_t, const void *,
    const void *, cudnnTensorDescriptor_t, const void *, cudnnActivationDescriptor_t,
    cudnnTensorDescriptor_t, void *, double, int)
COCL_UNSUPPORTED(cudnnNormalizationForwardTraining, cudnnHandle_t, cudnnNormMode_t, cudnnNormOps_t,
    cudnnNormAlgo_t, const void *, const void *, cudnnTensorDescriptor_t, const void *,
    cudnnTensorDescriptor_t, const void *, const void *, double, cudnnTensorDescriptor_t, void *,
    void *, double, void *, void *, cudnnActivationDescriptor_t, cudnnTensorDescriptor_t,
    const void *, cudnnTensorDescriptor_t, void *, void *, size_t, void *, size_t, int)

// Fused operations.
COCL_UNSUPPORTED(cudnnCreateFusedOpsConstParamPack, cudnnFusedOpsConstParamPack_t *,
    cudnnFusedOps_t)
COCL_UNSUPPORTED(cudnnCreateFusedOpsPlan, cudnnFusedOpsPlan_t *, cudnnFusedOps_t)
COCL_UNSUPPORTED(cudnnCreateFusedOpsVariantParamPack, cudnnFusedOpsVariantParamPack_t *,
    cudnnFusedOps_t)
COCL_UNSUPPORTED(cudnnDestroyFusedOpsConstParamPack, cudnnFusedOpsConstParamPack_t)
COCL_UNSUPPORTED(cudnnDestroyFusedOpsPlan, cudnnFusedOpsPlan_t)
COCL_UNSUPPORTED(cudnnDestroyFusedOpsVariantParamPack, cudnnFusedOpsVariantParamPack_t)
COCL_UNSUPPORTED(cudnnFusedOpsExecute, cudnnHandle_t, cudnnFusedOpsPlan_t,
    cudnnFusedOpsVariantParamPack_t)
COCL_UNSUPPORTED(cudnnGetFusedOpsConstParamPackAttribute, cudnnFusedOpsConstParamPack_t,
    cudnnFusedOpsConstParamLabel_t, void *, int *)
COCL_UNSUPPORTED(cudnnGetFusedOpsVariantParamPackAttribute, cudnnFusedOpsVariantParamPack_t,
    cudnnFusedOpsVariantParamLabel_t, void *)
COCL_UNSUPPORTED(cudnnMakeFusedOpsPlan, cudnnHandle_t, cudnnFusedOpsPlan_t,
    cudnnFusedOpsConstParamPack_t, size_t *)
COCL_UNSUPPORTED(cudnnSetFusedOpsConstParamPackAttribute, cudnnFusedOpsConstParamPack_t,
    cudnnFusedOpsConstParamLabel_t, const void *)
COCL_UNSUPPORTED(cudnnSetFusedOpsVariantParamPackAttribute, cudnnFusedOpsVariantParamPack_t,
    cudnnFusedOpsVariantParamLabel_t, void *)

// Folding, padding and reordering.
COCL_UNSUPPORTED(cudnnCreateTensorTransformDescriptor, cudnnTensorTransformDescriptor_t *)
COCL_UNSUPPORTED(cudnnDestroyTensorTransformDescriptor, cudnnTensorTransformDescriptor_t)
COCL_UNSUPPORTED(cudnnGetFoldedConvBackwardDataDescriptors, cudnnHandle_t, cudnnFilterDescriptor_t,
    cudnnTensorDescriptor_t, cudnnConvolutionDescriptor_t, cudnnTensorDescriptor_t,
    cudnnTensorFormat_t, cudnnFilterDescriptor_t, cudnnTensorDescriptor_t,
    cudnnConvolutionDescriptor_t, cudnnTensorDescriptor_t, cudnnTensorTransformDescriptor_t,
    cudnnTensorTransformDescriptor_t, cudnnTensorTransformDescriptor_t,
    cudnnTensorTransformDescriptor_t)
COCL_UNSUPPORTED(cudnnGetTensorTransformDescriptor, cudnnTensorTransformDescriptor_t, uint32_t,
    cudnnTensorFormat_t *, int32_t *, int32_t *, uint32_t *, cudnnFoldingDirection_t *)
COCL_UNSUPPORTED(cudnnIm2Col, cudnnHandle_t, cudnnTensorDescriptor_t, const void *,
    cudnnFilterDescriptor_t, cudnnConvolutionDescriptor_t, void *)
COCL_UNSUPPORTED(cudnnInitTransformDest, cudnnTensorTransformDescriptor_t, cudnnTensorDescriptor_t,
    cudnnTensorDescriptor_t, size_t *)
COCL_UNSUPPORTED(cudnnReorderFilterAndBias, cudnnHandle_t, cudnnFilterDescriptor_t,
    cudnnReorderType_t, const void *, void *, int, const void *, void *)
COCL_UNSUPPORTED(cudnnSetTensorTransformDescriptor, cudnnTensorTransformDescriptor_t, uint32_t,
    cudnnTensorFormat_t, const int32_t *, const int32_t *, const uint32_t *,
    cudnnFoldingDirection_t)
COCL_UNSUPPORTED(cudnnTransformFilter, cudnnHandle_t, cudnnTensorTransformDescriptor_t,
    const void *, cudnnFilterDescriptor_t, const void *, const void *, cudnnFilterDescriptor_t,
    void *)
COCL_UNSUPPORTED(cudnnTransformTensorEx, cudnnHandle_t, cudnnTensorTransformDescriptor_t,
    const void *, cudnnTensorDescriptor_t, const void *, const void *, cudnnTensorDescriptor_t,
    void *)

// Saved algorithms and logging.
COCL_UNSUPPORTED(cudnnCreateAlgorithmDescriptor, cudnnAlgorithmDescriptor_t *)
COCL_UNSUPPORTED(cudnnCreateAlgorithmPerformance, cudnnAlgorithmPerformance_t *, int)
COCL_UNSUPPORTED(cudnnDestroyAlgorithmDescriptor, cudnnAlgorithmDescriptor_t)
COCL_UNSUPPORTED(cudnnDestroyAlgorithmPerformance, cudnnAlgorithmPerformance_t *, int)
COCL_UNSUPPORTED(cudnnGetCallback, unsigned *, void **, cudnnCallback_t *)
COCL_UNSUPPORTED(cudnnQueryRuntimeError, cudnnHandle_t, cudnnStatus_t *, cudnnErrQueryMode_t,
    cudnnRuntimeTag_t *)
COCL_UNSUPPORTED(cudnnSetCallback, unsigned, void *, cudnnCallback_t)
// clang-format on
