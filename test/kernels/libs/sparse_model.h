// Random sparse and dense matrices on the host, their copies on the device in each of cuSPARSE's
// formats and types, and the comparison of results. The host holds every number as a complex
// double.
#pragma once

#include <algorithm>
#include <complex>
#include <cuda_bf16.h>
#include <cusparse.h>
#include <map>
#include <string.h>
#include <string>
#include <vector>

#include "check.h"

typedef std::complex<double> Number;
typedef std::vector<Number> Numbers;
typedef std::vector<int> Ints;

static cusparseHandle_t handle;
static unsigned seed;
static std::string story; // of the present case, for a message

struct Refusal {
    int status, line;
};
struct Mismatch {};

#define CALL(call)                                                                                 \
    do {                                                                                           \
        if (int status_ = (call)) throw Refusal{status_, __LINE__};                                \
    } while (0)

static int below(int limit) { return (next_random(&seed) >> 4) % limit; }
template <class T> static T any_of(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
}
template <class T> static T told(const char *name, T value) {
    story += std::string(" ") + name + "=" + std::to_string((int)value);
    return value;
}

static bool is_complex(cudaDataType type) { return type == CUDA_C_32F || type == CUDA_C_64F; }
static cudaDataType part_type(cudaDataType type) {
    return type == CUDA_C_32F ? CUDA_R_32F : type == CUDA_C_64F ? CUDA_R_64F : type;
}

// Calls `visit` with a null pointer to one part of a number of the type.
template <class Visit> static void with_part(cudaDataType type, Visit visit) {
    switch (part_type(type)) {
    case CUDA_R_8I: return visit((signed char *)0);
    case CUDA_R_16F: return visit((__half *)0);
    case CUDA_R_16BF: return visit((__nv_bfloat16 *)0);
    case CUDA_R_32I: return visit((int *)0);
    case CUDA_R_64I: return visit((long long *)0);
    case CUDA_R_32F: return visit((float *)0);
    default: return visit((double *)0);
    }
}

// A whole number other than 0, so that sums are exact in any order.
static Number random_number(cudaDataType type) {
    return Number(any_of({-2, -1, 1, 2, 3}), is_complex(type) ? below(5) - 2 : 0);
}

static Numbers random_numbers(cudaDataType type, size_t count) {
    Numbers numbers(count);
    for (Number &x : numbers) x = random_number(type);
    return numbers;
}

// An array in device memory, or in the host's, which converts to any pointer. It ends with a guard.
class Array {
  public:
    Array(cudaDataType type, const Numbers &numbers, bool is_on_host = false)
        : type(type), count(numbers.size()) {
        with_part(type, [&](auto *none) {
            typedef std::remove_pointer_t<decltype(none)> Part;
            host.assign(count * parts() * sizeof(Part) + GUARD, 77);
            for (size_t i = 0; i < count * parts(); i++)
                ((Part *)host.data())[i] =
                    (Part)(i % parts() ? numbers[i / 2].imag() : numbers[i / parts()].real());
        });
        if (is_on_host) return;
        OK(cudaMalloc(&device, host.size()));
        OK(cudaMemcpy(device, host.data(), host.size(), cudaMemcpyHostToDevice));
    }
    Array(const Ints &ints, int add = 0, cudaDataType type = CUDA_R_32I)
        : Array(type, shifted(ints, add)) {}
    Array(const Array &) = delete;
    ~Array() { cudaFree(device); }
    template <class T> operator T *() const { return (T *)(device ? device : host.data()); }

