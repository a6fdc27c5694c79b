# shellcheck shell=bash
# A library with kernels can be closed and opened again, whether libcocl is shared or linked into it.
cat >loader.c <<'C'
#include <dlfcn.h>
#include <stdio.h>
int main(void) {
    for (int round = 0; round < 2; round++) {
        void *library = dlopen("./plugin.so", RTLD_NOW);
        printf("%d", ((int (*)(void))dlsym(library, "workload"))());
        dlclose(library);
    }
}
C
"$CC" loader.c -o loader
"$COCL" -DNO_MAIN -Xcompiler -fPIC -c "$SOURCES/workload.cu" -o plugin.o
"$COCL" -shared plugin.o -o plugin.so
prints 00 ./loader
g++ -shared plugin.o -L"$("$COCL" --print-toolkit)/lib64" -lcudart_static -lOpenCL -o plugin.so
prints 00 ./loader
