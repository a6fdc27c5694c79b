cocl_cuda_library(cocl-nvvm nvvm VERSIONS 4 VERSIONED_SYMBOLS STANDALONE SOURCES nvvm.c)
target_link_libraries(cocl-nvvm PRIVATE cocl-jit)

# Compilers add libdevice to every program. Ours is an empty module, since the translator has those
# functions.
set(libdevice ${toolkit}/nvvm/libdevice/libdevice.10.bc)
add_custom_command(
  OUTPUT ${libdevice}
  COMMAND ${COCL_CLANG} --target=nvptx64-nvidia-cuda -emit-llvm -c -x ir /dev/null -w -o ${libdevice}
  VERBATIM)
add_custom_target(cocl-libdevice ALL DEPENDS ${libdevice})
