# shellcheck shell=bash
# Kernels that don't leave their allocations pay nothing for those that do, or that can fail.
"$COCL" "$SOURCES/ordinary_strides.cu" -o program
mkdir dump
COCL_NO_HOST_SHARING=1 COCL_SPECIALIZE=always COCL_DUMP_CL=dump prints cudaSuccess ./program
if grep -lE '^#define COCL_FAR [12]|cocl_context \+ 12' dump/*; then fail "those kernels were slowed"; fi
for kernel in rows gather bisect; do
    grep -q '^#define COCL_NO_ALIAS 1' dump/*$kernel* || fail "$kernel lost restrict"
done
