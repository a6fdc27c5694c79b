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

echo '#include <cuda_runtime.h>
int main(void) { int count = 0; return cudaGetDeviceCount(&count) || count != 1; }' >count.c
read -ra flags <<<"$(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs cocl)"
gcc count.c "${flags[@]}" -o count
./count
