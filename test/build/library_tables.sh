# shellcheck shell=bash
# docs/libraries.md names exactly the functions that each library lacks.
toolkit=$(dirname "$NVCC")/..
while read -r row list library; do
    grep "^| ${row}[ ,]" "$PROJECT/docs/libraries.md" |
        "$PROJECT/test/unsupported-table" "$PROJECT/include/cocl/detail/${list}_unsupported.h" \
            "$toolkit/lib64/lib$library.so" >others || fail "the table of $row is out of step"
done <<EOF
cuBLAS cublas cublas
NCCL nccl nccl
NVML nvml nvidia-ml
EOF
