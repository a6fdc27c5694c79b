// The decisions that a history makes, given facts and times that no device could be made to repeat.
#include "../kernels/check.h"
#include "runtime/tune/history.h"

enum { SIZE = FACT_ARGUMENTS, FLAG, STEP, FACTS_USED };

static void check_widening(void) {
    const FactSet all = (1U << FACTS_USED) - 1;
    History history = {.steady = all};
    for (uint64_t step = 0; step < 1000; step++) {
        Facts facts = {{[FACT_NO_ALIAS] = 1, [SIZE] = 512, [FLAG] = step % 2, [STEP] = step}};
        history_add(&history, &facts)->total_time++;
    }
    CHECK(history.steady == (all & ~(1U << STEP)));
    CHECK(history.count == 2 && history.patterns[0].total_time == 500);
    CHECK(history_find(&history, &(Facts){{[FACT_NO_ALIAS] = 1, [SIZE] = 512, [STEP] = 5000}}));
    CHECK(!history_find(&history, &(Facts){{[FACT_NO_ALIAS] = 1, [SIZE] = 513}}));
    CHECK(!history_find(&history, &(Facts){{[FACT_NO_ALIAS] = 0, [SIZE] = 512}}));
}

// The general variant takes 100, and every second launch has `factor` times the work.
static Pattern trial(uint64_t special_time, uint64_t factor) {
    Pattern pattern = {.state = PATTERN_ON_TRIAL};
    bool is_special;
    while (pattern.state == PATTERN_ON_TRIAL && trial_take_turn(&pattern, &is_special))
        trial_record(&pattern, is_special,
                     (is_special ? special_time : 100) * (pattern.turns % 2 ? 1 : factor));
    return pattern;
}

static void check_trials(void) {
    CHECK(trial(50, 1).state == PATTERN_KEPT && trial(50, 1).general.count == 1);
    CHECK(trial(100, 1).state == PATTERN_KEPT);
    CHECK(trial(105, 1).state == PATTERN_DROPPED);
    CHECK(trial(200, 1).state == PATTERN_DROPPED && trial(200, 1).special.count < TRIAL_LAUNCHES);
    CHECK(trial(95, 10).state == PATTERN_KEPT);
    CHECK(trial(105, 10).state == PATTERN_DROPPED);
}

// The general variant takes 100.
static Pattern trial_of_two(uint64_t untrimmed_time, uint64_t trimmed_time) {
    Pattern pattern = {.state = PATTERN_ON_TRIAL, .trimmed_registers = 32};
    for (bool is_special; pattern.state == PATTERN_ON_TRIAL;) {
        CHECK(trial_take_turn(&pattern, &is_special));
        uint64_t special_time = pattern.is_trimmed ? trimmed_time : untrimmed_time;
        trial_record(&pattern, is_special, is_special ? special_time : 100);
    }
    return pattern;
}

static void check_trimming(void) {
    Pattern pattern = trial_of_two(100, 85);
    CHECK(pattern.state == PATTERN_KEPT && pattern.is_trimmed);
    pattern = trial_of_two(50, 85);
    CHECK(pattern.state == PATTERN_KEPT && !pattern.is_trimmed);
    pattern = trial_of_two(95, 300);
    CHECK(pattern.state == PATTERN_KEPT && !pattern.is_trimmed);
    CHECK(trial_of_two(150, 110).state == PATTERN_DROPPED);
    CHECK(trial_of_two(110, 150).state == PATTERN_DROPPED);
}

int main(void) {
    check_trimming();
    check_widening();
    check_trials();
    return pass();
}
