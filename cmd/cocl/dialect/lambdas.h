// Answers nvcc's traits of lambdas; see lambda_traits.h.
#pragma once

#include "diagnostics.h"
#include "macros.h"
#include "sources.h"

// The positions of the extended lambdas that a program has asked about.
typedef struct {
    Words for_device, for_both;
} LambdaKinds;

// Returns whether the diagnostics ask about one that was not yet known.
bool learn_lambda_kinds(LambdaKinds *kinds, Sources *sources, Macros *macros,
                        Diagnostics diagnostics);
void add_lambda_macros(Words *command, const LambdaKinds *kinds);
