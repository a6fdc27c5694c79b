// flags: -lcusparse
// labels: slow (it builds the kernels of four precisions)
// More of cusparse_random.cu's cases, in every type.
#define EVERY_TYPE true
#include "cusparse_random.cu" // NOLINT(bugprone-suspicious-include)
