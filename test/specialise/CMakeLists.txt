cocl_add_test(specialise/launches DEVICE pocl LABELS specialise
              COMMAND bash ${PROJECT_SOURCE_DIR}/test/build/run-case
                      ${CMAKE_CURRENT_SOURCE_DIR}/launches.sh)

add_executable(history-test history_test.c)
target_link_libraries(history-test PRIVATE cocl-runtime-objects)
set_target_properties(history-test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
cocl_add_test(specialise/history LABELS specialise COMMAND $<TARGET_FILE:history-test>)
