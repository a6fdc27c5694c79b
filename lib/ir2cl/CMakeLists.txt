file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(cocl-ir2cl STATIC ${sources})
target_link_libraries(cocl-ir2cl PUBLIC cocl-base cocl-image cocl-llvm stdc++ m)
