add_library(cocl-cache STATIC cache.c folder.c)
target_link_libraries(cocl-cache PUBLIC cocl-util)
