# shellcheck shell=bash
# cocl's libraries never call another CUDA runtime that is in the process, such as NVIDIA's.
folder=$(dirname "$LIBCOCL")
for library in "$folder"/libcocl{,-blas,-fft,-rand,-rtc,-nvml}.so; do
    [[ ! -e $library ]] || ! readelf -rW "$library" | grep -E ' (__)?(cu(da|blas|fft|rand|[A-Z])|nvrtc|nvml)' ||
        fail "the loader chooses those functions for $library"
done

{
    echo '#include <stdlib.h>'
    nm -D --defined-only "$LIBCOCL" | grep -oP ' T \K(__)?cu\w+' | sort -u | sed 's/.*/void &(void) { abort(); }/'
} >other.c
"$CC" -shared -fPIC other.c -o libother.so
cat >loader.c <<'C'
#include <dlfcn.h>
#include <stdio.h>
int main(int count, char **paths) {
    for (int i = 1; i < count; i++) dlopen(paths[i], RTLD_LAZY | RTLD_GLOBAL);
    int (*create)(void **, int) = dlsym(RTLD_DEFAULT, "curandCreateGenerator");
    int (*generate)(void *, float *, size_t) = dlsym(RTLD_DEFAULT, "curandGenerateUniform");
    int (*allocate)(float **, size_t) = dlsym(dlopen("libcocl.so.0", RTLD_LAZY), "cudaMallocHost");
    void *generator;
    float *numbers;
    int status = allocate(&numbers, 64) || create(&generator, 101) || generate(generator, numbers, 16);
    printf("%d", status);
}
C
"$CC" -D_GNU_SOURCE loader.c -o loader
prints 0 ./loader ./libother.so "$folder/libcocl-rand.so"
LD_PRELOAD=$PWD/libother.so prints 0 ./loader "$folder/libcocl-rand.so"
