# shellcheck shell=bash
# cocl-info --test passes on a sound device, and its report has what we need and no private path.
COCL_TEST_SECONDS=100 mentions '^([0-9]+) of \1 checks passed' "$COCL_INFO" --test
for line in '^ok +order/locks' 'llvmpipe' 'COCL_MAX_LOOP=' '^(direct|lanes|native) +shuffle\('; do
    mentions "$line" cat cocl-report.txt
done
! grep -F -e "$HOME/" -e "$TMPDIR" cocl-report.txt || fail "the report names a folder"
prints '' ls "$TMPDIR"
