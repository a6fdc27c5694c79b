// The translator's third step: optimisation, and the passes before and after it that must see a
// whole kernel as one function.
#pragma once

#include "ir2cl/ir/translation.h"

void place_thread_state(Translation *translation);
void lower_index_variables(Translation *translation);
void keep_lockstep(Translation *translation);
void check_accesses(Translation *translation);
void place_block_state(Translation *translation);
void optimise(Translation *translation);
void report_unsupported(Translation *translation);
void fold_maths(Translation *translation);
void note_needs(Translation *translation);
void lower_grid_sync(Translation *translation);
