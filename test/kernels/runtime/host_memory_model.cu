// flags: -O2
// Seeded programs that use managed, pinned and registered memory from the host and from several
// streams at once, checked against a model. Usage: program [FIRST-SEED COUNT]
//
// Each buffer is cut into pieces at arbitrary bytes. Before an agent (the host or a stream) uses a
// piece, it is ordered after the uses that would race, in a way picked at random, and after nothing
// else. So the model may apply each step as it is issued.
#include <algorithm>
#include <array>
#include <random>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <vector>

#include "check.h"

using Byte = unsigned char;
enum { STREAMS = 3, HOST = STREAMS, AGENTS, STEPS = 60, VARIABLE_BYTES = 3001 };
using Clock = std::array<int, AGENTS>;

__managed__ Byte variable[VARIABLE_BYTES];

// Changes every `step`th byte. An `amount` of 0 only adds the other piece, which is often zero.
struct Change {
    Byte *to;
    const Byte *from;
    int count, step, amount;
};

template <typename To> __host__ __device__ void change_byte(To *to, const Change &change, int i) {
    to[i] = to[i] + change.from[i] + change.amount;
}

template <typename To> __device__ void change_all(const Change &change) {
    for (int i = (blockIdx.x * blockDim.x + threadIdx.x) * change.step; i < change.count;
         i += gridDim.x * blockDim.x * change.step)
        change_byte((To *)change.to, change, i);
}

__global__ void by_arguments(Change change) { change_all<Byte>(change); }
__global__ void by_volatile(Change change) { change_all<volatile Byte>(change); }
__global__ void by_stored_pointers(const Change *change) { change_all<Byte>(Change(*change)); }
__global__ void raise_flag(volatile int *flag, int value) { *flag = value; }

static void change_on_host(const Change &change) {
    for (int i = 0; i < change.count; i += change.step) change_byte(change.to, change, i);
}

enum Kind { MANAGED, PINNED, REGISTERED, VARIABLE };

struct Piece {
    Byte *real, *model;
    int size;
    Kind kind;
    Clock writes{}, reads{};
};

struct Buffer {
    Kind kind;
    Byte *real, *block;
    std::vector<Byte> model;
};

struct Program {
    unsigned seed;
    std::mt19937 random{seed};
    int devices = 1, step = 0, file = memfd_create("bytes", 0);
    cudaStream_t streams[STREAMS];
    Change *tables[STREAMS];
    int *flags;
    Clock clocks[AGENTS]{}; // the steps of each agent that each is known to follow
    std::vector<Buffer> buffers;
    std::vector<Piece> pieces;
    std::vector<Change> host_changes{STEPS};

    int below(int limit) { return random() % limit; }

    cudaStream_t use_stream(int agent) {
        OK(cudaSetDevice(agent % devices));
        return streams[agent];
    }

    void add_buffer(Kind kind) {
        static const int largest[] = {200, 5000, 70000, 400000, 2600000};
        int size = kind == VARIABLE ? VARIABLE_BYTES : 1 + below(largest[below(5)]);
        Buffer buffer = {kind, variable, nullptr, std::vector<Byte>(size)};
        if (kind == MANAGED) OK(cudaMallocManaged(&buffer.real, size));
        if (kind == PINNED) OK(cudaHostAlloc(&buffer.real, size, cudaHostAllocPortable));
        if (kind == REGISTERED) {
            buffer.block = new Byte[size + 100];
            buffer.real = buffer.block + below(100);
            OK(cudaHostRegister(buffer.real, size, cudaHostRegisterPortable));
        }
        memset(buffer.real, 0, size);
        for (int at = 0, length; at < size; at += length) {
            length = below(3) ? 1 + below(size - at) : size - at;
            pieces.push_back({buffer.real + at, &buffer.model[at], length, kind});
        }
        buffers.push_back(std::move(buffer));
    }

    void wait_by_flag(int agent) {
        volatile int *flag = flags + agent;
        int value = *flag + 1;
        cudaStream_t stream = use_stream(agent);
        raise_flag<<<1, 1, 0, stream>>>(flag, value);
        cudaStreamQuery(stream);
        while (*flag != value) usleep(20);
    }

    void follow(int agent, int other) {
        if (other != HOST) {
            cudaEvent_t event;
            cudaStream_t stream = use_stream(other);
            OK(cudaEventCreateWithFlags(&event, below(2) ? cudaEventDisableTiming : 0));
            int way = below(agent == HOST ? 5 : 12);
            if (way >= 3) OK(cudaEventRecord(event, stream));
            if (way == 0) OK(cudaStreamSynchronize(stream));
            while (way == 1 && cudaStreamQuery(stream) == cudaErrorNotReady) usleep(20);
            if (way == 2) wait_by_flag(other);
            if (way == 3) OK(cudaEventSynchronize(event));
            while (way == 4 && cudaEventQuery(event) == cudaErrorNotReady) usleep(20);
            if (way >= 5) OK(cudaStreamWaitEvent(use_stream(agent), event));
            OK(cudaEventDestroy(event));
        }
        for (int i = 0; i < AGENTS; i++)
            clocks[agent][i] = std::max(clocks[agent][i], clocks[other][i]);
    }

    void use(int agent, Piece &piece, bool writes) {
        // What a stream is given follows all that the host has done.
        if (agent != HOST) follow(agent, HOST);
        for (int other = 0; other < AGENTS; other++)
            if (std::max(piece.writes[other], writes ? piece.reads[other] : 0) >
                clocks[agent][other])
                follow(agent, other);
        (writes ? piece.writes : piece.reads)[agent] = clocks[agent][agent] + 1;
    }

