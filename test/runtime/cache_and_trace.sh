# shellcheck shell=bash
# The disk cache, the dumps, the trace and the profile, on one small program.
"$COCL" "$SOURCES/workload.cu" -o workload
export COCL_CACHE_DIR=$PWD/cache COCL_TRACE=trace.json
unset COCL_SPECIALIZE # a forced variant would be one more build to count

# builds COUNT: the workload runs correctly, and compiles that many programs.
builds() {
    prints cudaSuccess ./workload
    [[ $(grep -c '"ph":"B".*"cat":"build"' trace.json) == "$1" ]] || fail "expected $1 builds"
}

builds 1
entry=$(echo cache/kernels/*gather*.bin)
prints 700 stat -c %a cache/kernels
prints 600 stat -c %a "$entry"
builds 0
/usr/bin/python3 - <<'PYTHON'
import json
events = json.load(open("trace.json"))
names = [event["name"] for event in events]
kernel = next(event for event in events if event.get("cat") == "kernel")
start = next(event for event in events if event["name"] == 'the "whole" workload')
assert "gather" in kernel["name"] and kernel["dur"] > 0 and kernel["ts"] > start["ts"]
assert "[copy device to host]" in names and "after the stop" not in names
PYTHON
COCL_FORM=lane mentions 'ignoring COCL_FORM=lane' ./workload
COCL_PROFILE=1 mentions '% .* 1 .*gather' ./workload

# A damaged entry, or one that another user could have written, is not believed.
printf damage | dd of="$entry" bs=1 seek=200 conv=notrunc status=none
builds 1
truncate -s 10 "$entry"
builds 1
chmod g+w "$entry"
builds 1
builds 0
COCL_CACHE_DIR=$PWD/workload/no-folder builds 1

# Storing an entry evicts the oldest, and clears away what a dead writer left.
rm "$entry"
truncate -s 3M cache/kernels/old.bin cache/kernels/recent.bin
touch -d '2 hours ago' cache/kernels/old.bin cache/kernels/tmp-abcdef
COCL_CACHE_LIMIT=5M builds 1
[[ -e $entry && -e cache/kernels/recent.bin ]] || fail "a recent entry was evicted"
[[ ! -e cache/kernels/old.bin && ! -e cache/kernels/tmp-abcdef ]] || fail "old files remain"

# Another version of the driver doesn't get this one's binaries.
"$CC" -D_GNU_SOURCE -shared -fPIC "$SOURCES/newer_driver.c" -o newer.so
LD_PRELOAD=$PWD/newer.so builds 1

# An edited dump is what gets built, and a failed build saves its source and log.
COCL_DUMP_CL=dump builds 0
sed -i '1i #error edited' dump/*gather*.cl
COCL_LOAD_CL=dump mentions cudaErrorInvalidKernelImage ./workload
COCL_LOAD_CL=dump mentions "source and log are $TMPDIR/cocl-" ./workload
grep -q edited "$TMPDIR"/cocl-*/*.log || fail "the log was not saved"
