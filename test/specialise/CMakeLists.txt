cocl_add_test(specialise/launches DEVICE pocl LABELS specialise
              COMMAND bash ${PROJECT_SOURCE_DIR}/test/build/run-case
                      ${CMAKE_CURRENT_SOURCE_DIR}/launches.sh)

# Its loops run in blocks of one thread, a size that Mesa must not be told.
cocl_add_test(specialise/one_thread DEVICE rusticl LABELS specialise rusticl NEEDS core/stored_pointers
              ENVIRONMENT COCL_SPECIALIZE=always
              COMMAND ${PROJECT_SOURCE_DIR}/test/kernels/run-case
                      ${PROJECT_BINARY_DIR}/test/kernels/core/stored_pointers)
set_tests_properties(specialise/one_thread PROPERTIES RESOURCE_LOCK core/stored_pointers)

cocl_add_unit_test(specialise history cocl-runtime-objects)
cocl_add_unit_test(specialise registers cocl-runtime-objects)
