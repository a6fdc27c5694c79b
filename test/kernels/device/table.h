// Checks a table of expressions on the device against their models on the host, over rows of
// operands. A table is a macro that calls ROW(expression, model), both in terms of a, b and c.
#pragma once

#include "check.h"
#include <vector>

typedef unsigned long long Word;
struct Operands {
    Word a, b, c;
};

// Runs a kernel that writes `columns` words for each row, and returns them.
static std::vector<Word> evaluate(void (*kernel)(const Operands *, int, Word *),
                                  const std::vector<Operands> &rows, int columns) {
    std::vector<Word> results(rows.size() * columns);
    Operands *in;
    Word *out;
    OK(cudaMalloc(&in, rows.size() * sizeof *in));
    OK(cudaMalloc(&out, results.size() * sizeof *out));
    OK(cudaMemcpy(in, rows.data(), rows.size() * sizeof *in, cudaMemcpyHostToDevice));
    kernel<<<(rows.size() + 63) / 64, 64>>>(in, rows.size(), out);
    OK(cudaGetLastError());
    OK(cudaMemcpy(results.data(), out, results.size() * sizeof *out, cudaMemcpyDeviceToHost));
    OK(cudaFree(in));
    OK(cudaFree(out));
    return results;
}

// A model gives this where any result will do.
const Word ANYTHING = 0xa11a11a11a11a11a;
static int wrong_columns;

// Reports the first wrong row of each column, so that one run shows every faulty function.
template <class Model> void check_column(const char *name, const std::vector<Operands> &rows,
                                         const std::vector<Word> &got, int column, Model model) {
    size_t wrong = 0, columns = got.size() / rows.size();
    for (size_t i = 0; i < rows.size(); i++) {
        Word result = got[i * columns + column], want = model(rows[i], result);
        if (want != ANYTHING && result != want && wrong++ == 0)
            printf("%s of %llx, %llx, %llx is %llx, want %llx\n", name, rows[i].a, rows[i].b,
                   rows[i].c, result, want);
    }
    if (wrong) printf("  wrong in %zu of %zu rows\n", wrong, rows.size()), wrong_columns++;
}

#define COUNT_ROW(expression, model) +1
#define EVALUATE_ROW(expression, model) *out++ = word_of(expression);
#define CHECK_ROW(expression, model)                                                               \
    check_column(#expression, rows, results, column++, [](Operands row, Word got) -> Word {        \
        Host a = Host(row.a), b = Host(row.b), c = Host(row.c);                                    \
        (void)a, (void)b, (void)c, (void)got;                                                      \
        return model;                                                                              \
    });

// Defines `name`, which checks the table. The kernel's operands are `load` of each word, and the
// models' are of `HostType`.
#define TABLE_CHECK(name, TABLE, load, HostType)                                                   \
    __global__ void name##_kernel(const Operands *rows, int count, Word *out) {                    \
        int i = blockIdx.x * blockDim.x + threadIdx.x;                                             \
        if (i >= count) return;                                                                    \
        auto a = load(rows[i].a), b = load(rows[i].b), c = load(rows[i].c);                        \
        (void)a, (void)b, (void)c;                                                                 \
        out += (size_t)i * (0 TABLE(COUNT_ROW));                                                   \
        TABLE(EVALUATE_ROW)                                                                        \
    }                                                                                              \
    static void name(const std::vector<Operands> &rows) {                                          \
        typedef HostType Host;                                                                     \
        std::vector<Word> results = evaluate(name##_kernel, rows, 0 TABLE(COUNT_ROW));             \
        int column = 0;                                                                            \
        TABLE(CHECK_ROW)                                                                           \
    }

// Every triple of the values.
static std::vector<Operands> triples_of(const std::vector<Word> &values) {
    std::vector<Operands> rows;
    for (Word a : values)
        for (Word b : values)
            for (Word c : values) rows.push_back({a, b, c});
    return rows;
}

static Word random_word(unsigned *seed) {
    Word word = 0;
    for (int i = 0; i < 4; i++) word = word << 16 | next_random(seed) >> 8;
    return word;
}
