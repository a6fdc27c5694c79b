// The functions of cuSPARSE that cocl lacks, made from their list.
#include <cusparse.h>

#include "runtime/api/unsupported.h"

#define COCL_UNSUPPORTED(...)                                                                      \
    DEFINE_UNSUPPORTED(cusparseStatus_t, CUSPARSE_STATUS_NOT_SUPPORTED, __VA_ARGS__)
#include <detail/cusparse_unsupported.h>
