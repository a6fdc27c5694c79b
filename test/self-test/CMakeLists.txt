# The checks of `cocl-info --test` are also our tests of atomics and of the memory model.
set(checks $<TARGET_FILE:cocl-self-test>)
foreach(script IN ITEMS report faults)
  cocl_add_test(self-test/${script} DEVICE rusticl LABELS self-test
                ENVIRONMENT COCL_INFO=$<TARGET_FILE:cocl-info>
                COMMAND bash ${PROJECT_SOURCE_DIR}/test/build/run-case
                        ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh)
endforeach()

# As a GPU with caches and no 64-bit atomics: in OpenCL C 3.0 with lanes in step, and in 1.2.
set(weak_gpu COCL_NO_ATOMICS64=1 COCL_CACHED_VOLATILE=1 COCL_FENCES_KEEP_CACHES=1)
cocl_add_test(self-test/locks:rusticl DEVICE rusticl LABELS self-test ENVIRONMENT ${weak_gpu}
              COMMAND ${checks} atomics/64-bit atomics/sums atomics/doubles order/acquire-release
                      order/cache-hints order/last-block)
cocl_add_test(self-test/locks:pocl DEVICE pocl LABELS self-test
              ENVIRONMENT ${weak_gpu} COCL_CACHE_LIMIT=0
              COMMAND ${checks} atomics/tearing order/wide-look-back)
