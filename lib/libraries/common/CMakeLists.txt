find_package(OpenCL REQUIRED)
add_library(cocl-library STATIC contexts.c handles.c opencl.c routing.c runtime.c statuses.c work.c)
target_link_libraries(cocl-library PUBLIC cocl-util cocl-runtime OpenCL::OpenCL)
