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
