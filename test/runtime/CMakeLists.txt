# The runtime's CUDA programs are in test/kernels/runtime. Here they run again under switches, on
# several devices and with sanitizers, beside the tests that need more than one program.
set(cases ${PROJECT_BINARY_DIR}/test/kernels/runtime)
set(run_case ${PROJECT_SOURCE_DIR}/test/kernels/run-case)

# run_again(SETUP [DEVICE NAME] [WRAPPER ...] ENVIRONMENT NAME=VALUE... CASES ...)
function(run_again setup)
  cmake_parse_arguments(PARSE_ARGV 1 run "" DEVICE "WRAPPER;ENVIRONMENT;CASES")
  foreach(case IN LISTS run_CASES)
    cocl_add_test(runtime/${case}:${setup} DEVICE "${run_DEVICE}" LABELS runtime ${setup} NEEDS runtime/${case}
                  ENVIRONMENT ${run_ENVIRONMENT} COMMAND ${run_WRAPPER} ${run_case} ${cases}/${case})
  endforeach()
endfunction()

set(host_memory host_memory_locks host_memory_model host_memory_polled host_memory_races managed
                managed_io)
run_again(copying DEVICE copying
          CASES ${host_memory} managed_slices managed_two_devices managed_unrelated pinned_and_mapped
                pinned_pointer_table host_memory_room host_callbacks graph_capture opencl_interop)
run_again(copying-unprivileged DEVICE copying ENVIRONMENT COCL_NO_MIGRATION=1 CASES ${host_memory})
run_again(copying-unwatched DEVICE copying ENVIRONMENT COCL_NO_PAGE_WATCH=1
          CASES host_memory_model managed_io)
run_again(discrete DEVICE discrete CASES ${host_memory} pinned_and_mapped opencl_interop)
run_again(discrete-unprivileged DEVICE discrete ENVIRONMENT COCL_NO_MIGRATION=1 CASES ${host_memory})
add_library(early-reads MODULE sources/early_reads.c)
target_compile_options(early-reads PRIVATE -Wno-pedantic)
set_target_properties(early-reads PROPERTIES C_VISIBILITY_PRESET default
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
run_again(early-reads DEVICE copying
          ENVIRONMENT COCL_HOST_UPLOADS=1 LD_PRELOAD=$<TARGET_FILE:early-reads>
          CASES host_memory_races host_callbacks graph_nodes pinned_and_mapped)
run_again(cautious DEVICE copying
          ENVIRONMENT COCL_NO_PINNING=1 COCL_SINGLE_QUEUE=1
                      COCL_STRICT_DRIVER=1 COCL_HOST_CLOCK=1 CUDA_LAUNCH_BLOCKING=1
          CASES managed streams_and_events graph_capture host_threads pageable_async)
run_again(batching DEVICE pocl
          ENVIRONMENT COCL_BATCH_FLUSHES=1 COCL_TIMING_STALLS=1
                      COCL_FINISH_NEEDS_MARKER=1 COCL_HIDES_FAILURES=1
          CASES streams_and_events static_lifetime)
run_again(detours DEVICE pocl
          ENVIRONMENT COCL_READS_BY_COPY=1 COCL_FILLS_BY_WRITE=1 COCL_COPIES_SLOWLY=1
          CASES long_copies)
run_again(weak DEVICE weak CASES device_query launch_api)
run_again(two-devices DEVICE pocl ENVIRONMENT "POCL_DEVICES=pthread pthread" COCL_DEVICE=all
          CASES every_device host_memory_races host_memory_model managed_two_devices)
run_again(two-platforms WRAPPER ${CMAKE_CURRENT_SOURCE_DIR}/on-two-platforms
          CASES every_device host_memory_races host_memory_model managed_two_devices)
run_again(rusticl DEVICE rusticl CASES default_stream streams_and_events host_callbacks pitched)
run_again(oclgrind DEVICE oclgrind CASES memset_and_copy_edges pitched graph_nodes)

# Each copy has libcocl's soname, so preloading it replaces the library that a program names.
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)
get_target_property(sources cocl-runtime-objects SOURCES)
get_target_property(libraries cocl-runtime-objects LINK_LIBRARIES)
foreach(sanitizer IN ITEMS asan tsan)
  set(flag $<IF:$<STREQUAL:${sanitizer},asan>,-fsanitize=address$<COMMA>undefined,-fsanitize=thread>)
  add_library(cocl-${sanitizer} SHARED EXCLUDE_FROM_ALL ${sources})
  target_include_directories(cocl-${sanitizer} PRIVATE ${PROJECT_SOURCE_DIR}/include/cocl)
  target_compile_options(cocl-${sanitizer} PRIVATE ${flag} -fno-sanitize-recover=all -Og -g1 -w
                                                   -fno-omit-frame-pointer)
  target_link_options(cocl-${sanitizer} PRIVATE ${flag} LINKER:-soname,libcocl.so.0
                      LINKER:--version-script=${PROJECT_SOURCE_DIR}/lib/cudart/overridden.map)
  target_link_libraries(cocl-${sanitizer} PRIVATE ${libraries})
  set_target_properties(cocl-${sanitizer} PROPERTIES NO_SONAME ON EXPORT_COMPILE_COMMANDS OFF
                        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  set(with_${sanitizer} ${CMAKE_CURRENT_SOURCE_DIR}/with-sanitizer ${sanitizer} ${CMAKE_C_COMPILER}
                        $<TARGET_FILE:cocl-${sanitizer}>)
endforeach()
cocl_add_test(runtime/sanitizers:build LABELS runtime PROVIDES sanitizers
              COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target cocl-asan cocl-tsan)

set(threaded host_threads host_callbacks default_stream streams_and_events async_alloc graph_capture
             static_lifetime persistent_kernels)
function(run_sanitized sanitizer)
  foreach(case IN LISTS ARGN)
    set(name runtime/${case}:${sanitizer})
    cocl_add_test(${name} DEVICE copying LABELS runtime ${sanitizer}
                  COMMAND ${with_${sanitizer}} ${cases}/${case}/program)
    set_property(TEST ${name} PROPERTY FIXTURES_REQUIRED runtime/${case} sanitizers)
    # Kernels compile several times faster without the sanitizer.
    set_property(TEST ${name} PROPERTY DEPENDS runtime/${case}:pocl)
  endforeach()
endfunction()
run_sanitized(tsan ${threaded} managed)
run_sanitized(asan ${threaded} allocator_churn bad_input device_reset errors graph_control graph_editing graph_nodes
              host_memory_model host_memory_races managed opencl_interop pageable_async pinned_and_mapped pitched)

# Each NAME.sh runs in an empty folder, with the checks of test/build/run-case at hand.
file(GLOB scripts CONFIGURE_DEPENDS *.sh)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  cocl_add_test(runtime/${name} DEVICE pocl LABELS runtime
                ENVIRONMENT LIBCOCL=$<TARGET_FILE:cocl-runtime> COCL_INFO=$<TARGET_FILE:cocl-info>
                            SOURCES=${CMAKE_CURRENT_SOURCE_DIR}/sources
                            LIBCOCL_ASAN=$<TARGET_FILE:cocl-asan> CC=${CMAKE_C_COMPILER}
                COMMAND bash ${PROJECT_SOURCE_DIR}/test/build/run-case ${script})
endforeach()
set_property(TEST runtime/opencl_failures PROPERTY FIXTURES_REQUIRED sanitizers)

cocl_add_unit_test(runtime image cocl-image)
cocl_add_unit_test(runtime mend_ptx cocl-runtime-objects)
