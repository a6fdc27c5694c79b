// Includes the file that COCL_SPARSE_TEMPLATE names once for each of cuSPARSE's four precisions.
// There, COCL_T is the precision's number, and COCL_SPARSE(bsrmv) is a name such as cusparseSbsrmv.

#ifdef COCL_T
#include COCL_SPARSE_TEMPLATE
#undef COCL_T
#undef COCL_SPARSE
#undef COCL_SPARSE_COMPLEX
#else

#define COCL_T float
#define COCL_SPARSE(name) cusparseS##name
#include "cusparse_precisions.h"

#define COCL_T double
#define COCL_SPARSE(name) cusparseD##name
#include "cusparse_precisions.h"

#define COCL_T cuComplex
#define COCL_SPARSE(name) cusparseC##name
#define COCL_SPARSE_COMPLEX
#include "cusparse_precisions.h"

#define COCL_T cuDoubleComplex
#define COCL_SPARSE(name) cusparseZ##name
#define COCL_SPARSE_COMPLEX
#include "cusparse_precisions.h"

#undef COCL_SPARSE_TEMPLATE
#endif
