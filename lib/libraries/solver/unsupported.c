// The functions of cuSOLVER that cocl lacks, made from their list.
#include <cusolverDn.h>
#include <cusolverSp.h>

#include "runtime/api/unsupported.h"

#define COCL_UNSUPPORTED(...)                                                                      \
    DEFINE_UNSUPPORTED(cusolverStatus_t, CUSOLVER_STATUS_NOT_SUPPORTED, __VA_ARGS__)
#include <detail/cusolver_unsupported.h>
#define COCL_SOLVER_SPARSE
#include <detail/cusolver_unsupported.h>
