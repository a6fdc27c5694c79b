add_executable(cocl-info main.c prebuild.c self_test.c child.c)
target_link_libraries(cocl-info PRIVATE cocl-runtime-objects cocl-tool)
install(TARGETS cocl-info)
