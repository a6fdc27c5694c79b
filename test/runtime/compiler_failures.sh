# shellcheck shell=bash
# A driver's compiler that fails in any way costs another form or an error, and never the process.
"$CC" -D_GNU_SOURCE -shared -fPIC "$SOURCES/bad_compiler.c" -o bad.so -lOpenCL
"$COCL" "$SOURCES/two_kernels.cu" -o program
export XDG_CACHE_HOME=$PWD/cache
unset COCL_SPECIALIZE COCL_FORM
failed=cudaErrorInvalidKernelImage

# run FAILURE VICTIM
run() { LD_PRELOAD=$PWD/bad.so FAILURE=$1 VICTIM=$2 ./program; }

mentions 'could not build .*second_kernel.*crashed: Segmentation fault' run crash second_kernel
grep -q 'last words' "$TMPDIR"/cocl-*/*.log || fail "the compiler's output was not saved"
prints "right $failed" run abort second_kernel
mentions 'exited with status 0' run exit second_kernel
COCL_BUILD_MEMORY=500M mentions 'more than 500 MiB' run memory second_kernel
prints "right $failed" run launch 3

# The builder ends with the program, even while it compiles.
rm -r builds cache/cocl
LD_PRELOAD=$PWD/bad.so FAILURE=hang VICTIM=kernel ./program &
until [[ -s builds ]]; do sleep 0.05; done
kill -KILL $!
wait $! || true
timeout 10 tail --sleep-interval=0.05 --pid="$(cat builds)" -f /dev/null || fail "the builder lives on"

# The user does not hear of a failure if another form builds. The lanes form has one work-item.
ONCE=once prints "right right" run crash first_kernel 2>messages
[[ -e once && ! -s messages ]] || fail "one failure was reported: $(cat messages)"
rm -r cache/cocl
COCL_FORM=lanes prints "right right" run launch 1

# A warm run compiles nothing. It starts no builder either, which would abort at this launch.
prints "right right" ./program
rm builds
prints "right right" run crash kernel
[[ ! -e builds ]] || fail "a warm run compiled"

# Files that can't be written: too small for the builder itself, then for the driver's own files.
for blocks in 0 200; do
    rm -r cache
    (ulimit -f $blocks && prints "$failed $failed" ./program 2>/dev/null)
done
COCL_BUILD_IN_PROCESS=1 prints "right right" ./program
