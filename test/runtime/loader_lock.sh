# shellcheck shell=bash
# dlopen and dlclose hold the loader's lock, which drivers need, and never hang for it. The program
# has only its library's link to libcocl, and its signals and random numbers stay its own even so.
cat >loader.c <<'C'
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int wanted = (srand(5), rand());
    srand(5);
    signal(SIGCHLD, SIG_IGN);
    void *library = dlopen("./plugin.so", RTLD_NOW);
    int status = ((int (*)(void))dlsym(library, "workload"))();
    dlclose(library);
    printf("%d %d %d", status, rand() == wanted, signal(SIGINT, SIG_DFL) <= SIG_IGN);
}
C
"$CC" loader.c -o loader
"$COCL" -rdc=true -shared -Xcompiler -fPIC "$SOURCES/busy_plugin.cu" -o plugin.so
export COCL_CACHE_DIR=$PWD/cache
prints "0 1 1" timeout 100 ./loader
prints "0 1 1" timeout 100 ./loader
COCL_CACHE_LIMIT=0 POCL_KERNEL_CACHE=0 COCL_SPECIALIZE=eager prints "0 1 1" timeout 100 ./loader
for setup in rusticl oclgrind; do
    "$PROJECT/test/on-device" $setup true || continue
    prints "0 1 1" timeout 100 "$PROJECT/test/on-device" $setup ./loader
done

folder=$(dirname "$LIBCOCL")
[[ -e $folder/libcocl-blas.so && -e $folder/libcocl-fft.so ]] || exit 0
"$COCL" -DLIBRARIES -rdc=true -shared -Xcompiler -fPIC "$SOURCES/busy_plugin.cu" -lcublas -lcufft \
    -o plugin.so
prints "0 1 1" timeout 200 ./loader
