// The range analysis of plan.h. It keeps two lower bounds for each float: on its magnitude unless
// it is zero, and on the place of its lowest set bit, its unit. A sum may cancel, but never below
// its terms' unit, and a product adds its factors' bounds. An operation is safe if the bounds show
// that flushing denormals can't change its result. Where they don't, an operand is tested.
#include "ir2cl/denormals/plan.h"

#include "ir2cl/ir/expression.h"

#include <math.h>

enum {
    DIGITS = FRACTION_BITS + 1,
    GREATEST_EXPONENT = 127,
    TEST_INSTRUCTIONS = 2,
    DEPTH = 3,
};

// The first is the lowest at which two tested values can be multiplied and added. A lower one is
// taken if it costs no more, so that small data still passes.
static const int thresholds[] = {-40, -64, -96};

// The value is a multiple of 2^unit, and is zero or at least 2^least.
typedef struct {
    int unit, least;
    bool is_nonzero;
} Bound;

static int lower(int a, int b) { return a < b ? a : b; }
static int higher(int a, int b) { return a > b ? a : b; }

// Each bound of a float implies something of the other.
static Bound of_float(int unit, int least) {
    least = lower(higher(higher(least, unit), LEAST_DENORMAL), GREATEST_EXPONENT);
    return (Bound){lower(higher(higher(unit, least - FRACTION_BITS), LEAST_DENORMAL), least), least,
                   false};
}

static Bound at_least(int least) { return of_float(LEAST_DENORMAL, least); }

static Bound of_constant(Value constant) {
    LLVMBool loses = false;
    double number = LLVMIsAConstantFP(constant) ? LLVMConstRealGetDouble(constant, &loses) : 0;
    if (number == 0 || !isfinite(number))
        return (Bound){GREATEST_EXPONENT, GREATEST_EXPONENT, number != 0};
    int least = ilogb(number);
    unsigned digits = (unsigned)scalbn(fabs(number), FRACTION_BITS - least);
    return (Bound){least - FRACTION_BITS + __builtin_ctz(digits), least, true};
}

static Bound either(Bound a, Bound b) {
    return (Bound){lower(a.unit, b.unit), lower(a.least, b.least), a.is_nonzero && b.is_nonzero};
}

// Before it is rounded.
static Bound product_of(Bound a, Bound b) {
    return (Bound){a.unit + b.unit, a.least + b.least, false};
}

// Whether a term is so large that another of that many digits either is lost beside it, or has a
// normal unit.
static bool absorbs(Bound term, int digits) {
    return term.is_nonzero && term.least - digits > LEAST_NORMAL;
}

// The first term may be an exact product, with twice the digits.
static Bound sum_of(Bound a, int digits, Bound b) {
    int unit = lower(a.unit, b.unit);
    if (a.is_nonzero) unit = higher(unit, a.least - DIGITS);
    if (b.is_nonzero) unit = higher(unit, b.least - digits);
    return of_float(unit, unit);
}

static Value without_signs(Value value) {
    while (operation_of(value) && operation_of(value)->kind == SIGN) value = operand(value, 0);
    return value;
}

static Bound bound_of(const Plan *plan, Value value, unsigned depth);

static Bound derive(const Plan *plan, Value value, unsigned depth) {
    const Operation *operation = operation_of(value);
    if (!operation || !depth) return at_least(LEAST_DENORMAL);
    if (operation->kind == FUNCTION)
        return operation->least ? at_least(operation->least) : of_float(0, 0);
    unsigned first = operation->kind == CHOICE;
    Bound a = bound_of(plan, operand(value, first), depth - 1),
          b = bound_of(plan, operand(value, first + 1), depth - 1), product = product_of(a, b);
    switch (operation->kind) {
    case SUM: return sum_of(a, DIGITS, b);
    case PRODUCT: return of_float(product.unit, product.least);
    case MULTIPLY_ADD:
        return sum_of(product, 2 * DIGITS, bound_of(plan, operand(value, 2), depth - 1));
    default: return either(a, b);
    }
}

static Bound bound_of(const Plan *plan, Value value, unsigned depth) {
    value = without_signs(value);
    if (LLVMIsConstant(value)) return of_constant(value);
    const Bound *known = plan ? map_get(&plan->bounds, value) : NULL;
    return known ? *known : derive(plan, value, depth);
}

static void set_bound(Plan *plan, Value value, Bound bound) {
    Bound *kept = NEW(Bound, 1);
    *kept = bound;
    map_put(&plan->bounds, value, kept);
}

bool is_summable(const Plan *plan, Value value) {
    return bound_of(plan, value, DEPTH).unit >= LEAST_NORMAL;
}

static bool is_normal(Bound bound) { return bound.least >= LEAST_NORMAL; }

// These add to the plan, and return false if that can't help.
static bool test(Plan *plan, Value value) {
    value = without_signs(value);
    Bound bound = bound_of(plan, value, DEPTH);
    if (LLVMIsConstant(value) || bound.least >= plan->threshold) return false;
    set_bound(plan, value, of_float(bound.unit, plan->threshold));
    PUSH(plan->tested, value);
    return true;
}

static bool make_summable(Plan *plan, Value value) {
    value = without_signs(value);
    if (is_summable(plan, value)) return false;
    if (!LLVMIsAPHINode(value)) return test(plan, value);
    set_bound(plan, value, of_float(LEAST_NORMAL, LEAST_NORMAL));
    PUSH(plan->trusted, value);
    return true;
}

