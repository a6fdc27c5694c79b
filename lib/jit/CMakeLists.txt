add_library(cocl-jit STATIC compiler.c linker.c results.c)
target_link_libraries(cocl-jit PUBLIC cocl-cache cocl-util ${CMAKE_DL_LIBS})
