# shellcheck shell=bash
# Each library defines every function that its headers declare, and its manual names exactly
# those that only refuse.
toolkit=$(dirname "$NVCC")/..
while read -r row prefix name headers; do
    library=$toolkit/lib64/lib$name.so
    grep -h "^| ${row}[ ,]" "$PROJECT"/docs/{libraries,cu*}.md |
        "$PROJECT/test/unsupported-table" "$PROJECT/include/cocl/detail/${prefix}_unsupported.h" \
            "$library" >others || fail "the table of $row is out of step"

    # shellcheck disable=SC2086
    printf '#include <%s.h>\n' $headers | cc -E -P -I"$toolkit/include" - >declarations
    {
        cat declarations
        echo 'void *all[] = {'
        grep -oP "\b$prefix\w+(?=\()" declarations | sort -u | sed 's/$/,/' | grep .
        echo '}; int main(void) { return !all[0]; }'
    } >all.c
    cc all.c "$library" -o all || fail "$row lacks a function that it declares"
done <<EOF
cuBLAS cublas cublas cublasLt cublasXt
cuSPARSE cusparse cusparse cusparse
cuRAND curand curand curand
cuFFT cufft cufft cufftXt
cuDNN cudnn cudnn cudnn
cuSOLVER cusolver cusolver cusolverDn cusolverSp
NCCL nccl nccl nccl
NVML nvml nvidia-ml nvml
EOF
