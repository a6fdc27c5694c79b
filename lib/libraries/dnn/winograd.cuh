// The kernels that change squares of a tensor to Winograd's form and back (winograd.c). Each
// multiplies a square by one of three matrices, from both sides.
#pragma once

#include "libraries/dnn/walks.cuh"

// The matrices of F(4, 3), for the points 0, 1, -1, 2, -2 and infinity. They have WINOGRAD_SIDE
// rows, and as many columns as their squares have sides.
template <int Side> INLINE constexpr float winograd_entry(int row, int column) {
    constexpr float input[6][6] = {{4, 0, -5, 0, 1, 0},  {0, -4, -4, 1, 1, 0}, {0, 4, -4, -1, 1, 0},
                                   {0, -2, -1, 2, 1, 0}, {0, 2, -1, -2, 1, 0}, {0, 4, 0, -5, 0, 1}};
    constexpr float output[6][4] = {{1, 0, 0, 0}, {1, 1, 1, 1},   {1, -1, 1, -1},
                                    {1, 2, 4, 8}, {1, -2, 4, -8}, {0, 0, 0, 1}};
    constexpr float divisors[6] = {4, -6, -6, 24, 24, 1};
    if (Side == 6) return input[row][column];
    if (Side == 4) return output[row][column];
    return row == 5 ? column == 2 : output[row][column] / divisors[row];
}

// Multiplies each line by the matrix, or by its transpose going back, and turns lines into columns.
template <int Side, bool GoesBack, int Lines, int From, int To>
INLINE void turn(const float (&from)[Lines][From], float (&to)[To][Lines]) {
#pragma unroll
    for (int e = 0; e < To * Lines; e++) {
        float sum = -0.0f;
#pragma unroll
        for (int i = 0; i < From; i++) {
            float entry =
                GoesBack ? winograd_entry<Side>(i, e / Lines) : winograd_entry<Side>(e / Lines, i);
            if (entry != 0) sum += entry * from[e % Lines][i];
        }
        to[e / Lines][e % Lines] = sum;
    }
}

struct Square {
    const WinogradTask &task;
    int top, left, start;

    INLINE Square(const WinogradTask &task, unsigned number) : task(task) {
        int channel = task.channels_first ? take_remainder(number, task.channels) : 0;
        left = take_remainder(number, task.across) * WINOGRAD_STEP - task.left;
        top = take_remainder(number, task.down) * WINOGRAD_STEP - task.top;
        int image = take_remainder(number, task.images);
        if (!task.channels_first) channel = number;
        start = image * task.steps[0] + channel * task.steps[1];
        if (image >= task.real_images) top = task.height;
    }

    INLINE bool has(int y, int x) const {
        return (unsigned)(top + y) < task.height && (unsigned)(left + x) < task.width;
    }
    INLINE float &at(int y, int x) const {
        return task.tensor[start + (top + y) * task.steps[2] + (left + x) * task.steps[3]];
    }
};

template <int Side> __global__ void dnn_to_winograd(WinogradTask task) {
    FOR_EACH_ITEM(number, task.count) {
        Square square(task, number);
        float values[Side][Side] = {}, half[WINOGRAD_SIDE][Side],
              form[WINOGRAD_SIDE][WINOGRAD_SIDE];
#pragma unroll
        for (int e = 0; e < Side * Side; e++)
            if (square.has(e / Side, e % Side))
                values[e / Side][e % Side] = square.at(e / Side, e % Side);
        turn<Side, false>(values, half), turn<Side, false>(half, form);
#pragma unroll
        for (unsigned e = 0; e < WINOGRAD_POINTS; e++)
            task.form[e * task.count + (unsigned)number] =
                form[e / WINOGRAD_SIDE][e % WINOGRAD_SIDE];
    }
}

template <int Side> __global__ void dnn_from_winograd(WinogradTask task) {
    FOR_EACH_ITEM(number, task.count) {
        Square square(task, number);
        float form[WINOGRAD_SIDE][WINOGRAD_SIDE], half[Side][WINOGRAD_SIDE], values[Side][Side];
        float old[Side][Side] = {};
#pragma unroll
        for (unsigned e = 0; e < WINOGRAD_POINTS; e++)
            form[e / WINOGRAD_SIDE][e % WINOGRAD_SIDE] =
                task.form[e * task.count + (unsigned)number];
        turn<Side, true>(form, half), turn<Side, true>(half, values);
        if (task.beta != 0) {
#pragma unroll
            for (int e = 0; e < Side * Side; e++)
                if (square.has(e / Side, e % Side))
                    old[e / Side][e % Side] = square.at(e / Side, e % Side);
        }
#pragma unroll
        for (int e = 0; e < Side * Side; e++)
            if (square.has(e / Side, e % Side))
                square.at(e / Side, e % Side) =
                    values[e / Side][e % Side] + task.beta * old[e / Side][e % Side];
    }
}
