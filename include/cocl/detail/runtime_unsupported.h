// The runtime API's functions that cocl lacks. Each links, says so at its first call, and returns
// cudaErrorNotSupported. A row is a name and the types of its parameters, and the file that
// includes this defines COCL_UNSUPPORTED.

// clang-format off
// Sharing between processes.
COCL_UNSUPPORTED(cudaIpcGetMemHandle, cudaIpcMemHandle_t *, void *)
COCL_UNSUPPORTED(cudaIpcOpenMemHandle, void **, cudaIpcMemHandle_t, unsigned)
COCL_UNSUPPORTED(cudaIpcCloseMemHandle, void *)
COCL_UNSUPPORTED(cudaIpcGetEventHandle, cudaIpcEventHandle_t *, cudaEvent_t)
COCL_UNSUPPORTED(cudaIpcOpenEventHandle, cudaEvent_t *, cudaIpcEventHandle_t)
// clang-format on
