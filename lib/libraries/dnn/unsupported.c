// The functions of cuDNN that cocl lacks, made from their list.
#include <cudnn.h>

#include "runtime/api/unsupported.h"

#define COCL_UNSUPPORTED(...)                                                                      \
    DEFINE_UNSUPPORTED(cudnnStatus_t, CUDNN_STATUS_NOT_SUPPORTED, __VA_ARGS__)
#include <detail/cudnn_unsupported.h>