    void check(const Piece &piece, const Byte *got) {
        if (memcmp(got, piece.model, piece.size) == 0) return;
        int at = std::mismatch(got, got + piece.size, piece.model).first - got;
        FAIL("seed %u, step %d: byte %d of %d in memory of kind %d is %d, want %d", seed, step, at,
             piece.size, piece.kind, got[at], piece.model[at]);
    }

    // System calls must work on the memory too.
    void read_on_host(Piece &piece) {
        use(HOST, piece, false);
        if (below(3)) return check(piece, piece.real);
        std::vector<Byte> got(piece.size);
        if (below(2)) {
            CHECK_EQ(pwrite(file, piece.real, piece.size, 0), piece.size);
            CHECK_EQ(pread(file, got.data(), piece.size, 0), piece.size);
        } else {
            OK(cudaMemcpy(got.data(), piece.real, piece.size, cudaMemcpyDefault));
        }
        check(piece, got.data());
    }

    void overwrite_on_host(Piece &piece) {
        use(HOST, piece, true);
        // Zero is often what was there before a kernel ran.
        memset(piece.model, below(2) ? 0 : below(256), piece.size);
        CHECK_EQ(pwrite(file, piece.model, piece.size, 0), piece.size);
        CHECK_EQ(pread(file, piece.real, piece.size, 0), piece.size);
    }

    void change_in_stream(int agent, Change change) {
        cudaStream_t stream = use_stream(agent);
        int way = below(8);
        if (way < 4) by_arguments<<<8, 128, 0, stream>>>(change);
        if (way == 4) by_volatile<<<8, 128, 0, stream>>>(change);
        if (way == 5 || way == 6) {
            Change *slot = tables[agent] + step;
            OK(cudaMemcpyAsync(slot, &change, sizeof change, cudaMemcpyDefault, stream));
            by_stored_pointers<<<8, 128, 0, stream>>>(slot);
        }
        host_changes[step] = change;
        auto late = [](void *data) {
            usleep(300);
            change_on_host(*(Change *)data);
        };
        if (way == 7) OK(cudaLaunchHostFunc(stream, late, &host_changes[step]));
        OK(cudaGetLastError());
    }

    void write(int agent, Piece &to, Piece &from) {
        static const int steps[] = {1, 1, 1, 2, 37, 5000, 200000};
        int count = std::min(to.size, from.size), value = below(256), way = below(7);
        use(agent, from, false);
        use(agent, to, true);
        if (agent != HOST && way == 0) {
            OK(cudaMemsetAsync(to.real, value, to.size, use_stream(agent)));
            memset(to.model, value, to.size);
        } else if (agent != HOST && way == 1 && &to != &from) {
            OK(cudaMemcpyAsync(to.real, from.real, count, cudaMemcpyDefault, use_stream(agent)));
            memcpy(to.model, from.model, count);
        } else {
            Change change = {to.real, from.real, count, steps[below(7)], below(4) ? value : 0};
            agent == HOST ? change_on_host(change) : change_in_stream(agent, change);
            change_on_host({to.model, from.model, count, change.step, change.amount});
        }
    }

    void take_step() {
        Piece &piece = pieces[below(pieces.size())];
        int way = below(16), agent = way < 7 ? HOST : below(STREAMS);
        if (way < 3) {
            read_on_host(piece);
        } else if (way == 3) {
            overwrite_on_host(piece);
        } else if (way == 15 && piece.kind == MANAGED) {
            cudaMemLocation device = {cudaMemLocationTypeDevice, agent % devices};
            OK(cudaMemPrefetchAsync(piece.real, piece.size, device, 0, use_stream(agent)));
        } else {
            write(agent, piece, below(2) ? piece : pieces[below(pieces.size())]);
        }
        clocks[agent][agent]++;
    }

    void run() {
        OK(cudaGetDeviceCount(&devices));
        devices = 1 + below(std::min(devices, (int)STREAMS));
        for (int i = 0; i < STREAMS; i++) {
            OK(cudaSetDevice(i % devices));
            OK(cudaStreamCreateWithFlags(&streams[i], below(3) ? cudaStreamNonBlocking : 0));
            OK(cudaMalloc(&tables[i], STEPS * sizeof(Change)));
        }
        OK(below(2) ? cudaMallocManaged(&flags, sizeof(Clock))
                    : cudaHostAlloc(&flags, sizeof(Clock), cudaHostAllocPortable));
        memset(flags, 0, sizeof(Clock));
        for (int count = 1 + below(4); count > 0; count--)
            add_buffer(below(2) ? MANAGED : below(3) ? PINNED : REGISTERED);
        if (below(3) == 0) add_buffer(VARIABLE);

        for (; step < STEPS; step++) take_step();
        for (Piece &piece : pieces) read_on_host(piece);

        for (int i = 0; i < STREAMS; i++) {
            OK(cudaStreamSynchronize(use_stream(i)));
            OK(cudaStreamDestroy(streams[i]));
            OK(cudaFree(tables[i]));
        }
        for (Buffer &buffer : buffers) {
            if (buffer.kind == MANAGED) OK(cudaFree(buffer.real));
            if (buffer.kind == PINNED) OK(cudaFreeHost(buffer.real));
            if (buffer.kind == REGISTERED) OK(cudaHostUnregister(buffer.real));
            delete[] buffer.block;
        }
        cudaPointerAttributes attributes;
        OK(cudaPointerGetAttributes(&attributes, flags));
        OK(attributes.type == cudaMemoryTypeManaged ? cudaFree(flags) : cudaFreeHost(flags));
        close(file);
    }
};

int main(int argc, char **argv) {
    unsigned first = argc == 3 ? atoi(argv[1]) : 0, count = argc == 3 ? atoi(argv[2]) : 60;
    for (unsigned seed = first; seed < first + count; seed++) {
        alarm(120); // ends a hang
        Program{seed}.run();
    }
    return pass();
}