    Numbers read() {
        if (device) OK(cudaMemcpy(host.data(), device, host.size(), cudaMemcpyDeviceToHost));
        Numbers numbers(count);
        with_part(type, [&](auto *none) {
            auto *at = (decltype(none))host.data();
            for (Number &x : numbers)
                x = Number((double)at[0], parts() == 2 ? (double)at[1] : 0), at += parts();
        });
        if (std::count(host.end() - GUARD, host.end(), 77) != GUARD)
            mismatch("the guard", count, 0, 0);
        return numbers;
    }
    void expect(const char *what, const Numbers &want) {
        double tolerance = type == CUDA_R_16BF             ? 2e-2
                           : type == CUDA_R_16F            ? 2e-3
                           : part_type(type) == CUDA_R_32F ? 1e-4
                                                           : 1e-11;
        Numbers got = read();
        for (size_t i = 0; i < count; i++)
            if (!(abs(got[i] - want.at(i)) <= tolerance * fmax(1, abs(want[i]))))
                mismatch(what, i, got[i], want[i]);
    }
    void expect(const char *what, const Ints &want, int add = 0) {
        expect(what, shifted(want, add));
    }

    static void mismatch(const char *what, size_t i, Number got, Number want) {
        printf("%s: element %zu of %s is %g%+gi, want %g%+gi\n", story.c_str(), i, what, got.real(),
               got.imag(), want.real(), want.imag());
        throw Mismatch();
    }

  private:
    enum { GUARD = 32 };
    size_t parts() const { return is_complex(type) ? 2 : 1; }
    // Padding is -1 in either base.
    static Numbers shifted(const Ints &ints, int add) {
        Numbers numbers;
        for (int i : ints) numbers.push_back(i < 0 ? i : i + add);
        return numbers;
    }
    cudaDataType type;
    size_t count;
    std::vector<char> host;
    void *device = nullptr;
};

static void expect_equal(const char *what, long long got, long long want) {
    if (got != want) Array::mismatch(what, 0, got, want);
}

// A matrix on the host: its entries by row and column.
struct Model {
    int rows, columns;
    std::map<std::pair<int, int>, Number> at;

    Number operator()(int row, int column) const {
        auto found = at.find({row, column});
        return found == at.end() ? 0 : found->second;
    }
    template <class Visit> void each_in_row(int row, Visit visit) const {
        for (auto entry = at.lower_bound({row, 0}); entry != at.end() && entry->first.first == row;
             ++entry)
            visit(entry->first.second, entry->second);
    }
};

static Model under(cusparseOperation_t op, const Model &a) {
    if (op == CUSPARSE_OPERATION_NON_TRANSPOSE) return a;
    Model t = {a.columns, a.rows};
    for (auto &[place, x] : a.at)
        t.at[{place.second, place.first}] = op == CUSPARSE_OPERATION_TRANSPOSE ? x : conj(x);
    return t;
}

static Model sum(Number alpha, Model a, Number beta, const Model &b) {
    for (auto &entry : a.at) entry.second *= alpha;
    for (auto &[place, x] : b.at) a.at[place] += beta * x;
    return a;
}

static Model product(const Model &a, const Model &b) {
    Model c = {a.rows, b.columns};
    for (auto &entry : a.at)
        b.each_in_row(entry.first.second, [&](int column, Number x) {
            c.at[{entry.first.first, column}] += entry.second * x;
        });
    return c;
}

static Model random_dense(cudaDataType type, int rows, int columns) {
    Model a = {rows, columns};
    for (int i = 0; i < rows * columns; i++)
        a.at.emplace_hint(a.at.end(), std::pair(i / columns, i % columns), random_number(type));
    return a;
}

// Its sizes count blocks. Rows are short, long, mostly empty, or short with a few full ones. With
// `length`, all have that many.
static Model random_sparse(cudaDataType type, int rows, int columns, int block = 1,
                           int length = 0) {
    Model a = {rows * block, columns * block};
    int kind = told("rows", below(4)), first = below(rows);
    for (int row = 0; row < rows; row++) {
        bool is_full = !length && kind == 3 && (row == first || !below(rows / 2 + 1));
        int count = length                    ? length
                    : is_full                 ? columns
                    : kind == 1 && rows < 400 ? below(150)
                    : kind == 2 && below(9)   ? 0
                                              : below(7);
        if (row == first) count = std::max(count, 1);
        for (int i = 0, start = below(columns); i < count; i++) {
            int column = length || is_full ? (start + i) % columns : below(columns);
            for (int j = 0; j < block * block; j++)
                a.at[{row * block + j / block, column * block + j % block}] = random_number(type);
        }
    }
    return a;
}

