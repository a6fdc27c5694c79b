# shellcheck shell=bash
# Links and runs one release's fixtures on today's libraries. $RELEASE is their folder.
[[ $(uname -m) == x86_64 ]] || exit 77
libraries=${COCL%/bin/cocl}/lib

"$COCL" "$RELEASE/everyday.o" -o everyday
./everyday >output 2>errors || fail "everyday failed: $(cat output errors)"
prints $'sum 325 162.5\nPASS' cat output
mentions 'everyday\.cu:[0-9]+: .*insist.*value == 1' cat errors

# Today's translator links the relocatable code, and then the release's own link of it runs.
"$COCL" "$RELEASE/parent.o" "$RELEASE/child.o" -o relinked
prints PASS ./relinked
g++ "$RELEASE"/{parent,child,device-link}.o -L"$libraries" -Wl,-rpath,"$libraries" -lcocl -o linked
prints PASS ./linked
# The same, with one of the objects built today.
"$COCL" -rdc=true "$RELEASE/parent.o" "$PROJECT/test/released/sources/child.cu" -o mixed
prints PASS ./mixed

prints PASS env LD_LIBRARY_PATH="$libraries" "$RELEASE/libraries"

"$COCL" -I"$PROJECT/test/kernels" "$PROJECT/test/released/sources/load.cpp" -lcuda -o load
for image in module.ptx module.cubin module.fatbin nvrtc.ptx; do
    prints PASS ./load "$RELEASE/$image"
done
prints PASS ./load --link "$RELEASE/relocatable.cubin"
