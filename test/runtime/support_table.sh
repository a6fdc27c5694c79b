# shellcheck shell=bash
# docs/runtime-api.md names exactly the runtime API's functions that the library exports.
nm -D --defined-only "$LIBCOCL" | grep -oP ' \Kcuda[A-Za-z0-9]+' | sort -u >exported
sed -n '/^## Functions/,/^## Not /p' "$PROJECT/docs/runtime-api.md" | grep '^|' |
    grep -oP '`\Kcuda[A-Za-z0-9]+' | sort -u >documented
diff documented exported || fail "the support table is out of step"
