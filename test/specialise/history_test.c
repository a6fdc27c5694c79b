// The decisions that a history makes, given facts and times that no device could be made to repeat.
#include <stdio.h>

#include "runtime/kernel/history.h"

#define CHECK(condition)                                                                           \
    do {                                                                                           \
        if (condition) break;                                                                      \
        printf("FAIL line %d: %s\n", __LINE__, #condition);                                        \
        exit(1);                                                                                   \
    } while (0)

enum { SIZE = FACT_ARGUMENTS, FLAG, STEP, FACTS_USED };

static void check_widening(void) {
    const FactSet all = (1U << FACTS_USED) - 1;
    History history = {.steady = all};
    for (uint64_t step = 0; step < 1000; step++) {
        Facts facts = {{[FACT_NO_ALIAS] = 1, [SIZE] = 512, [FLAG] = step % 2, [STEP] = step}};
        history_add(&history, &facts)->heat++;
    }
    CHECK(history.steady == (all & ~(1U << STEP)));
    CHECK(history.count == 2 && history.patterns[0].heat == 500);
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

int main(void) {
    check_widening();
    check_trials();
    return 0;
}
