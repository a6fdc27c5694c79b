# shellcheck shell=bash
# Graphs' small kernels are fused, and Oclgrind finds no race, bad access or missed barrier in that.
kernels=$SOURCES/../../kernels
"$COCL" -I"$kernels" "$kernels/runtime/fused_nodes.cu" -o program
export COCL_FUSED_BLOCKS=6 COCL_TRACE=trace.json
COCL_SEPARATE_BUFFERS=0 COCL_SPECIALIZE=always prints PASS "$SOURCES/../../on-device" oclgrind ./program
(($(grep '"kernel"' trace.json | grep -c cocl_fused) >= 16))
