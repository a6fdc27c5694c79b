// The kernels of cuRAND's host API. Each thread runs one lane, a subsequence of the generator
// (lanes.h). cocl compiles this file, so that the library and curand_kernel.h share one
// implementation.
#include "lanes.h"

namespace {

const unsigned BLOCK = 64;

template <CoclEngine engine> __global__ void curand_start(Sequence sequence) {
    start_lane(engine, &sequence, blockIdx.x * BLOCK + threadIdx.x);
}

template <CoclEngine engine, DrawKind kind>
__global__ void curand_fill(RandomFill fill, size_t draws) {
    unsigned turn = blockIdx.x * BLOCK + threadIdx.x;
    if (turn < draws) fill_lane(engine, kind, &fill, turn, draws);
}

using FillKernel = void (*)(RandomFill, size_t);

template <CoclEngine engine> FillKernel fill_kernel(DrawKind kind) {
    const FillKernel kernels[DRAW_KINDS] = {
        curand_fill<engine, DRAW_WORDS>,          curand_fill<engine, DRAW_UNIFORM>,
        curand_fill<engine, DRAW_NORMAL>,         curand_fill<engine, DRAW_POISSON>,
        curand_fill<engine, DRAW_UNIFORM_DOUBLE>, curand_fill<engine, DRAW_NORMAL_DOUBLE>};
    return kernels[kind];
}

} // namespace

cudaError_t launch_start(CoclEngine engine, Sequence sequence, cudaStream_t stream) {
    void (*const kernels[])(Sequence) = {curand_start<COCL_XORWOW>, curand_start<COCL_MRG32K3A>,
                                         curand_start<COCL_PHILOX>};
    void *arguments[] = {&sequence};
    return cudaLaunchKernel((const void *)kernels[engine], sequence.lane_count / BLOCK, BLOCK,
                            arguments, 0, stream);
}

cudaError_t launch_fill(CoclEngine engine, DrawKind kind, RandomFill fill, size_t draws,
                        cudaStream_t stream) {
    const FillKernel kernels[] = {fill_kernel<COCL_XORWOW>(kind), fill_kernel<COCL_MRG32K3A>(kind),
                                  fill_kernel<COCL_PHILOX>(kind)};
    unsigned threads =
        draws < fill.sequence.lane_count ? (unsigned)draws : fill.sequence.lane_count;
    void *arguments[] = {&fill, &draws};
    return cudaLaunchKernel((const void *)kernels[engine], (threads + BLOCK - 1) / BLOCK, BLOCK,
                            arguments, 0, stream);
}