static bool test_factor(Plan *plan, Value product, bool first_is_smaller) {
    return test(plan, operand(product, !first_is_smaller)) ||
           test(plan, operand(product, first_is_smaller));
}

typedef enum { SAFE, IMPROVED, HOPELESS } Progress;

static Progress improved_if(bool is_improved) { return is_improved ? IMPROVED : HOPELESS; }

static Progress improve(Plan *plan, Value operation, OperationKind kind) {
    Value first = operand(operation, 0), second = operand(operation, kind != FUNCTION);
    Bound a = bound_of(plan, first, DEPTH), b = bound_of(plan, second, DEPTH),
          product = product_of(a, b);
    bool are_normal = is_normal(a) && is_normal(b);
    switch (kind) {
    case SUM:
        if (absorbs(a, DIGITS) || absorbs(b, DIGITS) || lower(a.unit, b.unit) >= LEAST_NORMAL)
            return SAFE;
        return improved_if(make_summable(plan, first) || make_summable(plan, second));
    case PRODUCT:
        if (are_normal && is_normal(product)) return SAFE;
        return improved_if(test_factor(plan, operation, a.least < b.least));
    case MULTIPLY_ADD: {
        Bound c = bound_of(plan, operand(operation, 2), DEPTH);
        if (!are_normal) return improved_if(test_factor(plan, operation, a.least < b.least));
        if (absorbs(c, 2 * DIGITS) || lower(product.unit, c.unit) >= LEAST_NORMAL) return SAFE;
        return improved_if(product.unit < LEAST_NORMAL
                               ? test_factor(plan, operation, a.unit < b.unit)
                               : make_summable(plan, operand(operation, 2)));
    }
    default:
        // A number other than zero compares with a denormal as it does with zero.
        if (kind == COMPARISON &&
            ((a.is_nonzero && is_normal(a)) || (b.is_nonzero && is_normal(b))))
            return SAFE;
        return are_normal ? SAFE : improved_if(make_summable(plan, is_normal(a) ? second : first));
    }
}

static void plan_operation(Plan *plan, Value value) {
    const Operation *operation = operation_of(value);
    Progress progress = operation->overhead ? IMPROVED : HOPELESS;
    while (progress == IMPROVED) progress = improve(plan, value, operation->kind);
    if (progress == SAFE) {
        PUSH(plan->safe, value);
        plan->saving += operation->overhead;
    }
    if (LLVMTypeOf(value) == F32 && operation->kind != SIGN)
        set_bound(plan, value, derive(plan, value, DEPTH));
}

static bool is_tested(const Plan *plan, Value value) {
    return bound_of(plan, value, 0).least >= plan->threshold;
}

static Plan plan_at(Values run, Block loop, int threshold) {
    Plan plan = {.threshold = threshold};
    EACH(value, run) plan_operation(&plan, value);
    EACH(phi, plan.trusted) {
        if (LLVMGetInstructionParent(phi) != loop || is_tested(&plan, phi)) continue;
        Value next = incoming_from(phi, loop);
        if (!is_summable(&plan, next) && !make_summable(&plan, next)) test(&plan, phi);
    }
    Values trusted = {0};
    EACH(phi, plan.trusted)
        if (!is_tested(&plan, phi)) PUSH(trusted, phi);
    plan.trusted = trusted;
    plan.saving -= TEST_INSTRUCTIONS * (int)plan.tested.count;
    return plan;
}

// A change of sign may flush its operand if all its users may.
static void plan_signs(Plan *plan, Values run) {
    Map safe = {0};
    EACH(operation, plan->safe) map_put(&safe, operation, operation);
    EACH(value, run) {
        if (operation_of(value)->kind != SIGN) continue;
        Values users = users_of(value);
        bool may_flush = true;
        EACH(user, users) may_flush &= map_get(&safe, user) != NULL;
        if (may_flush || is_normal(bound_of(plan, value, DEPTH))) PUSH(plan->safe, value);
    }
}

Plan plan_tests(Values run, Block loop) {
    Plan best = plan_at(run, loop, thresholds[0]);
    for (size_t i = 1; i < COUNT_OF(thresholds) && best.tested.count; i++) {
        Plan plan = plan_at(run, loop, thresholds[i]);
        if (plan.saving < best.saving) break;
        best = plan;
    }
    plan_signs(&best, run);
    return best;
}

Value build_by_fours(const char *name, Type result, Value first, Values values, size_t from) {
    Value arguments[1 + AT_A_TIME] = {first};
    for (size_t i = 0; i < AT_A_TIME; i++)
        arguments[1 + i] = values.items[from + i < values.count ? from + i : from];
    return (result == VOID ? build_call : build_pure_call)(the_builder(), name, result, arguments,
                                                           1 + AT_A_TIME);
}

Value build_least(Value least, Values values) {
    for (size_t i = 0; i < values.count; i += AT_A_TIME) {
        least = build_by_fours("__cocl_least", I32, least, values, i);
        set_name(least, "least");
    }
    return least;
}

Value build_reaches(Value least, int threshold) {
    Value reaches = pure_call("__cocl_reaches", I1, ARGUMENTS(least, int32((uint32_t)-threshold)));
    set_name(reaches, "passes");
    return reaches;
}

Value build_both(Value a, Value b) {
    if (LLVMIsConstant(a) || a == b) return b;
    return LLVMIsConstant(b) ? a : LLVMBuildAnd(the_builder(), a, b, "passes");
}

Value build_test(Value condition, Values values, int threshold) {
    if (!values.count) return condition;
    return build_both(condition, build_reaches(build_least(NO_LEAST, values), threshold));
}
