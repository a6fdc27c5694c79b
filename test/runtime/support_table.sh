# shellcheck shell=bash
# docs/runtime-api.md names exactly the runtime API's functions that work, and those that don't.
section() { sed -n "/^## $1/,/^## [^${1:0:1}]/p" "$PROJECT/docs/runtime-api.md"; }
cat "$PROJECT"/include/cocl/detail/{runtime,graphics}_unsupported.h >rows
section 'Not supported' |
    "$PROJECT/test/unsupported-table" rows "$LIBCOCL" >others ||
    fail "the table of what is not supported is out of step"
grep '^cuda' others | sort -u >exported
section Functions | grep '^|' | grep -oP '`\Kcuda[A-Za-z0-9]+' | sort -u >documented
diff documented exported || fail "the support table is out of step"

# A function that is not supported says so once, and each call sets the last error.
cat >graphics.c <<'C'
#include <cuda_egl_interop.h>
#include <cuda_gl_interop.h>
#include <cuda_vdpau_interop.h>
int main(void) {
    cudaGraphicsResource_t resource;
    for (int i = 0; i < 2; i++)
        if (cudaGraphicsGLRegisterBuffer(&resource, 1, 0) != cudaErrorNotSupported ||
            cudaGetLastError() != cudaErrorNotSupported)
            return 1;
    return 0;
}
C
"$COCL" graphics.c -o graphics
./graphics 2>said || fail "a wrong status"
diff said - <<<'cocl: cudaGraphicsGLRegisterBuffer is not supported' || fail "a wrong message"
