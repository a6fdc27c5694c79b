# shellcheck shell=bash
# Real pointers are used where they work, and only there. A device's memory can be filled, and host
# memory takes none of it.
kernels=$SOURCES/../../kernels
"$CC" -D_GNU_SOURCE -shared -fPIC "$SOURCES/odd_memory.c" -o odd.so -lOpenCL
"$COCL" -I"$kernels" "$kernels/runtime/growing_memory.cu" -o growing
"$COCL" -I"$kernels" "$SOURCES/memory_limits.cu" -o limits
"$COCL" -I"$kernels" "$SOURCES/wide_allocation.cu" -o wide
# The verdicts of experiments are cached, and here they are not the driver's own.
odd() { env LD_PRELOAD="$PWD/odd.so" COCL_CACHE_DIR="$PWD/$1" ODD_MEMORY="$1" "${@:2}"; }

prints PASS env COCL_MAX_MEMORY=1G ./limits host
prints PASS env COCL_MAX_MEMORY=1G ./limits fill 70 900
prints PASS odd copies COCL_HOST_ADDRESSES=0 ./limits share

prints PASS env COCL_NO_UNIFIED_MEMORY=1 COCL_HOST_ADDRESSES=0 COCL_IMPORTS_PINNED=1 COCL_MAX_BUFFER=4M \
    COCL_DUMP_CL=imported ./growing
compgen -G 'imported/repeat_word*' >/dev/null || fail "pinned memory was not tried in a slab"

export COCL_NO_HOST_SHARING=1
prints PASS odd crowded ./limits fill 8 200

export COCL_MAX_MEMORY=1G COCL_MAX_BUFFER=16M
prints PASS odd evicts ./limits fill 5 900
mentions "lie in two buffers" odd evicts ./wide
mentions "can't allocate 41943040 bytes at once" odd misplaces ./wide refused
mentions "limits a buffer to 16777216 bytes" odd misplaces ./limits fill 5 200
prints PASS odd evicts COCL_MAX_MEMORY=32M COCL_NO_UNIFIED_MEMORY=1 COCL_HOST_ADDRESSES=0 ./limits mirrors

export COCL_MAX_BUFFER=4M
usm_driver=$PROJECT/build/intel-opencl/lib/libintelocl.so
if [[ -e $usm_driver ]]; then
    "$CC" -D_GNU_SOURCE -shared -fPIC "$SOURCES/blocking_transfers.c" -o blocking.so -lOpenCL
    prints PASS env LD_PRELOAD="$PWD/blocking.so" OCL_ICD_VENDORS="$usm_driver" COCL_REAL_POINTERS=2 \
        ./growing 30
fi
prints PASS odd evicts COCL_FORGETS_DECLARED=1 COCL_DUMP_CL=joined ./growing 30
grep -q '^#define COCL_ONE_SLOT 2' joined/*sum_list* || fail "sum_list did more than add"
if grep -L '^#define COCL_ONE_SLOT' joined/*sum_list* | grep .; then fail "it took every slab"; fi