// A model's arrays in a format. `places` has the place of each stored value, or {-1, -1}.
struct Layout {
    Ints offsets, indices;
    std::vector<std::pair<int, int>> places;

    Layout(const Model &a, cusparseFormat_t format, int block = 1, bool by_columns = false) {
        if (format == CUSPARSE_FORMAT_CSC) {
            *this = Layout(under(CUSPARSE_OPERATION_TRANSPOSE, a), CUSPARSE_FORMAT_CSR);
            for (auto &place : places) std::swap(place.first, place.second);
            return;
        }
        if (format != CUSPARSE_FORMAT_COO) offsets.push_back(0);
        for (int row = 0; row < a.rows; row += block) {
            if (format == CUSPARSE_FORMAT_SLICED_ELLPACK)
                add_slice(a, row, block);
            else
                add_row(a, format, row, block, by_columns);
            offsets.resize(format == CUSPARSE_FORMAT_COO ? indices.size() : offsets.size() + 1,
                           format == CUSPARSE_FORMAT_COO ? row : indices.size());
        }
    }
    Numbers values(const Model &a) const {
        Numbers numbers;
        for (auto [row, column] : places) numbers.push_back(a(row, column));
        return numbers;
    }

  private:
    void add_row(const Model &a, cusparseFormat_t format, int row, int block, bool by_columns) {
        std::map<int, bool> blocks;
        for (int i = 0; i < block; i++)
            a.each_in_row(row + i, [&](int column, Number) { blocks[column / block] = true; });
        for (auto &found : blocks) indices.push_back(found.first);
        for (int i = 0, count = blocks.size(); i < count * block * block; i++) {
            const int *columns = &indices[indices.size() - count];
            int down = i / block % block, across = i % block, which = i / block / block;
            if (format == CUSPARSE_FORMAT_BLOCKED_ELL)
                down = i / block / count, which = i / block % count;
            else if (by_columns)
                std::swap(down, across);
            places.push_back({row + down, columns[which] * block + across});
        }
    }
    void add_slice(const Model &a, int row, int height) {
        size_t start = indices.size();
        for (int i = 0; i < height; i++) {
            size_t at = start;
            a.each_in_row(row + i, [&](int column, Number) {
                indices.resize(std::max(indices.size(), at + height), -1),
                    places.resize(indices.size(), {-1, -1});
                indices[at + i] = column, places[at + i] = {row + i, column}, at += height;
            });
        }
    }
};

// A sparse matrix on the device, with descriptors for both interfaces.
struct Sparse {
    cudaDataType type;
    cusparseIndexBase_t base;
    Layout layout;
    int count; // of entries or blocks
    Array offsets, indices, values;
    cusparseSpMatDescr_t generic;
    cusparseMatDescr_t typed;

