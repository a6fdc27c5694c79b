// What cocl says about itself. Build tools parse this text, so it keeps nvcc's form.
#pragma once

#include "options.h"

void answer_query(Query query);
// The settings that nvcc prints first under --verbose.
void print_settings(const Options *options);
