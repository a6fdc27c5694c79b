# shellcheck shell=bash
# Graphs' small kernels are fused. Oclgrind finds no bad access or missed barrier in that, and Intel's
# driver runs the work-groups side by side.
tests=$SOURCES/../..
"$COCL" -I"$tests/kernels" "$tests/kernels/runtime/fused_nodes.cu" -lcuda -o program
export COCL_FUSED_BLOCKS=6 COCL_SPECIALIZE=always COCL_FORM=direct COCL_TRACE=trace.json
export COCL_SEPARATE_BUFFERS=0 COCL_MAX_MEMORY=64M OCLGRIND_NUM_THREADS=1
for setup in oclgrind intel; do
    "$tests/on-device" "$setup" true || exit
    prints PASS "$tests/on-device" "$setup" ./program
    (($(grep '"kernel"' trace.json | grep -c cocl_fused) >= 16))
done
