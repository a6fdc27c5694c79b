file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(cocl-driver ${sources})
set_target_properties(cocl-driver PROPERTIES OUTPUT_NAME cocl)
target_include_directories(cocl-driver PRIVATE .)
target_link_libraries(cocl-driver PRIVATE cocl-ir2cl cocl-image cocl-cache cocl-tool cocl-llvm)
target_compile_definitions(cocl-driver PRIVATE
  COCL_CLANG="${COCL_CLANG}" COCL_LLVM_MAJOR="${COCL_LLVM_MAJOR}" COCL_TOOLKIT="${COCL_TOOLKIT}"
  COCL_CUDA_MAJOR=${COCL_CUDA_MAJOR} COCL_CUDA_MINOR=${COCL_CUDA_MINOR})
add_dependencies(cocl-driver cocl-headers)
install(TARGETS cocl-driver)
