cocl_cuda_library(cocl-rand curand VERSIONS 10 VERSIONED_SYMBOLS
                  SOURCES generator.c unsupported.c kernels.cu)
