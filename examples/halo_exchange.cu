// Diffusion around a ring that is shared out among MPI ranks, each with a device. Every step, a
// rank passes its two end cells to its neighbours through pinned memory.
//
//     cocl -ccbin mpicxx examples/halo_exchange.cu -o halo && mpirun -n 4 ./halo
#include <mpi.h>
#include <stdio.h>
#include <utility>
#include <vector>

constexpr int CELLS = 1024, STEPS = 50; // for each rank

__host__ __device__ int blend(int left, int middle, int right) {
    return (left + 2 * middle + right) / 4;
}

// Cells 0 and CELLS + 1 are the halo.
__global__ void diffuse(int *next, const int *cells) {
    int i = 1 + blockIdx.x * blockDim.x + threadIdx.x;
    next[i] = blend(cells[i - 1], cells[i], cells[i + 1]);
}

static void check(cudaError_t status) {
    if (status == cudaSuccess) return;
    fprintf(stderr, "%s\n", cudaGetErrorString(status));
    MPI_Abort(MPI_COMM_WORLD, 1);
}

static void pass_cell(int *halo, const int *edge, int *pinned, int to_rank, int from_rank) {
    check(cudaMemcpy(pinned, edge, sizeof(int), cudaMemcpyDeviceToHost));
    MPI_Sendrecv_replace(pinned, 1, MPI_INT, to_rank, 0, from_rank, 0, MPI_COMM_WORLD,
                         MPI_STATUS_IGNORE);
    check(cudaMemcpy(halo, pinned, sizeof(int), cudaMemcpyHostToDevice));
}

static std::vector<int> diffuse_on_host(std::vector<int> ring) {
    size_t size = ring.size();
    for (int step = 0; step < STEPS; step++) {
        std::vector<int> old = ring;
        for (size_t i = 0; i < size; i++)
            ring[i] = blend(old[(i + size - 1) % size], old[i], old[(i + 1) % size]);
    }
    return ring;
}

int main(int argc, char **argv) {
    int rank, ranks, devices, *cells, *next, *pinned;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    check(cudaGetDeviceCount(&devices));
    check(cudaSetDevice(rank % devices));

    std::vector<int> ring(ranks * CELLS), mine(CELLS), result(ring.size());
    for (size_t i = 0; i < ring.size(); i++) ring[i] = int(i * 7919 % 100003);
    check(cudaMalloc(&cells, (CELLS + 2) * sizeof(int)));
    check(cudaMalloc(&next, (CELLS + 2) * sizeof(int)));
    check(cudaMallocHost(&pinned, sizeof(int)));
    check(cudaMemcpy(cells + 1, &ring[rank * CELLS], CELLS * sizeof(int), cudaMemcpyHostToDevice));

    int left = (rank + ranks - 1) % ranks, right = (rank + 1) % ranks;
    for (int step = 0; step < STEPS; step++) {
        pass_cell(cells, cells + CELLS, pinned, right, left);
        pass_cell(cells + CELLS + 1, cells + 1, pinned, left, right);
        diffuse<<<CELLS / 128, 128>>>(next, cells);
        check(cudaGetLastError());
        std::swap(cells, next);
    }

    check(cudaMemcpy(mine.data(), cells + 1, CELLS * sizeof(int), cudaMemcpyDeviceToHost));
    MPI_Allgather(mine.data(), CELLS, MPI_INT, result.data(), CELLS, MPI_INT, MPI_COMM_WORLD);
    bool is_right = result == diffuse_on_host(ring);
    if (rank == 0) puts(is_right ? "PASS" : "FAIL");
    MPI_Finalize();
    return !is_right;
}
