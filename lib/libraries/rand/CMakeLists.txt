embed(sobol_numbers 00 ${CMAKE_CURRENT_SOURCE_DIR}/sobol_numbers.bin)
cocl_cuda_library(cocl-rand curand VERSIONS 10 VERSIONED_SYMBOLS
                  SOURCES generator.c sobol.c sobol_numbers.c twisters.c unsupported.c
                          inverting.cu kernels.cu)
install(FILES ${PROJECT_SOURCE_DIR}/third_party/random-tables-licence.txt
        DESTINATION share/doc/cocl/licences)
