// also: copying discrete
// A buffer may be registered piece by piece, in any order and while work is queued. Kernels and
// copies run from one piece into the next.
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#include <atomic>
#include <thread>

#include "check.h"

enum { PIECE = 1024, PIECES = 12, WORDS = PIECE * PIECES, BYTES = PIECE * sizeof(int) };

// The order of two such steps shows in the result.
__host__ __device__ unsigned stepped(unsigned word, unsigned by) { return word * 3 + by; }
__global__ void step(unsigned *words, unsigned by) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    words[i] = stepped(words[i], by);
}
__global__ void step_back(unsigned *end, unsigned by) {
    unsigned *word = end - 1 - (blockIdx.x * blockDim.x + threadIdx.x);
    *word = stepped(*word, by);
}
__global__ void step_stored(unsigned **words, unsigned by) {
    unsigned *word = *words + blockIdx.x * blockDim.x + threadIdx.x;
    *word = stepped(*word, by);
}
__global__ void count(unsigned *counter) { atomicAdd(counter, 1); }

static unsigned *map_pieces(size_t pieces, void *place = NULL) {
    void *pages = mmap(place, pieces * BYTES, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | (place ? MAP_FIXED : 0), -1, 0);
    CHECK(pages != MAP_FAILED);
    return (unsigned *)pages;
}

static void register_piece(unsigned *words, int piece) {
    OK(cudaHostRegister(words + piece * PIECE, BYTES, cudaHostRegisterMapped));
}

static void dawdle(void *) { usleep(2000); }

// Two streams take turns, and the host waits for them only now and then.
static void at_random(cudaStream_t *streams) {
    static unsigned want[WORDS];
    unsigned *words = map_pieces(PIECES), **stored, *own, state = 1;
    bool is_registered[PIECES] = {};
    cudaEvent_t event;
    OK(cudaEventCreate(&event));
    OK(cudaMalloc(&stored, sizeof words));
    OK(cudaMalloc(&own, sizeof want));
    for (unsigned turn = 1; turn <= 400; turn++) {
        cudaStream_t stream = streams[next_random(&state) % 2];
        int first = next_random(&state) % PIECES, end = first;
        if (!is_registered[first]) register_piece(words, first);
        is_registered[first] = true;
        while (end < PIECES && is_registered[end]) end++;
        unsigned *start = words + first * PIECE, blocks = (end - first) * PIECE / 64;
        size_t bytes = (end - first) * BYTES;
        OK(cudaStreamWaitEvent(stream, event));
        unsigned way = next_random(&state) % 4;
        if (next_random(&state) % 2) OK(cudaLaunchHostFunc(stream, dawdle, NULL));
        if (way == 0) step<<<blocks, 64, 0, stream>>>(start, turn);
        if (way == 1) step_back<<<blocks, 64, 0, stream>>>(words + end * PIECE, turn);
        if (way == 2) {
            OK(cudaMemcpyAsync(stored, &start, sizeof start, cudaMemcpyDefault, stream));
            step_stored<<<blocks, 64, 0, stream>>>(stored, turn);
        }
        if (way == 3) {
            // CUDA's copies may not cross from one piece into the next.
            for (size_t at = 0; at < bytes / sizeof *own; at += PIECE)
                OK(cudaMemcpyAsync(own + at, start + at, BYTES, cudaMemcpyDefault, stream));
            step<<<blocks, 64, 0, stream>>>(own, turn);
            for (size_t at = 0; at < bytes / sizeof *own; at += PIECE)
                OK(cudaMemcpyAsync(start + at, own + at, BYTES, cudaMemcpyDefault, stream));
        }
        OK(cudaEventRecord(event, stream));
        for (int i = first * PIECE; i < end * PIECE; i++) want[i] = stepped(want[i], turn);
        if (turn % 10) continue;
        OK(cudaStreamSynchronize(stream));
        for (int i = 0; i < WORDS; i++) CHECK_EQ(words[i], want[i]);
        for (int piece = 0; piece < PIECES; piece++) {
            if (!is_registered[piece] || next_random(&state) % 2) continue;
            OK(cudaHostUnregister(words + piece * PIECE));
            is_registered[piece] = false;
            words[piece * PIECE] = want[piece * PIECE] = turn;
        }
    }
    for (int piece = 0; piece < PIECES; piece++)
        if (is_registered[piece]) OK(cudaHostUnregister(words + piece * PIECE));
}

static std::atomic<bool> is_open;
static void await_opening(void *) {
    while (!is_open) usleep(100);
}

