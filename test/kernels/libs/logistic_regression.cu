// flags: -lcublas
// A ten-class classifier trained by minibatch descent, with cuBLAS products around a fused
// softmax, cross-entropy and argmax kernel, follows the host's losses step by step and learns.
#include "check.h"
#include <cublas_v2.h>

const int CLASSES = 10, FEATURES = 49, BATCH = 50, BATCHES = 8, STEPS = 40, THREADS = 16;
const int SAMPLES = BATCH * BATCHES;
const float RATE = 0.5f;
struct Score {
    float loss;
    int errors;
};

// One block for each sample. Replaces its scores with the gradient of its loss.
__global__ void softmax_loss(float *scores, const int *labels, Score *total) {
    __shared__ float values[THREADS];
    __shared__ int winners[THREADS];
    int t = threadIdx.x, label = labels[blockIdx.x];
    float *mine = scores + blockIdx.x * CLASSES, score = t < CLASSES ? mine[t] : -INFINITY;
    values[t] = score, winners[t] = t;
    for (int span = THREADS / 2; span; span /= 2) {
        __syncthreads();
        if (t < span && values[t + span] > values[t])
            values[t] = values[t + span], winners[t] = winners[t + span];
    }
    __syncthreads();
    float shifted = score - values[0], weight = expf(shifted);
    __syncthreads();
    values[t] = weight;
    for (int span = THREADS / 2; span; span /= 2) {
        __syncthreads();
        if (t < span) values[t] += values[t + span];
    }
    __syncthreads();
    if (t < CLASSES) mine[t] = weight / values[0] - (t == label);
    if (t == label) {
        atomicAdd(&total->loss, logf(values[0]) - shifted);
        atomicAdd(&total->errors, winners[0] != label);
    }
}

static float x[SAMPLES][FEATURES];
static int labels[SAMPLES];
static double weights[FEATURES][CLASSES];

// Takes one step on the host and returns the mean loss before it.
static double host_step(int first) {
    double gradient[FEATURES][CLASSES] = {}, loss = 0;
    for (int s = first; s < first + BATCH; s++) {
        double p[CLASSES] = {}, sum = 0;
        for (int c = 0; c < CLASSES; c++) {
            for (int f = 0; f < FEATURES; f++) p[c] += weights[f][c] * x[s][f];
            sum += p[c] = exp(p[c]);
        }
        loss -= log(p[labels[s]] / sum);
        for (int c = 0; c < CLASSES; c++)
            for (int f = 0; f < FEATURES; f++)
                gradient[f][c] += (p[c] / sum - (c == labels[s])) * x[s][f];
    }
    for (int f = 0; f < FEATURES; f++)
        for (int c = 0; c < CLASSES; c++) weights[f][c] -= RATE * gradient[f][c] / BATCH;
    return loss / BATCH;
}

int main() {
    // Noisy copies of ten prototypes. The last feature is always 1 and carries the bias.
    float prototypes[CLASSES][FEATURES];
    unsigned seed = 20;
    for (auto &prototype : prototypes)
        for (float &value : prototype) value = next_unit(&seed) - 0.5f;
    for (int s = 0; s < SAMPLES; s++) {
        labels[s] = next_random(&seed) % CLASSES;
        for (int f = 0; f < FEATURES; f++)
            x[s][f] = prototypes[labels[s]][f] + 1.5f * (next_unit(&seed) - 0.5f);
        x[s][FEATURES - 1] = 1;
    }
    float *dx, *dw, *scores, learned[FEATURES][CLASSES];
    int *dlabels;
    Score *totals, got[STEPS + 1];
    OK(cudaMalloc(&dx, sizeof x));
    OK(cudaMalloc(&dw, sizeof learned));
    OK(cudaMalloc(&scores, SAMPLES * CLASSES * sizeof(float)));
    OK(cudaMalloc(&dlabels, sizeof labels));
    OK(cudaMalloc(&totals, sizeof got));
    OK(cudaMemcpy(dx, x, sizeof x, cudaMemcpyHostToDevice));
    OK(cudaMemcpy(dlabels, labels, sizeof labels, cudaMemcpyHostToDevice));
    OK(cudaMemset(dw, 0, sizeof learned));
    OK(cudaMemset(totals, 0, sizeof got));

    cublasHandle_t handle;
    OK(cublasCreate(&handle));
    const float one = 1, zero = 0, descent = -RATE / BATCH;
    auto evaluate = [&](int first, int count, Score *total) {
        OK(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, CLASSES, count, FEATURES, &one, dw,
                       CLASSES, dx + first * FEATURES, FEATURES, &zero, scores, CLASSES));
        softmax_loss<<<count, THREADS>>>(scores, dlabels + first, total);
        OK(cudaGetLastError());
    };
    for (int step = 0; step < STEPS; step++) {
        int first = step % BATCHES * BATCH;
        evaluate(first, BATCH, totals + step);
        OK(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_T, CLASSES, FEATURES, BATCH, &descent, scores,
                       CLASSES, dx + first * FEATURES, FEATURES, &one, dw, CLASSES));
    }
    evaluate(0, SAMPLES, totals + STEPS);
    OK(cudaMemcpy(got, totals, sizeof got, cudaMemcpyDeviceToHost));
    OK(cudaMemcpy(learned, dw, sizeof learned, cudaMemcpyDeviceToHost));
    OK(cublasDestroy(handle));

    for (int step = 0; step < STEPS; step++)
        CHECK_NEAR(got[step].loss / BATCH, host_step(step % BATCHES * BATCH), 1e-4);
    for (int f = 0; f < FEATURES; f++)
        for (int c = 0; c < CLASSES; c++) CHECK_NEAR(learned[f][c], weights[f][c], 1e-4);
    // With no weights every score ties and class 0 wins.
    int not_zero = 0;
    for (int s = 0; s < BATCH; s++) not_zero += labels[s] != 0;
    CHECK_EQ(got[0].errors, not_zero);
    CHECK(got[STEPS].errors <= SAMPLES / 20);
    return pass();
}
