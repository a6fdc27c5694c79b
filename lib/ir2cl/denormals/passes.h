// The translator's seventh step. Some devices flush denormal floats to zero, and there each float
// operation must test its operands and be ready to work on their bits. This pass takes most of
// those tests away (see guard_arithmetic.c).
#pragma once

#include "ir2cl/ir/translation.h"

void guard_arithmetic(Translation *translation);
