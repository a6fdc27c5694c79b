// Thread block clusters. A launch can't ask for them, so each block is a cluster of its own, as it
// is under CUDA in a launch that doesn't.
#pragma once

__COCL_BUILTIN unsigned __clusterDimIsSpecified() { return 0; }
__COCL_BUILTIN dim3 __clusterDim() { return dim3(1, 1, 1); }
__COCL_BUILTIN unsigned __clusterSizeInBlocks() { return 1; }
__COCL_BUILTIN dim3 __clusterRelativeBlockIdx() { return dim3(0, 0, 0); }
__COCL_BUILTIN unsigned __clusterRelativeBlockRank() { return 0; }
__COCL_BUILTIN dim3 __clusterGridDimInClusters() { return gridDim; }
__COCL_BUILTIN dim3 __clusterIdx() { return blockIdx; }

__COCL_BUILTIN unsigned __isCtaShared(const void *pointer) { return __isShared(pointer); }
__COCL_BUILTIN unsigned __isClusterShared(const void *pointer) { return __isShared(pointer); }
__COCL_BUILTIN unsigned __cluster_query_shared_rank(const void *) { return 0; }
__COCL_BUILTIN void *__cluster_map_shared_rank(const void *pointer, unsigned) {
    return const_cast<void *>(pointer);
}

// Waiting for every thread to wait implies that they have all arrived.
__COCL_BUILTIN void __cluster_barrier_arrive() {}
__COCL_BUILTIN void __cluster_barrier_arrive_relaxed() {}
__COCL_BUILTIN void __cluster_barrier_wait() { __cocl_barrier(); }
__COCL_BUILTIN void __threadfence_cluster() { __cocl_fence_block(); }
