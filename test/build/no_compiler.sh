# shellcheck shell=bash
# A cache that was filled elsewhere stands in for the compiler, for failures and links too.
toolkit=$(dirname "$(realpath "$COCL")")/..
cases=(nvrtc_errors nvrtc_link)
for name in "${cases[@]}"; do
    "$COCL" -I"$PROJECT/test/kernels" "$PROJECT/test/kernels/libs/$name.cu" -lnvrtc -lcuda -o "$name"
    COCL_CACHE_DIR=$PWD/filled prints PASS "./$name"
done

# Another installation, whose compiler is of another age, in another folder.
mkdir -p other/bin other/lib
cp -P "$toolkit"/lib/libcocl{,-rtc}.so* other/lib
printf '#!/bin/sh\necho "cocl: error: Clang is missing" >&2\nexit 1\n' >other/bin/cocl
chmod +x other/bin/cocl
mv filled other/cache
cd other || exit
export LD_PRELOAD="$PWD/lib/libcocl.so $PWD/lib/libcocl-rtc.so" COCL_CACHE_DIR=cache
for name in "${cases[@]}"; do prints PASS "../$name"; done
rm bin/cocl
for name in "${cases[@]}"; do prints PASS "../$name"; done
rm cache/kernels/link-*
if ../nvrtc_link >log 2>&1; then fail 'it linked with neither a compiler nor a cache'; fi
