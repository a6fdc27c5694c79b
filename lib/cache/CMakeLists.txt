add_library(cocl-cache STATIC cache.c parse_size.c)
