find_package(OpenCL REQUIRED)
add_library(cocl-library STATIC library.c opencl.c)
target_link_libraries(cocl-library PUBLIC cocl-runtime OpenCL::OpenCL)
