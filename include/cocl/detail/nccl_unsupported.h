// The functions of NCCL that cocl lacks. Each links, says so at its first call, and returns
// ncclInvalidUsage. A row is a name and the types of its parameters, and the file that includes
// this defines COCL_UNSUPPORTED.

// clang-format off
COCL_UNSUPPORTED(ncclCommRevoke, ncclComm_t, int)
COCL_UNSUPPORTED(ncclCommShrink, ncclComm_t, int *, int, ncclComm_t *, ncclConfig_t *, int)
COCL_UNSUPPORTED(ncclCommWindowRegister, ncclComm_t, void *, size_t, ncclWindow_t *, int)
COCL_UNSUPPORTED(ncclCommWindowDeregister, ncclComm_t, ncclWindow_t)
COCL_UNSUPPORTED(ncclGroupSimulateEnd, ncclSimInfo_t *)
COCL_UNSUPPORTED(ncclRedOpCreatePreMulSum, ncclRedOp_t *, void *, ncclDataType_t,
                 ncclScalarResidence_t, ncclComm_t)
COCL_UNSUPPORTED(ncclRedOpDestroy, ncclRedOp_t, ncclComm_t)
// clang-format on
