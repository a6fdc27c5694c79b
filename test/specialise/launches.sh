# shellcheck shell=bash
# What is specialised and when, as the trace and the dumps show it.
"$COCL" -I"$PROJECT/test/kernels" "$PROJECT/test/specialise/sources/launches.cu" -o launches
export COCL_CACHE_DIR=$PWD/cache COCL_TRACE=trace.json COCL_DUMP_CL=dump
unset COCL_SPECIALIZE # a forced variant would be one more build to count

# run MODE PART
run() {
    rm -rf dump
    COCL_SPECIALIZE=$1 prints PASS ./launches "$2"
}

# counted CATEGORY LEAST MOST: the last run's trace begins that many such events.
counted() {
    local count
    count=$(grep -c "\"ph\":\"[Bi]\".*\"cat\":\"$1\"" trace.json || true)
    ((count >= $2 && count <= $3)) || fail "$count events '$1', not $2 to $3"
}

forget() { rm -f cache/kernels/history*; }

run always overlap
grep -q 'define COCL_NO_ALIAS' dump/*.cl || fail "separate allocations were not taken as apart"

COCL_FORM=direct run always grids # as on a GPU
for macro in 'COCL_MERGE 4' 'COCL_MERGE 2' 'COCL_GRID_X 513' COCL_ALIGNED; do
    grep -q "^#define $macro" dump/*.cl || fail "no variant has $macro"
done

COCL_SPECIALIZE=0 ./launches bits >general.txt
counted specialised 0 0
COCL_SPECIALIZE=always ./launches bits >specialised.txt
counted specialised 1 1
cmp general.txt specialised.txt

# A short program is left alone.
run 1 steady
counted specialised 0 0

# A single launch is enough, and the next run starts with its variant.
run eager once
counted build 1 1
run 1 once
counted build 0 0
counted specialised 1 1
grep -q 'define COCL_ARGUMENT_.* 4294967289ul' dump/*.cl || fail "the step, -7, was not fixed"
run 0 once
counted specialised 0 0

# With nothing else to compile, a variant that can wait is built at the end, for the next run.
forget
run late steady
counted specialised 1 6
last_kernel=$(grep -n '"cat":"kernel"' trace.json | tail -n1 | cut -d: -f1)
first_variant=$(grep -n '"cat":"specialised"' trace.json | head -n1 | cut -d: -f1)
((first_variant > last_kernel)) || fail "a variant was built while the program was running"
run 1 steady
counted build 0 0
counted specialised 1 6

run eager late-change
counted specialised 1 2

forget
run eager ever-changing
counted specialised 1 7
run eager ever-changing
counted build 0 0
counted specialised 0 1

forget
run eager interruptions

# With a cold cache, a kernel that is never launched is built beside the first.
rm -r cache
COCL_BUILD_AHEAD=1 run 0 once
counted build 2 3
COCL_BUILD_AHEAD=0 run 0 once
counted build 0 0

# With a warm one, the last run's kernel and its variant are loaded before the first launch.
COCL_BUILD_AHEAD=1 run eager once
for ahead in 0 1; do
    COCL_BUILD_AHEAD=$ahead COCL_TRACE=trace.json prints PASS ./launches no-launch
    counted load $((2 * ahead)) $((2 * ahead))
    counted build 0 0
done

# What the cache lacks is left until it is launched.
COCL_BUILD_AHEAD=1 COCL_FTZ=1 prints PASS ./launches no-launch
counted build 0 0
