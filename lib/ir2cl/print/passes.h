// The translator's last step, which writes the kernels out as OpenCL C.
#pragma once

#include "ir2cl/ir/translation.h"

void print_kernels(Translation *translation);
