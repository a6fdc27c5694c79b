# shellcheck shell=bash
# The tables of entry points agree with the headers and the library, and neither API calls the other.
api=$PROJECT/lib/runtime/api
include=$PROJECT/include/cocl
driver=$include/detail/driver
same() {
    [[ -s $1 ]] || fail "found nothing for $1"
    diff <(sort -u "$1") <(sort -u "$2") || fail "$3"
}
expand() { "$CC" -E -P -I"$include" -include detail/driver/gl.h "$@" -x c -; }
nm -D --defined-only "$LIBCOCL" | grep -oP ' \K\w+(?=@|$)' | sort -u >exported

expand </dev/null | grep -oP 'CUresult \Kcu\w+' >declared
expand <<'C' | grep -oP '@\K\w+' >listed
#define COCL_ENTRY(name, version) @name
#define COCL_VARIANT(name, suffix, version) @name##suffix
#include "detail/driver/entry_points.h"
#define COCL_GL(name, ...) @name
#include "detail/driver/gl_functions.h"
C
same declared listed "each function of cuda.h needs a row"

grep -oP '^#define \Kcu\w+' "$driver/symbols.h" | grep -vx cuStreamBeginCapture >renamed
expand -DCUDA_API_PER_THREAD_DEFAULT_STREAM </dev/null | tr -d '" ' | grep -oP '__asm__\(\K\w+' >forms
sort -u declared renamed forms >named
grep '^cu[A-Z]' exported >driver
same named driver "the library exports other driver functions than cuda.h names"

grep -rhoP 'COCL_PT(SZ|DS)\(_*cuda\w+' "$include" |
    sed -E 's/COCL_PT(..)\((.*)/\2_pt\L\1/' | sort -u >per_thread
comm -12 per_thread exported >linked
same per_thread linked "each per-thread form in the headers needs a PER_THREAD row"

if grep -nE '\bcuda[A-Z]\w*\(|api/runtime|cuda_runtime|last_error' "$api"/driver/*; then
    fail "the driver API uses the runtime API"
fi
if grep -nE --exclude=driver_functions.c '\bcu[A-Z]\w*\(|api/driver' "$api"/runtime/*; then
    fail "the runtime API uses the driver API"
fi

sed 's/^COCL_GL/COCL_UNSUPPORTED/' "$driver/unsupported.h" "$driver/gl_functions.h" >lacking
sed -n '/^## Not supported/,$p' "$PROJECT/docs/driver-api.md" |
    "$PROJECT/test/unsupported-table" lacking "$LIBCOCL" >/dev/null ||
    fail "docs/driver-api.md is out of step"
