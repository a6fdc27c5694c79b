// The step that libnvvm asks for with --nvvm, which makes a relocatable image of NVVM IR.
#pragma once

#include "plan.h"

bool compile_nvvm(const Options *options, const BuildStep *step);
