// The kernels that solve triangular and banded systems, and make incomplete factorisations. No
// block ever waits for another. tasks.h describes the tasks.
#include "entries.cuh"
#include "numbers.cuh"

namespace {

// Gives each row of each level to `each` threads, as visit(row, which of them). The whole block
// calls it together, so a thread with nothing to do gets the row -1.
template <class Visit>
__device__ void visit_levels(const LevelsTask &task, unsigned each, Visit visit) {
    const Levels &levels = task.levels;
    for (int level = task.first_level; level < task.end_level; level++) {
        int start = levels.level_starts[level];
        unsigned count = (levels.level_starts[level + 1] - start) * each;
        for (unsigned first = blockIdx.x * WORK_BLOCK; first < count;
             first += gridDim.x * WORK_BLOCK) {
            unsigned item = first + threadIdx.x;
            visit(item < count ? levels.level_rows[start + item / each] : -1, item % each);
        }
        __syncthreads();
    }
}

__device__ bool has_diagonal(const Levels &levels, int row) {
    int entry = levels.diagonals[row];
    return entry < levels.offsets[row + 1] && levels.columns[entry] == row;
}

template <class T> __device__ T diagonal_of(const Levels &levels, int row) {
    return has_diagonal(levels, row) ? ((const T *)levels.values)[levels.diagonals[row]] : T();
}

// A team of threads takes each unknown.
template <class T> __global__ void sparse_solve(LevelsTask task) {
    const Levels &levels = task.levels;
    int lanes = 1 << task.team_bits;
    visit_levels(task, task.x.columns * lanes, [&](int row, int thread) {
        int system = thread >> task.team_bits, lane = thread & (lanes - 1);
        T sum = T(), pivot = T(), x = T();
        if (row >= 0) {
            int diagonal = levels.diagonals[row],
                first = task.is_upper ? diagonal + has_diagonal(levels, row) : levels.offsets[row];
            int end = task.is_upper ? levels.offsets[row + 1] : diagonal;
            pivot = conjugate_if(task.is_conjugated, diagonal_of<T>(levels, row));
            if (lane == 0) x = element<T>(task.x, row, system);
            for (int entry = first + lane; entry < end; entry += lanes)
                sum = sum + conjugate_if(task.is_conjugated, ((const T *)levels.values)[entry]) *
                                element<T>(task.x, levels.columns[entry], system);
        }
        x = x - team_sum(sum, task.team_bits);
        if (row < 0 || lane) return;
        if (!task.is_unit && pivot == T()) atomicMin(levels.pivot, row);
        element<T>(task.x, row, system) = task.is_unit ? x : x / pivot;
    });
}

// Calls meet(ours, theirs) for each two entries, one from each range, that share a column.
template <class Meet> __device__ void meet_entries(const Levels &levels, int ours, int our_end,
                                                   int theirs, int their_end, Meet meet) {
    for (; theirs < their_end && ours < our_end; theirs++) {
        int column = levels.columns[theirs];
        ours = search(ours, our_end, [&](int entry) { return levels.columns[entry] < column; });
        if (ours < our_end && levels.columns[ours] == column) meet(ours, theirs);
    }
}

template <class T> __device__ void factor_lu(const LevelsTask &task, int row) {
    const Levels &levels = task.levels;
    T *values = (T *)levels.values;
    int diagonal = levels.diagonals[row];
    for (int entry = levels.offsets[row]; entry < diagonal; entry++) {
        int other = levels.columns[entry];
        T factor = values[entry] = values[entry] / diagonal_of<T>(levels, other);
        meet_entries(levels, entry + 1, levels.offsets[row + 1], levels.diagonals[other],
                     levels.offsets[other + 1], [&](int ours, int theirs) {
                         values[ours] = values[ours] - factor * values[theirs];
                     });
    }
    if (task.has_boost && has_diagonal(levels, row) &&
        magnitude(values[diagonal]) <= real(value_of<T>(task.tolerance)))
        values[diagonal] = value_of<T>(task.boost);
    if (diagonal_of<T>(levels, row) == T()) atomicMin(levels.pivot, row);
}

template <class T> __device__ void factor_cholesky(const Levels &levels, int row) {
    T *values = (T *)levels.values;
    int first = levels.offsets[row], diagonal = levels.diagonals[row];
    Real<T> square = real(diagonal_of<T>(levels, row));
    for (int entry = first; entry < diagonal; entry++) {
        int other = levels.columns[entry];
        T x = values[entry];
        meet_entries(levels, first, entry, levels.offsets[other], levels.diagonals[other],
                     [&](int ours, int theirs) {
                         x = x - values[ours] * conjugate_if(true, values[theirs]);
                     });
        x = values[entry] = x / diagonal_of<T>(levels, other);
        square -= real(x * conjugate_if(true, x));
    }
    if (!(square > 0)) atomicMin(levels.pivot, row);
    if (has_diagonal(levels, row)) values[diagonal] = make_number<T>(sqrt(square));
}

template <class T> __global__ void sparse_factor(LevelsTask task) {
    visit_levels(task, 1, [&](int row, int) {
        if (row < 0) return;
        if (task.is_cholesky)
            factor_cholesky<T>(task.levels, row);
        else
            factor_lu<T>(task, row);
    });
}

// A row's coefficient on one of the five diagonals, or 0 outside the matrix.
template <class T> __device__ T coefficient(const Bands &bands, int diagonal, int row, int system) {
    int column = row + diagonal - 2;
    if (!bands.diagonals[diagonal] || row >= bands.x.rows || column < 0 || column >= bands.x.rows)
        return T();
    return ((const T *)
                bands.diagonals[diagonal])[row * bands.x.row_step +
                                           (bands.are_shared ? 0 : system * bands.x.column_step)];
}

// A thread solves a system by elimination with partial pivoting. At each column it holds the three
// equations that may have that unknown: five coefficients of each, and then its right side.
template <class T> __global__ void sparse_eliminate(BandsTask task) {
    const Bands &bands = task.bands;
    int m = bands.x.rows, kept = 2 * bands.reach + 1;
    FOR_EACH_ITEM(system, bands.x.columns) {
        auto upper = [&](int row, int j) -> T & {
            return ((T *)task.scratch)[((size_t)row * kept + j) * bands.x.columns + system];
        };
        T held[3][6] = {};
        for (int row = -2; row < m; row++) {
#pragma unroll
            for (int j = 0; j < 5; j++) held[2][j] = coefficient<T>(bands, j, row + 2, (int)system);
            held[2][5] = row + 2 < m ? element<T>(bands.x, row + 2, system) : T();
#pragma unroll
            for (int i = 1; i < 3; i++) {
                auto size = [&](T x) { return fabs(real(x)) + fabs(imaginary(x)); };
                bool is_larger = size(held[i][0]) > size(held[0][0]);
#pragma unroll
                for (int j = 0; j < 6; j++) {
                    T top = held[0][j];
                    held[0][j] = is_larger ? held[i][j] : top,
                    held[i][j] = is_larger ? top : held[i][j];
                }
            }
            T top[6];
#pragma unroll
            for (int j = 0; j < 6; j++) {
                top[j] = held[0][j];
                if (row >= 0 && j < kept) upper(row, j) = top[j];
            }
            if (row >= 0) element<T>(bands.x, row, system) = top[5];
#pragma unroll
            for (int i = 1; i < 3; i++) {
                T factor = row < 0 ? T() : held[i][0] / top[0];
#pragma unroll
                for (int j = 1; j < 5; j++) held[i - 1][j - 1] = held[i][j] - factor * top[j];
                held[i - 1][4] = T(), held[i - 1][5] = held[i][5] - factor * top[5];
            }
        }
        for (int row = m - 1; row >= 0; row--) {
            T x = element<T>(bands.x, row, system);
            for (int j = 1; j < kept && row + j < m; j++)
                x = x - upper(row, j) * element<T>(bands.x, row + j, system);
            element<T>(bands.x, row, system) = x / upper(row, 0);
        }
    }
}

template <class T> struct Equation { T lower, middle, upper, right; };

// A step of parallel cyclic reduction, for three diagonals. A thread takes an equation.
template <class T> __global__ void sparse_reduce(BandsTask task) {
    const Bands &bands = task.bands;
    int m = bands.x.rows;
    FOR_EACH_ITEM(item, m * bands.x.columns) {
        int system = (int)item / m, row = (int)item % m;
        auto equation = [&](long long at) -> Equation<T> {
            if (at < 0 || at >= m) return {T(), make_number<T>(1), T(), T()};
            if (task.earlier) return ((const Equation<T> *)task.earlier)[system * m + at];
            return {coefficient<T>(bands, 1, (int)at, system),
                    coefficient<T>(bands, 2, (int)at, system),
                    coefficient<T>(bands, 3, (int)at, system), element<T>(bands.x, at, system)};
        };
        Equation<T> own = equation(row), above = equation(row - task.distance),
                    below = equation((long long)row + task.distance);
        T up = own.lower / above.middle, down = own.upper / below.middle;
        own = {T() - up * above.lower, own.middle - up * above.upper - down * below.lower,
               T() - down * below.upper, own.right - up * above.right - down * below.right};
        if (task.scratch)
            ((Equation<T> *)task.scratch)[item] = own;
        else
            element<T>(bands.x, row, system) = own.right / own.middle;
    }
}

} // namespace

const Kernel solve_kernels[] = IN_EACH_PRECISION(sparse_solve);
const Kernel factor_kernels[] = IN_EACH_PRECISION(sparse_factor);
const Kernel eliminate_kernels[] = IN_EACH_PRECISION(sparse_eliminate);
const Kernel reduce_kernels[] = IN_EACH_PRECISION(sparse_reduce);
