# shellcheck shell=bash
# The headers suit plain C and C++ compilers, and the library needs only OpenCL and libc.
for language in '-x c -std=c99' '-x c++ -std=c++11 -DCUDA_API_PER_THREAD_DEFAULT_STREAM'; do
    read -ra flags <<<"$language"
    "$CC" "${flags[@]}" -Wall -Wextra -pedantic -Werror -I"$PROJECT/include/cocl" \
        -c "$SOURCES/host_only.c" -o host.o
    "$COCL" host.o -o host
    prints PASS ./host
done
readelf -d "$LIBCOCL" | grep NEEDED | grep -vE 'libOpenCL|lib[cm]\.so|ld-linux' && fail "more libraries"
# lib/runtime/base/rand.c says why it exports two of the C library's names.
nm -D --defined-only "$LIBCOCL" | grep -vE ' (_*cu|nvtx|cocl[A-Z]|s?rand$)' && fail "more symbols"
true
