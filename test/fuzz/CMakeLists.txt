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
add_fuzz_test(data rusticl --first 8 --count 2 --forms direct)
