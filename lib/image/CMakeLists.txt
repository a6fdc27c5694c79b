add_library(cocl-image STATIC alternatives.c codec.c format.c validate.c)
