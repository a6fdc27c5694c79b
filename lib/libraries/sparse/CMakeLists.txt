cocl_cuda_library(
  cocl-sparse cusparse VERSIONS 12 VERSIONED_SYMBOLS
  SOURCES bands.c conversions.c descriptors.c generic.c job.c kept.c operands.c patterns.c
          products.c sorting.c sums.c triangles.c typed.c unsupported.c vectors.c
          indices.cu products.cu solvers.cu values.cu)
