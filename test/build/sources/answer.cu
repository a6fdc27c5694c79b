// Prints the value that a kernel computes from the macro ANSWER.
#ifndef ANSWER
#define ANSWER 42
#endif

__global__ void store(int *out) { *out = ANSWER; }

int main() {
    int *out, value = 0;
    cudaMalloc(&out, sizeof value);
    store<<<1, 1>>>(out);
    cudaError_t status = cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost);
    printf("%d\n", value);
    return status;
}
