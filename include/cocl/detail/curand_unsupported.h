// The functions of cuRAND that cocl lacks. Each links, says so at its first call, and returns
// CURAND_STATUS_TYPE_ERROR. A row is a name and the types of its parameters, and the file that
// includes this defines COCL_UNSUPPORTED.

// clang-format off
// NVIDIA's header has these, and its manual does not.
COCL_UNSUPPORTED(curandGenerateBinomial, curandGenerator_t, unsigned *, size_t, unsigned, double)
COCL_UNSUPPORTED(curandGenerateBinomialMethod, curandGenerator_t, unsigned *, size_t, unsigned,
                 double, curandMethod_t)
COCL_UNSUPPORTED(curandGeneratePoissonMethod, curandGenerator_t, unsigned *, size_t, double,
                 curandMethod_t)
// clang-format on
