find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
# With the builder inside it, the library needs no other file, wherever it is linked or copied.
embed(builder_program "" $<TARGET_FILE:cocl-builder>)
embed(matrix_units_source "" ${PROJECT_SOURCE_DIR}/lib/device/matrix_units.cl)
list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/builder_program.c
     ${CMAKE_CURRENT_BINARY_DIR}/matrix_units_source.c)
# The static runtime is made from these objects, so they include what it shares with others.
list(APPEND sources ${PROJECT_SOURCE_DIR}/lib/builder/programs.c
     ${PROJECT_SOURCE_DIR}/lib/builder/protocol.c)
add_library(cocl-runtime-objects OBJECT ${sources})
target_include_directories(cocl-runtime-objects PUBLIC ${PROJECT_SOURCE_DIR}/include/cocl)
target_link_libraries(cocl-runtime-objects PUBLIC cocl-image OpenCL::OpenCL Threads::Threads
                                                  cocl-jit cocl-cache ${CMAKE_DL_LIBS} m)
# A launch passes through a dozen files, and takes a third less time if they are optimised together.
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_BUILD_TYPE MATCHES "^Rel")
  target_compile_options(cocl-runtime-objects PRIVATE -flto=auto -fno-plt)
  target_link_options(cocl-runtime-objects INTERFACE -flto=auto)
endif()

add_library(cocl-runtime SHARED)
set_target_properties(cocl-runtime PROPERTIES OUTPUT_NAME cocl)
target_include_directories(cocl-runtime INTERFACE ${PROJECT_SOURCE_DIR}/include/cocl)
target_link_libraries(cocl-runtime PRIVATE cocl-runtime-objects)
# It stays loaded after dlclose because OpenCL drivers can't be unloaded safely, and it binds to its
# own functions because NVIDIA's libcudart may be in the same process.
target_link_options(cocl-runtime PRIVATE LINKER:-z,nodelete LINKER:-Bsymbolic-functions)
# report/stray.c unwinds the stack, which must not make the library need libgcc_s.
target_link_options(cocl-runtime PRIVATE -static-libgcc)
