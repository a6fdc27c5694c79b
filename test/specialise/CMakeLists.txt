cocl_add_test(specialise/launches DEVICE pocl LABELS specialise
              COMMAND bash ${PROJECT_SOURCE_DIR}/test/build/run-case
                      ${CMAKE_CURRENT_SOURCE_DIR}/launches.sh)

foreach(name history registers)
  add_executable(${name}-test ${name}_test.c)
  target_link_libraries(${name}-test PRIVATE cocl-runtime-objects)
  set_target_properties(${name}-test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  cocl_add_test(specialise/${name} LABELS specialise COMMAND $<TARGET_FILE:${name}-test>)
endforeach()
