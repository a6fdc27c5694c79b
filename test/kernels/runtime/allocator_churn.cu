// Through 20,000 mixed allocations and frees, blocks are 256-byte aligned, never overlap and keep
// their contents. Freeing a block that pending work still reads does not disturb that work.
#include <iterator>
#include <map>
#include <stdint.h>
#include <vector>

#include "check.h"
#include "held_streams.h"

struct Block {
    unsigned char *address;
    size_t size;
    int mark; // The value of every byte, or 0 when the block was left unwritten.
};

static std::map<uintptr_t, size_t> live;

__global__ void copy_words(int *out, const int *in) { out[threadIdx.x] = in[threadIdx.x]; }

static Block allocate(size_t size, int mark) {
    Block block = {nullptr, size, mark};
    OK(cudaMalloc(&block.address, size));
    uintptr_t begin = (uintptr_t)block.address;
    CHECK(begin != 0 && begin % 256 == 0);
    auto next = live.lower_bound(begin);
    if (next != live.end()) CHECK(begin + size <= next->first);
    if (next != live.begin()) CHECK(std::prev(next)->first + std::prev(next)->second <= begin);
    live[begin] = size;
    if (mark) OK(cudaMemset(block.address, mark, size));
    return block;
}

static void release(Block &block) {
    if (block.mark) {
        std::vector<unsigned char> bytes(block.size);
        OK(cudaMemcpy(bytes.data(), block.address, block.size, cudaMemcpyDeviceToHost));
        for (unsigned char byte : bytes) CHECK_EQ(byte, block.mark);
    }
    OK(cudaFree(block.address));
    live.erase((uintptr_t)block.address);
    block = {};
}

static void check_free_with_work_pending() {
    int *in, *out, *reused, result[256];
    cudaStream_t reader, writer;
    OK(cudaStreamCreateWithFlags(&reader, cudaStreamNonBlocking));
    OK(cudaStreamCreateWithFlags(&writer, cudaStreamNonBlocking));
    OK(cudaMalloc(&in, sizeof result));
    OK(cudaMalloc(&out, sizeof result));
    OK(cudaMemsetAsync(in, 0, sizeof result, reader));
    copy_words<<<1, 256, 0, reader>>>(out, in);
    OK(cudaMemsetAsync(in, 0x12, sizeof result, reader));
    delay(reader);
    copy_words<<<1, 256, 0, reader>>>(out, in);
    OK(cudaGetLastError());
    OK(cudaFree(in));
    OK(cudaMalloc(&reused, sizeof result));
    OK(cudaMemsetAsync(reused, 0x34, sizeof result, writer));
    OK(cudaDeviceSynchronize());
    OK(cudaMemcpy(result, out, sizeof result, cudaMemcpyDeviceToHost));
    for (int word : result) CHECK_EQ(word, 0x12121212);
}

int main() {
    unsigned state = 11;
    std::vector<Block> slots(1024);
    for (int step = 0; step < 20000; step++) {
        Block &slot = slots[next_random(&state) / 64 % slots.size()];
        if (slot.address) {
            release(slot);
            continue;
        }
        size_t limit = step % 199 == 0 ? 1 << 20 : step % 3 == 0 ? 8192 : 300;
        slot = allocate(1 + next_random(&state) % limit, step % 5 == 0 ? 1 + step % 251 : 0);
    }
    for (Block &slot : slots)
        if (slot.address) release(slot);
    check_free_with_work_pending();
    return pass();
}
