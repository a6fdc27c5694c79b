# shellcheck shell=bash
# The arrays that the toolkit's bin2c prints compile, and hold the file's bytes.
bin2c=$(dirname "$NVCC")/bin2c
printf 'a\0b\377 and more than one line' >data
"$bin2c" -c -n plain -l data >arrays.h
"$bin2c" -st --type longlong --padd 0x41,0 --name=wide -a 64 -s .images data >>arrays.h
cat >main.c <<'EOF'
#include "arrays.h"
#include <stdio.h>
int main(void) {
    fwrite(plain, 1, plainLength, stdout);
    fwrite(wide, 1, sizeof wide, stdout);
    return __alignof__(wide) != 64 || sizeof *wide != 8;
}
EOF
cc main.c -o program
./program >got
cat data data <(printf 'A\0\0\0\0') | cmp - got || fail "the arrays differ from the file"

for wrong in absent "-t float data" "-p 256 data" "--wrong data" "data data"; do
    # shellcheck disable=SC2086
    "$bin2c" $wrong >output 2>messages && fail "bin2c $wrong succeeded"
    [[ -s messages && ! -s output ]] || fail "bin2c $wrong gave output, or no message"
done
