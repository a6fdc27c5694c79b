# shellcheck shell=bash
# The disk cache under writers that are killed, that crowd it, or that find the disk full.
"$CC" -D_GNU_SOURCE -O1 -I "$PROJECT/lib" "$SOURCES/cache_writers.c" "$PROJECT"/lib/{cache,util}/*.c \
    -pthread -lm -o writers
mentions '^PASS$' ./writers
