// cocl-info --test.
#pragma once

// Runs the checks whose names start with one of `wanted`, or all if there are none, and writes the
// report. `wanted` ends with NULL. Returns the status to exit with.
int self_test(char *const *wanted);
