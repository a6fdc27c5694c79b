// Prints what became of two launches. The first kernel has several forms.
__global__ void first_kernel(int *place) {
    place[threadIdx.x] = __shfl_xor_sync(~0u, threadIdx.x, 1);
}
__global__ void second_kernel(int *place) { *place = 1; }

static const char *outcome(int *place) {
    int got = 0;
    cudaError_t error = cudaGetLastError();
    if (!error) error = cudaMemcpy(&got, place, sizeof got, cudaMemcpyDeviceToHost);
    cudaMemset(place, 0, sizeof got);
    return error ? cudaGetErrorName(error) : got == 1 ? "right" : "wrong";
}

int main() {
    int *place;
    cudaMalloc(&place, 32 * sizeof *place);
    first_kernel<<<1, 32>>>(place);
    printf("%s ", outcome(place));
    second_kernel<<<1, 3>>>(place);
    printf("%s\n", outcome(place));
}
