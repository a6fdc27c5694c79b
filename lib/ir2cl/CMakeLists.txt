set(lib ${PROJECT_SOURCE_DIR}/lib)

file(GLOB_RECURSE device_sources CONFIGURE_DEPENDS ${lib}/device/*.cl)
embed(device_library 0a ${device_sources})

# lib/device/support is optimised with the kernels that call it.
file(GLOB support_sources CONFIGURE_DEPENDS ${lib}/device/support/*.c)
file(GLOB support_headers CONFIGURE_DEPENDS ${lib}/device/support/*.h ${lib}/image/*.h)
foreach(source IN LISTS support_sources)
  cmake_path(GET source STEM stem)
  list(APPEND support_parts support_${stem}.bc)
  add_custom_command(
    OUTPUT support_${stem}.bc DEPENDS ${source} ${support_headers} VERBATIM
    COMMAND ${COCL_CLANG} --target=nvptx64-nvidia-cuda -march=sm_70 -std=c11 -ffreestanding -O2
            -Xclang -disable-llvm-passes -fno-strict-aliasing -fno-discard-value-names -Wall -Wextra
            -Wconversion $<IF:$<BOOL:${COCL_WERROR}>,-Werror,-Wno-error> -I${lib} -emit-llvm
            -c ${source} -o support_${stem}.bc)
endforeach()
add_custom_command(OUTPUT support.bc DEPENDS ${support_parts} VERBATIM
                   COMMAND ${COCL_LLVM_BIN}/llvm-link ${support_parts} -o support.bc)
embed(support_bitcode "" ${CMAKE_CURRENT_BINARY_DIR}/support.bc)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(cocl-ir2cl STATIC ${sources} device_library.c support_bitcode.c)
find_package(Threads REQUIRED)
target_link_libraries(cocl-ir2cl PUBLIC cocl-tool cocl-image cocl-llvm Threads::Threads stdc++ m)
