// Some threads replace a field of a word, and the others keep it. For AVX-512, LLVM 14 to 22 can
// make that one masked instruction with the wrong truth table.
#include <string.h>

#include "check.h"

constexpr int THREADS = 256;

template <class Word> struct Rows {
    Word old[THREADS], field[THREADS], choice[THREADS], low[THREADS], high[THREADS], sign[THREADS];
};

template <class Word> __host__ __device__ Word merged(Word old, Word field, bool does, Word mask) {
    return does ? (old & ~mask) | (field & mask) : old;
}

template <class Real, class Word>
__host__ __device__ Word signed_as(Word old, Word field, bool does) {
    Real size, sign;
    memcpy(&size, &old, sizeof old);
    memcpy(&sign, &field, sizeof field);
    Real result = does ? copysign(size, sign) : size;
    memcpy(&old, &result, sizeof old);
    return old;
}

template <class Real, class Word> __global__ void merge(Rows<Word> *rows) {
    int i = threadIdx.x;
    Word old = rows->old[i], field = rows->field[i], choice = rows->choice[i];
    rows->low[i] = merged<Word>(old, field, choice & 1, 7);
    rows->high[i] = merged<Word>(field, old, choice & 2, ~Word(0xff0));
    rows->sign[i] = signed_as<Real>(old, field, choice & 4);
}

template <class Real, class Word> static void check() {
    Rows<Word> *rows;
    unsigned seed = 9;
    OK(cudaMallocManaged(&rows, sizeof *rows));
    for (int i = 0; i < THREADS; i++) {
        rows->old[i] = next_random(&seed) * Word(0x9e3779b97f4a7c15);
        rows->field[i] = next_random(&seed) * Word(0x2545f4914f6cdd1d);
        rows->choice[i] = next_random(&seed);
    }
    merge<Real><<<1, THREADS>>>(rows);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < THREADS; i++) {
        Word old = rows->old[i], field = rows->field[i], choice = rows->choice[i];
        CHECK_EQ(rows->low[i], merged<Word>(old, field, choice & 1, 7));
        CHECK_EQ(rows->high[i], merged<Word>(field, old, choice & 2, ~Word(0xff0)));
        CHECK_EQ(rows->sign[i], signed_as<Real>(old, field, choice & 4));
    }
}

int main() {
    check<float, unsigned>();
    check<double, unsigned long long>();
    return pass();
}
