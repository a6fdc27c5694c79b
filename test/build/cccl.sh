# shellcheck shell=bash
# Builds that don't use our compiler find our CCCL, and not the system's.
toolkit=$("$COCL" --print-toolkit)

PATH=$toolkit/bin:$PATH cmake -S cccl -B by_package
cmake --build by_package
prints 3 by_package/program

# CCCL calls the driver API of the program's own runtime, with no libcuda.so.1 on the search path.
# The program's own calls of dlopen are left alone.
g++ -std=c++17 -I"$toolkit/include" cccl/stream.cpp -L"$toolkit/lib64" -lcudart_static -o stream
prints 7 ./stream

# A header that CCCL has dropped is not taken from an older release on the system.
echo '#include <cub/util_compiler.cuh>' >dropped.cu
refused 'CCCL 3 .*docs/cccl.md' -E dropped.cu -o dropped.ii
