# shellcheck shell=bash
# What COCL_DEVICE, CL_GPUOFFSET and CUDA_VISIBLE_DEVICES leave, as cocl-info tells it.
export POCL_DEVICES="pthread pthread pthread"

# The OpenCL index of each CUDA device, in CUDA's order.
in_use() {
    { env "$@" "$COCL_INFO" || true; } |
        awk '/^[0-9]+:/ { at = $1 + 0 } /CUDA device/ { print $3 + 0, at }' | sort | cut -d' ' -f2 | xargs
}

prints 0 in_use
prints '0 1 2' in_use COCL_DEVICE=all
prints '2 0' in_use COCL_DEVICE=2,0
prints '0 1 2' in_use 'COCL_DEVICE=portable COMPUTING'
prints '1 2' in_use COCL_DEVICE=all CL_GPUOFFSET=1
prints '2 1' in_use COCL_DEVICE=all CUDA_VISIBLE_DEVICES=2,1,7,0
prints '' in_use CUDA_VISIBLE_DEVICES=
prints '' in_use CUDA_VISIBLE_DEVICES=-1
mentions "no device matches 'abacus'" in_use COCL_DEVICE=abacus
mentions 'ignoring CL_GPUOFFSET' in_use CL_GPUOFFSET=one
COCL_NO_FP64=1 mentions 'lacks double precision' "$COCL_INFO"

mkdir no-drivers
OCL_ICD_VENDORS=no-drivers "$COCL_INFO" >advice && fail "cocl-info succeeded with no driver"
mentions pocl-opencl-icd cat advice
"$COCL" "$SOURCES/workload.cu" -o workload
OCL_ICD_VENDORS=no-drivers mentions cudaErrorNoDevice ./workload
