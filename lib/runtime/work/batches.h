// Batches of copies. If one copy is at fault, none is made, and `failed` gets its index; otherwise
// that gets SIZE_MAX. It may be NULL. Both functions unlock.
#pragma once

#include "runtime/base/core.h"

// Each of the `attributes` holds from the copy that `starts` gives for it.
Status batch_submit(void *const *to, void *const *from, const size_t *sizes, size_t count,
                    const struct cudaMemcpyAttributes *attributes, const size_t *starts,
                    size_t attribute_count, size_t *failed, cudaStream_t stream);
Status batch_submit_3d(size_t count, const struct cudaMemcpy3DBatchOp *copies, size_t *failed,
                       unsigned long long flags, cudaStream_t stream);
