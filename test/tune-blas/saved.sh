# shellcheck shell=bash
# cocl-tune-blas refuses bad options, and saves a tuning that the next process's products use.
export COCL_CACHE_DIR=$PWD/cache
for options in --order '--order 3' '--choose 99' '--seconds x' --fast; do
    # shellcheck disable=SC2086
    "$TUNE" $options 2>error && fail "$options was accepted"
    grep -q ^usage error || fail "$options gave no usage"
done

"$TUNE" --order 96 --choose 2 >first
grep -qx 'Saved tuning 2.' first || fail "nothing was saved: $(cat first)"
COCL_DUMP_CL=sources "$TUNE" --order 96 --seconds 0 >second
grep -qx 'present tuning: [0-9.]* ms' second || fail "the product is wrong: $(cat second)"
for value in 'MWG 32' 'NWG 16' 'MDIMC 1'; do
    grep -rqx "#define $value" sources || fail "the product's kernel lacks $value"
done
