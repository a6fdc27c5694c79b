// Values made from one random word each, by inverting their distribution. Sobol's sequences need
// this to stay evenly spread, and MTGP32 so that the threads of a block draw in step. A word has 32
// or 64 bits, and its highest count most.
#pragma once

#include "random_distributions.h"

extern "C++" {

template <class Word> __COCL_HD_INLINE unsigned cocl_high_word(Word word) {
    return (unsigned)(word >> (8 * sizeof word - 32));
}

// The middle of the word's share of (0, 1).
__COCL_HD_BUILTIN double cocl_middle(unsigned word) { return (word + 0.5) / 4294967296.0; }
__COCL_HD_BUILTIN double cocl_middle(unsigned long long word) {
    return ((double)(word >> 11) + 0.5) / 9007199254740992.0;
}

template <class Word> __COCL_HD_INLINE double cocl_invert_uniform_double(Word word) {
    return sizeof word == 4 ? ((double)word + 1) / 4294967296.0 : cocl_middle(word);
}

// The upper half mirrors the lower, where probabilities are exact.
template <class Word, class Real = float> __COCL_HD_INLINE float cocl_invert_normal(Word word) {
    unsigned high = cocl_high_word(word);
    Real value = normcdfinv((Real)cocl_word_to_unit(high >> 31 ? ~high : high));
    return high >> 31 ? -value : value;
}

template <class Word, class Real = double>
__COCL_HD_INLINE double cocl_invert_normal_double(Word word) {
    bool is_upper = cocl_high_word(word) >> 31;
    Real value = normcdfinv((Real)cocl_middle(is_upper ? ~word : word));
    return is_upper ? -value : value;
}

// Small means sum the distribution. Others use the series in Giles, "Approximation of the inverse
// Poisson cumulative distribution function" (2016).
template <class Word> __COCL_HD_INLINE unsigned cocl_invert_poisson(Word word, double lambda) {
    if (lambda > 500) {
        double w = cocl_invert_normal_double(word), root = sqrt(lambda);
        double count = lambda + root * w + (2 + w * w) / 6 - w * (2 + w * w) / (72 * root);
        return (unsigned)fmin(count, 4294967295.0);
    }
    double share = exp(-lambda), rest = cocl_middle(cocl_high_word(word)) - share;
    unsigned count = 0;
    while (rest > 0 && share > 0) {
        share *= lambda / ++count;
        rest -= share;
    }
    return count;
}
}
