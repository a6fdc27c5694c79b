# shellcheck shell=bash
# How flags are spelt, split and combined, as the preprocessor sees them.
# shellcheck disable=SC2016 # dollar signs are meant to reach the compiler
expand() {
    echo "RESULT $1" >macros.cu
    shift
    "$COCL" -E macros.cu "$@" | sed -n 's/^RESULT //p'
}

prints '1 2 3 4 C' expand 'A B D E C' -DA=1,B=2 -D D=3 --define-macro=E=4 -DC -UC
prints '"a, b" x,y 4 3' expand 'A B F(3,4)' '-DA="a, b"' '-DB=x\,y' '-DF(a,b)=b a'
prints '"$(date); `id` & é|*"' expand A '-DA="$(date); `id` & é|*"'
prints '1 7 3 4' expand 'A B C D' -Xcompiler '-DA=1,-D B=7' -Xcompiler ',"-DC=3","-DD=4"'
NVCC_PREPEND_FLAGS='-DA=1 -DB=1' NVCC_APPEND_FLAGS='-UC' prints '1 B C' expand 'A B C' -UB -DC

printf '\xef\xbb\xbf-DA="two words"\r\n--options-file inner\r\n' >outer
echo -DB=2 >inner
prints 'two words 2' expand 'A B' -optf outer
prints 'A 2' expand 'A B' @inner

prints 700 expand __CUDA_ARCH__
prints 700 expand __CUDA_ARCH__ -arch=native
prints 130 expand __CUDA_ARCH__ -arch sm_13
prints 900 expand __CUDA_ARCH__ --gpu-architecture=compute_90a -code=sm_90a,compute_90a
prints 1500 expand __CUDA_ARCH__ -arch=sm_150f
prints 520 expand __CUDA_ARCH__ -gencode arch=compute_35,code=sm_35 -gencode=arch=compute_52,code=sm_52
prints 750 expand __CUDA_ARCH__ -arch=sm_52 '-gencode=arch=compute_80,code=[sm_80,compute_80]' \
    --generate-code 'code="sm_75",arch=compute_75'
prints '1 1 201402L' expand '__CUDACC_RDC__ __CUDACC_EXTENDED_LAMBDA__ __cplusplus' \
    -rdc true --extended-lambda --std c++14 -Xptxas -v,-O3 -maxrregcount=32 -lineinfo -m64 -t0

refused "unknown option '--use_fast_mth'.*'--use_fast_math'" --use_fast_mth answer.cu
refused "unknown option '-arhc=sm_70'.*'-arch'" -arhc=sm_70 answer.cu
refused "'gfx90a' is not a GPU architecture" -arch=gfx90a answer.cu
refused "'maybe' is not a value of -rdc" -rdc=maybe answer.cu
refused '-o needs a value' answer.cu -o
refused 'no input files' -O2
refused '2 sources' -c answer.cu macros.cu -o both.o
refused 'also an input' -c answer.cu -o answer.cu
refused "can't write absent/a.o" -c answer.cu -o absent/a.o
refused "can't tell the language of inner" -c inner
echo '-optf loop' >loop
refused 'includes itself' -optf loop
refused 'fno-such-flag' -c answer.cu -Xcompiler -fno-such-flag

[[ $("$NVCC" --version | tail -n 1) == 'Cuda compilation tools, release '* ]] ||
    fail 'the version does not end with the release'
mentions '-Xcompiler, --compiler-options' "$COCL" --help
