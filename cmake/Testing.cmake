# What every test shares. docs/testing.md describes the kinds of test.
enable_testing()
set(COCL_TEST_DEVICES "" CACHE STRING
    "More devices for the kernel tests, as a list of NAME=PATH; each path is an .icd file or folder")

# Tests keep their caches in the build tree, and have the translator check its own work.
set(COCL_TEST_ENVIRONMENT
    COCL=${PROJECT_BINARY_DIR}/bin/cocl
    NVCC=${PROJECT_BINARY_DIR}/${COCL_TOOLKIT}/bin/nvcc
    IR_TO_OPENCL=${PROJECT_BINARY_DIR}/bin/ir-to-opencl
    LLVM_BIN=${COCL_LLVM_BIN}
    XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test/cache
    COCL_PREBUILD_SECONDS=0
    COCL_VERIFY_IR=1)

# Otherwise CMake 3.31 warns of each test whose DEVICE is empty.
if(POLICY CMP0174)
  cmake_policy(SET CMP0174 NEW)
endif()

# cocl_add_test(NAME [DEVICE SETUP] [LABELS ...] [ENVIRONMENT NAME=VALUE...] [NEEDS FIXTURE]
#               [PROVIDES FIXTURE] COMMAND ...)
# SETUP is one that test/on-device knows. A test that ends with status 77 counts as skipped.
function(cocl_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "DEVICE;NEEDS;PROVIDES" "LABELS;ENVIRONMENT;COMMAND")
  if(test_DEVICE)
    list(PREPEND test_COMMAND ${PROJECT_SOURCE_DIR}/test/on-device ${test_DEVICE})
  endif()
  add_test(NAME ${name} COMMAND ${test_COMMAND})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "${COCL_TEST_ENVIRONMENT};${test_ENVIRONMENT}" LABELS "${test_LABELS}"
    FIXTURES_REQUIRED "${test_NEEDS}" FIXTURES_SETUP "${test_PROVIDES}"
    SKIP_RETURN_CODE 77 TIMEOUT 600)
endfunction()

# cocl_add_unit_test(AREA NAME LIBRARY) runs NAME_test.c, linked with LIBRARY, as AREA/NAME.
function(cocl_add_unit_test area name library)
  add_executable(${name}-test ${name}_test.c)
  target_link_libraries(${name}-test PRIVATE ${library})
  set_target_properties(${name}-test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  cocl_add_test(${area}/${name} LABELS ${area} COMMAND $<TARGET_FILE:${name}-test>)
endfunction()
