// environment: COCL_MAX_BUFFER=4M
// also: copying discrete
// The same kernels follow pointers while the program's memory grows from one buffer to many, comes
// to include host memory, and shrinks again. An argument gives the number of large allocations.
#include <stddef.h>

#include <vector>

#include "check.h"

struct Node {
    Node *next;
    int value;
};

enum { PIECE_BYTES = 3 << 20, SHIFT = 400000 };

__global__ void sum_list(const Node *first, int *sum) {
    int total = 0;
    for (const Node *node = first; node; node = node->next) total += node->value;
    *sum = total;
}

// Its first launch makes the heap, which needs a buffer of its own.
__global__ void through_heap(int **cell, int *sum) {
    *cell = (int *)malloc(sizeof(int));
    **(int *volatile *)cell = 7;
    *sum = **(int *volatile *)cell;
}

__global__ void read_at(const int *from, const ptrdiff_t *distance, int *sum) {
    *sum = from[*distance];
}

__global__ void read_row(const int *shifted, int *sum) { *sum = shifted[blockIdx.x + SHIFT]; }

__global__ void bump_list(Node *first, int step) {
    for (Node *node = first; node; node = node->next) node->value += step;
}

static Node *first;
static int *sum, expected;

static int result() {
    int got = 0;
    OK(cudaMemcpy(&got, sum, sizeof got, cudaMemcpyDeviceToHost));
    return got;
}

static void check_list() {
    sum_list<<<1, 1>>>(first, sum);
    CHECK_EQ(result(), expected);
}

static void push(Node *node, int value) {
    Node contents = {first, value};
    OK(cudaMemcpy(node, &contents, sizeof contents, cudaMemcpyDefault));
    first = node;
    expected += value;
    check_list();
}

static void pop() {
    Node contents;
    OK(cudaMemcpy(&contents, first, sizeof contents, cudaMemcpyDefault));
    first = contents.next;
    expected -= contents.value;
}

static void check_distance(const Node *from, const Node *to, int value) {
    static ptrdiff_t *stored;
    if (!stored) OK(cudaMalloc(&stored, sizeof *stored));
    ptrdiff_t distance = ((ptrdiff_t)&to->value - (ptrdiff_t)from) / (ptrdiff_t)sizeof(int);
    OK(cudaMemcpy(stored, &distance, sizeof distance, cudaMemcpyHostToDevice));
    read_at<<<1, 1>>>((const int *)from, stored, sum);
    CHECK_EQ(result(), value);
}

int main(int argc, char **argv) {
    std::vector<Node *> pieces(argc > 1 ? atoi(argv[1]) : 5);
    Node *small, *pinned, *managed;
    int **cell;
    OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, PIECE_BYTES));
    OK(cudaMalloc(&sum, sizeof *sum));
    OK(cudaMalloc(&cell, sizeof *cell));
    OK(cudaMalloc(&small, sizeof *small));
    push(small, 1);
    through_heap<<<1, 1>>>(cell, sum);
    CHECK_EQ(result(), 7);

    for (size_t i = 0; i < pieces.size(); i++) {
        OK(cudaMalloc(&pieces[i], PIECE_BYTES));
        push(pieces[i], 10 + i);
    }
    for (size_t i = 0; i < pieces.size(); i++) {
        check_distance(small, pieces[i], 10 + i);
        check_distance(pieces[i], small, 1);
    }
    // Such a pointer lies outside its own buffer, and perhaps in another.
    for (size_t i = 0; i < pieces.size(); i++) {
        read_row<<<1, 1>>>(&pieces[i]->value - SHIFT, sum);
        CHECK_EQ(result(), 10 + i);
    }

    // A copy follows a kernel that reached its source only by a stored pointer, behind another
    // kernel.
    for (int step : {1, -1, 2, -2, 3, -3, 4, -4}) {
        read_row<<<1, 1>>>(&small->value - SHIFT, (int *)cell);
        bump_list<<<1, 1>>>(pieces.back(), step);
        int got;
        OK(cudaMemcpy(&got, &pieces[0]->value, sizeof got, cudaMemcpyDeviceToHost));
        CHECK_EQ(got, 10 + (step > 0 ? step : 0));
    }

    OK(cudaMallocHost(&pinned, sizeof *pinned));
    OK(cudaMallocManaged(&managed, sizeof *managed));
    push(pinned, 1000);
    push(managed, 2000);
    check_distance(pieces.back(), pinned, 1000);
    check_distance(pieces.front(), managed, 2000);
    pop();
    pop();
    OK(cudaFreeHost(pinned));
    OK(cudaFree(managed));

    // Launches that are queued when a buffer goes must not miss it.
    cudaStream_t stream;
    OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    for (; !pieces.empty(); pieces.pop_back()) {
        pop();
        for (int i = 0; i < 20; i++) sum_list<<<1, 1>>>(first, sum);
        OK(cudaFreeAsync(pieces.back(), stream));
        OK(cudaStreamSynchronize(stream));
        check_list();
    }
    return pass();
}
