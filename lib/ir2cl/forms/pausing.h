// The OpenCL C by which a block in the lanes form pauses. A kernel that never waits gets none.
#pragma once

#include "ir2cl/forms/cut.h"

void declare_pausing(Form *form, const Cut *cut);
// For the top of the scheduler's loop. `point` names its variable for the next point, or is NULL.
void write_pause(Form *form, const Cut *cut, const char *point);
