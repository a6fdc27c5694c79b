# shellcheck shell=bash
# cocl-info --test finds a profile that lies, and goes on after a kernel that fails to build, hangs
# or crashes.

# finds PATTERN CHECK...: the first check fails so, and pointers/host, which follows, still passes.
finds() {
    local pattern=$1 status=0
    shift
    "$COCL_INFO" --test "$@" pointers/host >output || status=$?
    [[ $status == 1 ]] || fail "the test of $* ended with status $status"
    mentions "^FAILED $pattern" cat output
    mentions "^FAILED $pattern" cat cocl-report.txt
    mentions '^ok +pointers/host' cat output
}

COCL_MAX_LOOP=0 finds 'arithmetic/loops .* thread 0 is' arithmetic/loops

# The rest spoil one kernel, on a driver whose loops don't end and whose kernels run in the process.
export OCL_ICD_VENDORS=/etc/OpenCL/vendors/pocl.icd
COCL_BUILD_OPTIONS=-cl-denorms-are-zero finds 'arithmetic/denormals .* is ' arithmetic/denormals

COCL_DUMP_CL=sound mentions '1 of 1' "$COCL_INFO" --test arithmetic/integers
spoil() {
    rm -rf spoilt
    mkdir spoilt
    for file in sound/*compute_integers*; do
        sed "s/^    cocl_end_spare_lanes();/$1/" "$file" >"spoilt/${file#*/}"
    done
}
export COCL_LOAD_CL=spoilt
spoil 'no_such_name;'
finds 'arithmetic/integers .* image is invalid' arithmetic/integers
mentions 'undeclared identifier .no_such_name' cat cocl-report.txt
spoil '__builtin_trap();'
finds 'arithmetic/integers .* crashed' arithmetic/integers
spoil 'for (volatile int forever = 1; forever;);'
COCL_TEST_SECONDS=6 finds 'arithmetic/integers .* did not finish' arithmetic/integers

! "$COCL_INFO" --test nonsense 2>output || fail "an unknown check was accepted"
mentions 'no check is named nonsense' cat output
! COCL_DEVICE=nonsense "$COCL_INFO" --test >output || fail "a test of no device passed"
