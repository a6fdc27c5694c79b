// A range analysis that picks the few values to test, so that a run of float operations can be bare
// (operations.h). A test asks whether a value is zero or at least 2^threshold in magnitude. A value
// is summable if it is a multiple of the least normal float, so that no sum of such is denormal.
#pragma once

#include "ir2cl/denormals/operations.h"

// Any float that passes a test with the second as its threshold is summable.
enum { FRACTION_BITS = 23, SUMMABLE_THRESHOLD = LEAST_NORMAL + FRACTION_BITS };

// What holds only if all the tests pass, and all the trusted phis are summable.
typedef struct {
    int threshold;
    Values tested;  // operands of the run, or results within it
    Values trusted; // phis, such as running sums, that need only be summable
    Values safe;    // the operations that may be bare
    int saving;     // in instructions, less those of the tests
    Map bounds;
} Plan;

// A run is a list of operations, each after those that it uses. If it is all the arithmetic of a
// loop of one block, then that loop's trusted phis stay summable if they start so.
Plan plan_tests(Values run, Block loop);
// With no plan, whether it always is.
bool is_summable(const Plan *plan, Value value);

// These build where the builder is. A test keeps the least of some values, as an integer that
// starts as NO_LEAST, and compares that once.
#define NO_LEAST int32(UINT32_MAX)
Value build_least(Value least, Values values);
Value build_reaches(Value least, int threshold);
// `condition`, and that each value passes the test.
Value build_test(Value condition, Values values, int threshold);
Value build_both(Value a, Value b);
// Calls that take four values keep the text short. One is repeated if too few are left.
enum { AT_A_TIME = 4 };
Value build_by_fours(const char *name, Type result, Value first, Values values, size_t from);
