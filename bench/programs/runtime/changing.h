// The arguments of launches that never repeat the one before, and the total that they should give.
#pragma once

#include <numeric>

#include "bench.h"

constexpr int CHANGING_LENGTH = 61, CHANGING_NODES = 20;

static int changing_index(int turn) { return turn % CHANGING_LENGTH; }
static int changing_amount(int turn) { return turn % 7; }

class ChangingTotal {
  public:
    int take_turn() {
        add(turns_);
        return turns_++;
    }
    void add_replay() {
        for (int turn = 0; turn < CHANGING_NODES; turn++) add(turn);
    }
    void check(const std::vector<int> &even, const std::vector<int> &odd) const {
        int sum = std::accumulate(even.begin(), even.end(), 0);
        expect_equal(std::accumulate(odd.begin(), odd.end(), sum), total_);
    }

  private:
    // A launch adds two ones and its amount.
    void add(int turn) { total_ += 2 + changing_amount(turn); }

    int turns_ = 0, total_ = 0;
};
