add_executable(ir-to-opencl main.c signature.c)
target_link_libraries(ir-to-opencl PRIVATE cocl-ir2cl)
install(TARGETS ir-to-opencl)
