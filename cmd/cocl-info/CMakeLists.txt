add_executable(cocl-info main.c)
target_link_libraries(cocl-info PRIVATE cocl-runtime-objects)
install(TARGETS cocl-info)
