# shellcheck shell=bash
# The ways in which other builds find cocl.
prefix=${COCL%/bin/cocl}

cmake -S coriander -B by_package -DCMAKE_PREFIX_PATH="$prefix"
cmake --build by_package
prints 5 by_package/program

# With only the environment, and CMake's defaults: its own choice of architecture, and a static runtime.
(
    eval "$("$COCL" --env)"
    prints "$CUDA_HOME/bin/nvcc" command -v nvcc
    cmake -S static_runtime -B by_environment
    cmake --build by_environment
)
prints 42 by_environment/program

# A build that puts another libcudart first, as CMake 4 does when one is in a system folder.
"$COCL" -c answer.cu
nm --undefined-only answer.o | awk '/cuda/ { print "int " $2 "(void) { return 35; }" }' >other.c
gcc -shared -fPIC other.c -o libother.so
g++ answer.o ./libother.so 2>messages && fail 'another runtime was enough to link'
mentions coclRuntimeIsRequired cat messages
g++ answer.o ./libother.so -L"$("$COCL" --print-toolkit)/lib64" -lcudadevrt -lcudart -o mixed
prints 42 ./mixed

echo '#include <cuda_runtime.h>
int main(void) { int count = 0; return cudaGetDeviceCount(&count) || count != 1; }' >count.c
read -ra flags <<<"$(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs cocl)"
gcc count.c "${flags[@]}" -o count
./count
