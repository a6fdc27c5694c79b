// flags: -O2
// The host fills a managed array that no queued kernel uses, while a kernel that follows a stored
// pointer runs on other data. The next kernel must see what the host wrote.
#include "check.h"
#include <unistd.h>

struct Matrix {
    float *values;
    int n;
};
__global__ void scale(Matrix *m, float by) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < m->n) m->values[i] *= by;
}
Matrix *make(int n) {
    Matrix *m;
    OK(cudaMallocManaged(&m, sizeof *m));
    OK(cudaMallocManaged(&m->values, n * sizeof(float)));
    m->n = n;
    for (int i = 0; i < n; i++) m->values[i] = 1;
    return m;
}
int main() {
    const int n = 1 << 18;
    Matrix *a = make(n), *b = make(n);
    float *values = b->values;
    scale<<<n / 256, 256>>>(a, 2);
    usleep(100000); // the host reads its next input
    values[777] = 5;
    scale<<<n / 256, 256>>>(b, 3);
    OK(cudaDeviceSynchronize());
    CHECK_NEAR(a->values[777], 2, 0);
    CHECK_NEAR(b->values[777], 15, 0);
    return pass();
}
