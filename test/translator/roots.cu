// An expression passed by value, with its pointers two structs deep, as Eigen's are.
struct View {
    float *data;
    long count;
};
struct Assignment {
    short step;
    View to, from;
};

__constant__ float gains[2] = {2, 3};

__global__ void roots(Assignment job, float shift) {
    __shared__ float tile[32];
    long i = blockIdx.x * 32 + threadIdx.x;
    tile[threadIdx.x] = sqrtf(job.from.data[i]);
    __syncthreads();
    if (i < job.to.count) job.to.data[i * job.step] = tile[31 - threadIdx.x] * gains[i % 2] + shift;
}
