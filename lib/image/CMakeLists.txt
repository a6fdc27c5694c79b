find_path(ZSTD_INCLUDE_DIR zstd.h)
find_library(ZSTD_ARCHIVE libzstd.a)
if(NOT ZSTD_INCLUDE_DIR OR NOT ZSTD_ARCHIVE)
  message(FATAL_ERROR "cocl needs zstd's static library. On Debian: apt install libzstd-dev")
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(cocl-image STATIC ${sources})
target_include_directories(cocl-image SYSTEM PUBLIC ${ZSTD_INCLUDE_DIR})
target_link_libraries(cocl-image PUBLIC cocl-util ${ZSTD_ARCHIVE})
# LLVM, an OpenCL driver or the user's program may bring another version of zstd.
target_link_options(cocl-image INTERFACE LINKER:--exclude-libs,libzstd.a)
