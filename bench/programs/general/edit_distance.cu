// The edit distance from one word to many: dynamic programming in an array private to each thread.
#include "bench.h"

constexpr int LONGEST_WORD = 32;

__host__ __device__ inline int edits_between(const char *a, const char *b, int length) {
    int row[LONGEST_WORD + 1];
    for (int j = 0; j <= length; j++) row[j] = j;
    for (int i = 1; i <= length; i++) {
        int diagonal = row[0];
        row[0] = i;
        for (int j = 1; j <= length; j++) {
            int best = min(min(row[j], row[j - 1]) + 1, diagonal + (a[i - 1] != b[j - 1]));
            diagonal = row[j];
            row[j] = best;
        }
    }
    return row[length];
}

__global__ void edit_distances(const char *words, int *distances, int n, int length) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) distances[i] = edits_between(words + i * length, words, length);
}

BENCHMARK(edit_distance) {
    int n = scaled(512 << 10), length = 20;
    std::vector<char> words(n * length);
    for (char &letter : words) letter = "ACGT"[random_below(4)];
    DeviceArray<char> d_words(words);
    DeviceArray<int> d_distances(n);
    measure(16,
            [&] { edit_distances<<<blocks_for(n, 128), 128>>>(d_words, d_distances, n, length); });
    for (int i : samples(n))
        expect_equal(d_distances.at(i), edits_between(&words[i * length], words.data(), length));
}
