# shellcheck shell=bash
# The table of entry points agrees with the headers and the library, and neither API calls the other.
api=$PROJECT/lib/runtime/api
include=$PROJECT/include/cocl
rows() { grep -oP "^($1)\(\K\w+" "$api/entry_points.h"; }
same() {
    [[ -s $1 ]] || fail "found nothing for $1"
    diff <(sort -u "$1") <(sort -u "$2") || fail "$3"
}
nm -D --defined-only "$LIBCOCL" | grep -oP ' \K\w+(?=@|$)' | sort -u >exported

grep -oP '^CUresult \Kcu\w+' "$include/cuda.h" >declared
{ rows 'FUNCTION|VERSIONED' && echo cuGetProcAddress; } >listed
same declared listed "each function of cuda.h needs a row"

grep -oP '^#define \Kcu\w+(?= cu)' "$include/cuda.h" >renamed
{ rows VERSIONED && echo cuGetProcAddress; } >listed
same renamed listed "each function that cuda.h renames needs a VERSIONED row"

{ cat declared && rows UNSUPPORTED && grep -oP '^#define cu\w+ \Kcu\w+' "$include/cuda.h"; } >named
grep '^cu[A-Z]' exported >driver
same named driver "the library exports other driver functions than the table has"

grep -rhoP 'COCL_PT(SZ|DS)\(_*cuda\w+' "$include" |
    sed -E 's/COCL_PT(..)\((.*)/\2_pt\L\1/' | sort -u >per_thread
comm -12 per_thread exported >linked
same per_thread linked "each per-thread form in the headers needs a PER_THREAD row"

if grep -nE '\bcuda[A-Z]\w*\(|api/runtime|cuda_runtime|last_error' "$api"/driver/*; then
    fail "the driver API uses the runtime API"
fi
if grep -nE '\bcu[A-Z]\w*\(|api/driver' "$api"/runtime/*; then
    fail "the runtime API uses the driver API"
fi
