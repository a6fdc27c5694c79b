# shellcheck shell=bash
# The cache of precompiled headers may be contended, damaged or unusable without harm.
export COCL_CACHE_DIR=$PWD/cache
for answer in 1 2 3; do "$COCL" -DANSWER=$answer answer.cu -o program$answer & done
wait
for answer in 1 2 3; do prints $answer ./program$answer; done
[[ $(find cache/headers -type f | wc -l) == 4 ]] || fail 'the compiles did not share two headers'
mentions -include-pch "$COCL" -v -c answer.cu

# A macro that the system's headers test gets a header of its own.
echo 'int main() { assert(!"checked"); }' >assertion.cu
"$COCL" -run -DNDEBUG assertion.cu

truncate -s 100000 cache/headers/*.pch
prints 42 "$COCL" -run answer.cu
COCL_CACHE_DIR=/dev/null/cache "$COCL" -c answer.cu
