# libcocl carries this program inside itself, so it is not installed.
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)
add_executable(cocl-builder main.c serve.c first_launch.c protocol.c programs.c)
target_link_libraries(cocl-builder PRIVATE cocl-util OpenCL::OpenCL Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(cocl-builder PRIVATE -s)
set_target_properties(cocl-builder PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
                                              SKIP_BUILD_RPATH ON)
