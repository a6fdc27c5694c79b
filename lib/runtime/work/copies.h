// Copies and fills as a program asks for them. To submit one is to run it in a stream or, if the
// stream is being captured, to add it to the graph.
#pragma once

#include "runtime/transfer/transfer.h"

// These three unlock.
Status copy_submit(Copy copy, cudaStream_t stream, TransferMode mode);
Status copy_submit_3d(const struct cudaMemcpy3DParms *parameters, cudaStream_t stream,
                      TransferMode mode);
Status fill_submit(Fill fill, cudaStream_t stream, TransferMode mode);

// Where a box starts in pitched memory.
Layout layout_of(struct cudaPitchedPtr pointer, struct cudaPos position);
// Checks a 3-D copy, and describes it in bytes.
Status copy_of_3d(const struct cudaMemcpy3DParms *parameters, Copy *copy);
