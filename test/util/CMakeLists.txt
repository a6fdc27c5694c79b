add_executable(check-util check.c)
target_link_libraries(check-util PRIVATE cocl-cache)
set_target_properties(check-util PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
cocl_add_test(util/check LABELS runtime COMMAND $<TARGET_FILE:check-util>)
