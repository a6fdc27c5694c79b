// The two passes that split a large module into batches of kernels, and the end of a batch.
// batches.c explains them.
#pragma once

#include "ir2cl/ir/translation.h"

// Each returns once for every batch, in that batch's process. Last it returns in the process that
// called it, with the image complete and no module. A module of one batch is left as it is.
void split_for_optimising(Translation *translation);
void split_for_printing(Translation *translation);

// In a batch's process, hands its image to the parent and exits. Otherwise does nothing.
void finish_batch(const Translation *translation);
