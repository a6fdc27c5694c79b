# shellcheck shell=bash
# Launches on a GPU whose driver limits work-groups, refuses kernels, hides failures, or is slow to
# flush.
"$CC" -D_GNU_SOURCE -shared -fPIC "$SOURCES/strict_driver.c" -o strict.so -lOpenCL
"$COCL" "$SOURCES/launches.cu" -o program
export XDG_CACHE_HOME=$PWD/cache COCL_SPECIALIZE=0 COCL_BUILD_IN_PROCESS=1
unset COCL_FORM

# gives STATUS HOW VARIABLE=VALUE...
gives() {
    rm -f calls
    mentions "^$1$" env LD_PRELOAD="$PWD/strict.so" "${@:3}" ./program "$2"
}
group_was() { grep -qx "launch .*reverse.* $1" calls || fail "not groups of $1: $(cat calls)"; }

gives cudaSuccess large UNSTATED=256
group_was 1024
gives cudaSuccess large UNSTATED=256 COCL_MAX_UNSTATED_GROUP=256
group_was 1024
# The fill's kernel keeps to the limit too.
gives cudaSuccess small LARGEST=128
gives cudaSuccess suggested COCL_MAX_GROUP=256
group_was 256
gives cudaSuccess small AS_CPU=1 COCL_FORM=direct 'REFUSE=in its direct form'
group_was 1

gives cudaErrorLaunchFailure small BREAK=reverse
BREAK=reverse LD_PRELOAD=$PWD/strict.so mentions watchdog ./program small
gives cudaErrorLaunchFailure small LOSE=reverse COCL_HIDES_FAILURES=1

gives cudaSuccess many COCL_BATCH_FLUSHES=1 COCL_SPECIALIZE=1
(($(grep -c flush calls) < 500)) || fail "launches did not share flushes"
gives cudaSuccess unwaited COCL_BATCH_FLUSHES=1
