#pragma once

// clang-format off
// The continuation has to work with CRLF after the backslash.
#define WEIGH(value)                                                                               \
    ((value) * WEIGHT)
