add_library(cocl-base STATIC base.c map.c)
