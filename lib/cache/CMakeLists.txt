add_library(cocl-cache STATIC cache.c parse_size.c)
target_link_libraries(cocl-cache PUBLIC cocl-util)