// Registering need not wait, and streams that are not ordered share a counter across it.
static void while_held_up(cudaStream_t *streams) {
    unsigned *words = map_pieces(PIECES);
    for (int i = 0; i < 2; i++) OK(cudaLaunchHostFunc(streams[i], await_opening, NULL));
    for (int piece = 0; piece < PIECES; piece++) {
        register_piece(words, piece);
        count<<<64, 64, 0, streams[piece % 2]>>>(words);
    }
    step<<<WORDS / 64 - 1, 64, 0, streams[0]>>>(words + 64, 7);
    unsigned got[2];
    is_open = true;
    OK(cudaMemcpyAsync(got, words + PIECE - 1, sizeof got, cudaMemcpyDefault, streams[0]));
    OK(cudaDeviceSynchronize());
    CHECK(got[0] == 7 && got[1] == 7);
    CHECK_EQ(words[0], PIECES * 64 * 64);
    for (int i = 64; i < WORDS; i++) CHECK_EQ(words[i], 7);
    for (int piece = 0; piece < PIECES; piece++) OK(cudaHostUnregister(words + piece * PIECE));
}

// Each piece is registered just before the kernel that first reaches it. The pieces are of an odd
// size, and many, so that the buffer outgrows any room that was kept for it.
static void in_turns(cudaStream_t stream, bool is_upwards) {
    enum { TURNS = 40, LENGTH = 100 * 64 };
    unsigned *words = map_pieces(TURNS * LENGTH / PIECE + 1);
    for (int i = 0; i < TURNS * LENGTH; i++) words[i] = i;
    for (int turn = 0; turn < TURNS; turn++) {
        unsigned *piece = words + (is_upwards ? turn : TURNS - 1 - turn) * LENGTH;
        OK(cudaHostRegister(piece, LENGTH * sizeof *piece, cudaHostRegisterMapped));
        if (turn) step<<<2 * LENGTH / 64, 64, 0, stream>>>(piece - is_upwards * LENGTH, 1);
        if (turn % 7 == 0) OK(cudaStreamSynchronize(stream));
    }
    OK(cudaStreamSynchronize(stream));
    for (int i = 0; i < TURNS * LENGTH; i++) {
        bool is_outer = i < LENGTH || i >= (TURNS - 1) * LENGTH;
        CHECK_EQ(words[i], is_outer ? stepped(i, 1) : stepped(stepped(i, 1), 1));
    }
    for (int turn = 0; turn < TURNS; turn++) OK(cudaHostUnregister(words + turn * LENGTH));
}

// Mappings that have nothing to do with each other may touch, and one may go at any time.
static void beside_another_thread(cudaStream_t stream) {
    unsigned *words = map_pieces(2), launches = 0;
    std::atomic<bool> is_over(false);
    register_piece(words, 0);
    std::thread neighbour([&] {
        for (int turn = 0; turn < 100; turn++) {
            map_pieces(1, words + PIECE);
            register_piece(words, 1);
            usleep(200);
            OK(cudaHostUnregister(words + PIECE));
            CHECK_EQ(mprotect(words + PIECE, BYTES, PROT_NONE), 0);
        }
        is_over = true;
    });
    for (; !is_over; usleep(100)) {
        count<<<1, 1, 0, stream>>>(words);
        if (++launches % 8 == 0) OK(cudaStreamSynchronize(stream));
    }
    neighbour.join();
    OK(cudaStreamSynchronize(stream));
    CHECK_EQ(words[0], launches);
    OK(cudaHostUnregister(words));
}

static double thread_seconds() {
    timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec + now.tv_nsec * 1e-9;
}

// Every other piece comes first, so each of the rest joins two parts, and later splits them.
static double seconds_for(int pieces) {
    unsigned *words = map_pieces(pieces);
    double seconds = -thread_seconds();
    for (int i = 0; i < pieces; i += 2) register_piece(words, i);
    for (int i = pieces - 1; i > 0; i -= 2) register_piece(words, i);
    seconds += thread_seconds();
    step<<<pieces * PIECE / 64, 64>>>(words, 5);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < pieces * PIECE; i++) CHECK_EQ(words[i], 5);
    seconds -= thread_seconds();
    for (int first : {1, 0})
        for (int i = first; i < pieces; i += 2) OK(cudaHostUnregister(words + i * PIECE));
    return seconds + thread_seconds();
}

int main() {
    alarm(100); // ends a hang
    cudaStream_t streams[2];
    for (cudaStream_t &stream : streams) OK(cudaStreamCreate(&stream));
    at_random(streams);
    while_held_up(streams);
    for (bool is_upwards : {true, false}) in_turns(streams[0], is_upwards);
    beside_another_thread(streams[0]);
    double few = seconds_for(500), many = seconds_for(8000);
    if (many > 64 * few + 0.05) FAIL("500 pieces took %g s, and 8000 took %g s", few, many);
    return pass();
}
