# shellcheck shell=bash
# The cache of precompiled headers may be contended, damaged or unusable without harm.
export COCL_CACHE_DIR=$PWD/cache
for answer in 1 2 3; do "$COCL" -DANSWER=$answer answer.cu -o program$answer & done
wait
for answer in 1 2 3; do prints $answer ./program$answer; done
[[ $(find cache/headers -type f | wc -l) == 4 ]] || fail 'the compiles did not share two headers'
mentions -include-pch "$COCL" -v -c answer.cu

# It is private, and is not believed once another user could have written it.
prints $'700\n700' stat -c %a cache cache/headers
chmod g+w cache/headers
[[ $("$COCL" -v -c answer.cu 2>&1) != *-include-pch* ]] || fail 'a shared header was used'
chmod g-w cache/headers

# A macro that the system's headers test gets a header of its own.
echo 'int main() { assert(!"checked"); }' >assertion.cu
"$COCL" -run -DNDEBUG assertion.cu

truncate -s 100000 cache/headers/*.pch
prints 42 "$COCL" -run answer.cu
COCL_CACHE_DIR=/dev/null/cache "$COCL" -c answer.cu

# A limit on a file's size stands for a disk that has no room for a header.
(ulimit -f 1000 && COCL_CACHE_DIR=$PWD/full "$COCL" -c answer.cu)
prints '' find full -type f
