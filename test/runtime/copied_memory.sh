# shellcheck shell=bash
# Where host memory is copied, only what has changed moves, and a kernel that talks to the host
# gives an error rather than a hang.
export COCL_NO_HOST_SHARING=1
kernels=$SOURCES/../../kernels
"$CC" -D_GNU_SOURCE -shared -fPIC "$SOURCES/traffic.c" -o traffic.so
"$COCL" -I"$kernels" "$SOURCES/traffic.cu" -o traffic
"$COCL" -O2 -I"$kernels" "$kernels/runtime/host_memory_live.cu" -o live
for switch in COCL_NO_MIGRATION=0 COCL_NO_MIGRATION=1 COCL_NO_PAGE_WATCH=1; do
    prints PASS env $switch LD_PRELOAD=./traffic.so ./traffic
done
# A kernel that pauses while it waits may get the host's writes in time. In this form none pauses.
export COCL_FORM=resumable
# The runtime takes ten seconds to give up on each, so they wait together.
runs=()
for how in pinned managed variable stored-registered gate; do
    prints cudaErrorNotSupported ./live $how 2>$how.log &
    runs+=($!)
done
for run in "${runs[@]}"; do wait "$run" || fail "$(cat ./*.log)"; done
mentions "while a kernel was polling it" cat pinned.log
"$COCL" -O2 "$SOURCES/bounded_wait.cu" -o bounded
prints cudaErrorNotSupported ./bounded