    struct Options {
        cusparseFormat_t format = CUSPARSE_FORMAT_CSR;
        int base = 0, block = 1;
        bool by_columns = false, is_wide = false;
        bool is_blank = false; // for a result
    };
    Sparse(const Model &a, cudaDataType type, Options how)
        : type(type), base((cusparseIndexBase_t)how.base),
          layout(a, how.format, how.block, how.by_columns), count(layout.indices.size()),
          offsets(how.is_blank ? Ints(layout.offsets.size(), 9) : layout.offsets, base,
                  how.is_wide ? CUDA_R_64I : CUDA_R_32I),
          indices(how.is_blank ? Ints(count, 9) : layout.indices, base,
                  how.is_wide ? CUDA_R_64I : CUDA_R_32I),
          values(type, how.is_blank ? Numbers(layout.places.size(), 9) : layout.values(a)) {
        cusparseIndexType_t index = how.is_wide ? CUSPARSE_INDEX_64I : CUSPARSE_INDEX_32I;
        int m = a.rows, n = a.columns, block = how.block, nnz = how.is_blank ? 0 : count;
        switch (how.format) {
        case CUSPARSE_FORMAT_CSR:
            CALL(cusparseCreateCsr(&generic, m, n, nnz, offsets, indices, values, index, index,
                                   base, type));
            break;
        case CUSPARSE_FORMAT_CSC:
            CALL(cusparseCreateCsc(&generic, m, n, nnz, offsets, indices, values, index, index,
                                   base, type));
            break;
        case CUSPARSE_FORMAT_COO:
            CALL(cusparseCreateCoo(&generic, m, n, nnz, offsets, indices, values, index, base,
                                   type));
            break;
        case CUSPARSE_FORMAT_BSR:
            CALL(cusparseCreateBsr(&generic, (m + block - 1) / block, (n + block - 1) / block, nnz,
                                   block, block, offsets, indices, values, index, index, base, type,
                                   how.by_columns ? CUSPARSE_ORDER_COL : CUSPARSE_ORDER_ROW));
            break;
        case CUSPARSE_FORMAT_BLOCKED_ELL:
            CALL(cusparseCreateBlockedEll(&generic, m, n, block, layout.places.size() / m, indices,
                                          values, index, base, type));
            break;
        default:
            CALL(cusparseCreateSlicedEll(&generic, m, n, a.at.size(), count, block, offsets,
                                         indices, values, index, index, base, type));
        }
        CALL(cusparseCreateMatDescr(&typed));
        CALL(cusparseSetMatIndexBase(typed, base));
    }
    ~Sparse() { cusparseDestroySpMat(generic), cusparseDestroyMatDescr(typed); }

    void set_triangle(cusparseFillMode_t fill, cusparseDiagType_t diagonal) {
        CALL(cusparseSpMatSetAttribute(generic, CUSPARSE_SPMAT_FILL_MODE, &fill, sizeof fill));
        CALL(cusparseSpMatSetAttribute(generic, CUSPARSE_SPMAT_DIAG_TYPE, &diagonal,
                                       sizeof diagonal));
        CALL(cusparseSetMatFillMode(typed, fill));
        CALL(cusparseSetMatDiagType(typed, diagonal));
    }
    void expect_count() {
        int64_t rows, columns, nnz;
        CALL(cusparseSpMatGetSize(generic, &rows, &columns, &nnz));
        expect_equal("the count of entries", nnz, count);
    }
    void expect(const Model &want) {
        offsets.expect("the offsets", layout.offsets, base);
        indices.expect("the indices", layout.indices, base);
        values.expect("the values", layout.values(want));
    }
};

// A dense matrix on the device. Its padding must stay as it is.
struct Dense {
    bool by_rows;
    int ld;
    Array values;
    cusparseDnMatDescr_t matrix;
    cusparseDnVecDescr_t vector;

    Dense(const Model &a, cudaDataType type, bool by_rows = false, int padding = 0)
        : by_rows(by_rows), ld((by_rows ? a.columns : a.rows) + padding), values(type, stored(a)) {
        CALL(cusparseCreateDnMat(&matrix, a.rows, a.columns, ld, values, type,
                                 by_rows ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL));
        CALL(cusparseCreateDnVec(&vector, a.rows, values, type));
    }
    ~Dense() { cusparseDestroyDnMat(matrix), cusparseDestroyDnVec(vector); }

    Numbers stored(const Model &a) const {
        Numbers numbers((size_t)ld * (by_rows ? a.rows : a.columns));
        for (size_t i = 0; i < numbers.size(); i++)
            numbers[i] = (int)(i % ld) < (by_rows ? a.columns : a.rows) ? 0 : 7;
        for (auto &[place, x] : a.at)
            numbers[by_rows ? place.first * ld + place.second : place.second * ld + place.first] =
                x;
        return numbers;
    }
    void expect(const char *what, const Model &want) { values.expect(what, stored(want)); }
};
