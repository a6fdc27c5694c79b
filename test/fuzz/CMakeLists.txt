# A quick slice of the generated kernels. docs/fuzzing.md says how to run more.
function(add_fuzz_test kind setup)
  cocl_add_test(fuzz/${kind}:${setup} DEVICE ${setup} LABELS fuzz ${setup}
                COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fuzz.py ${kind}
                        --compiler ${PROJECT_BINARY_DIR}/bin/cocl ${ARGN})
endfunction()

add_fuzz_test(warp pocl --count 8 --forms direct,resumable,lanes)
add_fuzz_test(warp oclgrind --count 8 --forms direct)
add_fuzz_test(warp rusticl --first 8 --count 4 --forms direct)
add_fuzz_test(data pocl --count 8 --batch 4 --forms direct)
add_fuzz_test(data rusticl --first 21034 --count 2 --forms direct)
add_fuzz_test(float flushing --first 13 --count 3 --forms direct)
add_fuzz_test(float rusticl --first 3 --count 4 --forms direct --fmad)

# parsers/run builds the fuzzers with Clang. This target only tells clang-tidy their flags.
add_library(parser-fuzzers OBJECT EXCLUDE_FROM_ALL
            parsers/cache.c parsers/flags.c parsers/image.c parsers/ptx.c)
target_link_libraries(parser-fuzzers PRIVATE cocl-llvm)
foreach(parser flags ptx image cache)
  cocl_add_test(fuzz/${parser} LABELS fuzz ENVIRONMENT BUILD=${PROJECT_BINARY_DIR}
                COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/parsers/run ${parser})
endforeach()
