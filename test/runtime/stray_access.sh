# shellcheck shell=bash
# On a CPU device, a kernel's stray access names the kernel. The program's own crashes, and its own
# handlers, are as they would be without cocl.
"$COCL" "$SOURCES/stray_access.cu" -o program
ulimit -c 0

# segfaults WAY: the program dies of SIGSEGV, and leaves its messages in a file.
segfaults() {
    local status=0
    ./program "$1" 2>messages || status=$?
    [[ $status == 139 ]] || fail "'$1' ended with status $status"
}

segfaults kernel
grep -q 'kernel wander(int\*, int) made a stray access' messages || fail "$(cat messages)"
grep -q -e --check messages || fail "$(cat messages)"
for way in host sent; do
    segfaults $way
    [[ ! -s messages ]] || fail "'$way' was blamed on a kernel: $(cat messages)"
done
mentions 'kernel follow\(int\*\*\) followed a pointer' ./program stored
prints cudaErrorIllegalAddress ./program stored
prints default ./program idle
prints handled ./program handler-before
prints handled ./program handler-after
