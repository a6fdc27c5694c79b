# shellcheck shell=bash
# A clone is built, installed and packaged. With the clone gone, each copy must run the demo.
git -C "$PROJECT" rev-parse HEAD >/dev/null 2>&1 || exit 77
git -c safe.directory='*' clone --quiet --depth 1 "file://$PROJECT" clone
cmake -S clone -B clone/build -DCMAKE_BUILD_TYPE=None -DBUILD_TESTING=OFF \
    -DLLVM_CONFIG="$LLVM_BIN/llvm-config" -DCOCL_DOWNLOADS="$DOWNLOADS"
cmake --build clone/build --parallel "$(nproc)" >/dev/null
# An upgrade finds a file of the last release in its way, and a folder where a link now goes.
install -D /dev/null installed/include/cocl/thrust/system/cuda/config.h
install -D /dev/null installed/lib/cocl/cccl/cuda/cccl/headers/include/thrust/version.h
cmake --install clone/build --prefix "$PWD/installed" >/dev/null
cpack --config clone/build/CPackConfig.cmake -B packages
clone/scripts/archive clone/build archive.tar
rm -rf clone

mv installed 'moved here'
dpkg-deb --extract packages/cocl_*.deb unpacked
for dependency in 'clang-[0-9]+' 'libllvm[0-9]+' 'libopencl1' 'g\+\+'; do
    mentions "$dependency" dpkg-deb --field packages/cocl_*.deb Depends
done

mkdir archived
tar --extract --file archive.tar --strip-components 1 -C archived
for program in bin/cocl bin/ir-to-opencl lib/cocl/clang/bin/clang; do
    mentions "libLLVM.* => $PWD/archived/" ldd "archived/$program"
done
mentions "$PWD/archived/lib/cocl/clang/bin/clang.? -x cuda" archived/bin/cocl -v -E -x cu /dev/null -o /dev/null

for prefix in "$PWD/moved here" "$PWD/unpacked/usr" "$PWD/archived"; do
    nvcc=$("$prefix/bin/cocl" --print-toolkit)/bin/nvcc
    [[ $nvcc == "$prefix"/* ]] || fail "$nvcc is outside $prefix"
    "$nvcc" -O2 "$prefix/share/doc/cocl/examples/ray_tracer.cu" -o demo
    mentions '^PASS$' ./demo
    mentions "$prefix/lib/libcocl" ldd demo
    mentions 'THRUST_VERSION 30' cat "$prefix"/lib/cocl/cccl/*/*/*/include/thrust/version.h
    mentions 'NVIDIA' cat "$prefix/include/cocl/thrust/system/cuda/config.h"
    mentions 'Apache License' cat "$prefix/lib/cocl/cccl/LICENSE"
    mentions Xcompiler cat "$prefix/share/man/man1/cocl.1"
done
