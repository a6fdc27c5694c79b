add_library(cocl-image STATIC codec.c format.c validate.c)
