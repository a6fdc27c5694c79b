find_package(OpenCL REQUIRED)
add_library(cocl-library STATIC library.c opencl.c routing.c runtime.c)
target_link_libraries(cocl-library PUBLIC cocl-util cocl-runtime OpenCL::OpenCL)
