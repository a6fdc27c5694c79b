// flags: -lcuda -lcublas
// also: copying discrete weak
// Virtual memory: a range that grows by further mappings keeps its address and its bytes, for
// kernels, copies and libraries, and a handle keeps its bytes wherever it is mapped.
#include "check.h"
#include <cublas_v2.h>
#include <cuda.h>
#include <vector>

typedef CUmemGenericAllocationHandle Handle;
const size_t HUGE_RANGE = 32ull << 30;
static CUmemAllocationProp properties;
static size_t page, page_words;

__host__ __device__ unsigned pattern(size_t i) { return (unsigned)i * 2654435761u + 1; }

// It finds its array through a stored pointer.
__global__ void fill(unsigned *const *words, size_t count, size_t first) {
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
        (*words)[i] = pattern(first + i);
}

__global__ void reverse(unsigned *words, size_t count) {
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count / 2;
         i += gridDim.x * blockDim.x) {
        unsigned low = words[i];
        words[i] = words[count - 1 - i], words[count - 1 - i] = low;
    }
}

static Handle create(size_t pages) {
    Handle handle;
    OK(cuMemCreate(&handle, pages * page, &properties, 0));
    return handle;
}

static void map(CUdeviceptr address, size_t pages, Handle handle) {
    CUmemAccessDesc access = {properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    OK(cuMemMap(address, pages * page, 0, handle, 0));
    OK(cuMemSetAccess(address, pages * page, &access, 1));
}

// The kernel may still be running when this returns.
static void write(CUdeviceptr address, size_t pages, size_t first_page) {
    static unsigned **stored;
    if (!stored) OK(cudaMalloc(&stored, sizeof *stored));
    OK(cudaMemcpy(stored, &address, sizeof address, cudaMemcpyHostToDevice));
    fill<<<37, 96>>>(stored, pages * page_words, first_page * page_words);
}

static void expect(CUdeviceptr address, size_t pages, size_t first_page, bool reversed = false) {
    std::vector<unsigned> got(pages * page_words);
    OK(cuMemcpyDtoH(got.data(), address, pages * page));
    for (size_t i = 0; i < got.size(); i++)
        CHECK_EQ(got[reversed ? got.size() - 1 - i : i], pattern(first_page * page_words + i));
}

static size_t free_bytes() {
    size_t available, total;
    OK(cuMemGetInfo(&available, &total));
    return available;
}

static void check_growing(size_t reserved) {
    CUdeviceptr base;
    size_t pages = 0;
    OK(cuMemAddressReserve(&base, reserved, 0, 0, 0));
    CHECK_EQ(base % page, 0);
    for (size_t more : {1, 2, 4}) {
        Handle handle = create(more);
        map(base + pages * page, more, handle);
        OK(cuMemRelease(handle));
        write(base + pages * page, more, pages);
        pages += more;
    }
    reverse<<<37, 96>>>((unsigned *)base, pages * page_words);
    expect(base, pages, 0, true);
    reverse<<<37, 96>>>((unsigned *)base, pages * page_words);

    // A library's array, and then a copy and a fill, each across two handles.
    cublasHandle_t blas;
    unsigned got[4];
    OK(cublasCreate(&blas));
    OK(cublasScopy(blas, 4, (float *)(base + page - 8), 1, (float *)(base + 3 * page - 8), 1));
    OK(cublasDestroy(blas));
    OK(cuMemsetD32(base + 3 * page - 4, 7, 2));
    OK(cuMemcpyDtoH(got, base + 3 * page - 8, sizeof got));
    CHECK(got[0] == pattern(page_words - 2) && got[1] == 7 && got[2] == 7 &&
          got[3] == pattern(page_words + 1));

    // A hole is out of reach, and its neighbours are not.
    write(base, pages, 0);
    CHECK_EQ(cuMemUnmap(base + page, page), CUDA_ERROR_INVALID_VALUE);
    OK(cuMemUnmap(base + page, 2 * page));
    CHECK_EQ(cuMemcpyDtoH(got, base + page - 8, sizeof got), CUDA_ERROR_INVALID_VALUE);
    CHECK_EQ(cuMemUnmap(base, pages * page), CUDA_ERROR_INVALID_VALUE);
    expect(base + 3 * page, 4, 3);
    OK(cuMemUnmap(base + 3 * page, 4 * page));
    expect(base, 1, 0);
    CHECK_EQ(cuMemAddressFree(base, reserved), CUDA_ERROR_INVALID_VALUE);
    OK(cuMemUnmap(base, page));
    OK(cuMemAddressFree(base, reserved));
}

static void check_moving() {
    CUdeviceptr small, large, start;
    size_t bytes;
    Handle a = create(1), b = create(2), found;
    OK(cuMemAddressReserve(&small, 3 * page, 4 * page, 0, 0));
    OK(cuMemAddressReserve(&large, HUGE_RANGE, 0, 0, 0));
    CHECK_EQ(small % (4 * page), 0);
    map(small + page, 2, b), map(small, 1, a);
    write(small, 3, 0);
    CHECK_EQ(cuMemMap(large, page, 0, b, 0), CUDA_ERROR_NOT_SUPPORTED);
    CHECK_EQ(cuMemMap(small + page, page, 0, a, 0), CUDA_ERROR_INVALID_VALUE);
    CHECK_EQ(cuMemFree(small), CUDA_ERROR_INVALID_VALUE);

    CUmemAllocationProp got;
    unsigned long long access;
    OK(cuMemGetAddressRange(&start, &bytes, small + 2 * page));
    CHECK(start == small + page && bytes == 2 * page);
    OK(cuMemRetainAllocationHandle(&found, (void *)(small + 2 * page + 5)));
    OK(cuMemGetAllocationPropertiesFromHandle(&got, found));
    CHECK(found == b && got.type == properties.type && got.location.id == 0);
    OK(cuMemRelease(found));
    OK(cuMemGetAccess(&access, &properties.location, small));
    CHECK_EQ(access, CU_MEM_ACCESS_FLAGS_PROT_READWRITE);

    // They change places, and then outlive their reservation.
    OK(cuMemUnmap(small, 3 * page));
    map(small, 2, b), map(small + 2 * page, 1, a);
    expect(small, 2, 1), expect(small + 2 * page, 1, 0);
    OK(cuMemUnmap(small, 3 * page));
    OK(cuMemAddressFree(small, 3 * page));
    map(large + 6 * page, 2, b), map(large + 5 * page, 1, a);
    expect(large + 5 * page, 3, 0);
    OK(cuMemUnmap(large + 5 * page, 3 * page));
    map(large + 5 * page, 1, a);
    expect(large + 5 * page, 1, 0);
    OK(cuMemRelease(a));
    OK(cuMemRelease(b));
    CHECK_EQ(cuMemRelease(a), CUDA_ERROR_INVALID_VALUE);
    OK(cuMemUnmap(large + 5 * page, page));
    OK(cuMemAddressFree(large, HUGE_RANGE));
}

// One handle at several places: end to end, as a ring buffer has it, and in another reservation.
static void check_sharing() {
    CUdeviceptr ring, other;
    cudaStream_t stream;
    Handle handle = create(1), found;
    OK(cudaStreamCreate(&stream));
    OK(cuMemAddressReserve(&ring, 2 * page, 0, 0, 0));
    OK(cuMemAddressReserve(&other, HUGE_RANGE, 0, 0, 0));
    map(ring, 1, handle);
    write(ring, 1, 3);
    map(ring + page, 1, handle), map(other, 1, handle);
    OK(cuMemRetainAllocationHandle(&found, (void *)other));
    CHECK(found == handle);
    OK(cuMemRelease(found));
    OK(cuMemRelease(handle));
    expect(other, 1, 3);

    // Each operation sees the last one's writes, with no wait between them.
    write(other, 1, 5);
    reverse<<<37, 96, 0, stream>>>((unsigned *)(ring + page), page_words);
    reverse<<<37, 96, 0, stream>>>((unsigned *)ring, page_words);
    reverse<<<37, 96>>>((unsigned *)other, page_words);
    expect(ring + page, 1, 5, true);

    // Bytes of one word come through different mappings, and a copy wraps around.
    unsigned char got[6];
    OK(cuMemcpyHtoD(ring + page - 3, "abcdef", 6));
    OK(cuMemsetD8(other + 1, 'x', 1));
    OK(cuMemcpyDtoH(got, ring + page - 3, 6));
    CHECK(!memcmp(got, "abcdxf", 6));
    OK(cuMemcpyDtoH(got, other + page - 3, 3));
    CHECK(!memcmp(got, "abc", 3));

    // What was written last outlives the mapping that it came through.
    write(ring, 1, 7);
    OK(cuMemUnmap(ring, 2 * page));
    OK(cuMemAddressFree(ring, 2 * page));
    expect(other, 1, 7);
    OK(cuMemRetainAllocationHandle(&handle, (void *)other));
    map(other + 9 * page, 1, handle);
    write(other + 9 * page, 1, 8);
    OK(cuMemUnmap(other + 9 * page, page));
    expect(other, 1, 8);
    OK(cuMemRelease(handle));
    OK(cuMemUnmap(other, page));
    OK(cuMemAddressFree(other, HUGE_RANGE));
    OK(cudaStreamDestroy(stream));
}

// A pool may have to grow while its stream is being captured.
static void check_capture() {
    CUdeviceptr base;
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    OK(cudaStreamCreate(&stream));
    OK(cuMemAddressReserve(&base, HUGE_RANGE, 0, 0, 0));
    map(base, 1, create(1));
    write(base, 1, 0);
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
    reverse<<<37, 96, 0, stream>>>((unsigned *)base, page_words);
    map(base + page, 3, create(3));
    OK(cudaStreamEndCapture(stream, &graph));
    OK(cudaGraphInstantiate(&executable, graph));
    for (size_t round = 1; round <= 3; round++) {
        OK(cudaGraphLaunch(executable, stream));
        map(base + 4 * round * page, 4, create(4));
        expect(base, 1, 0, round % 2);
    }
}

int main() {
    CUdeviceptr base;
    Handle handle;
    int supported;
    OK(cudaSetDevice(0));
    OK(cuDeviceGetAttribute(&supported, CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED,
                            0));
    CHECK(supported);
    properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
    properties.location = {CU_MEM_LOCATION_TYPE_DEVICE, 0};
    OK(cuMemGetAllocationGranularity(&page, &properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM));
    page_words = page / sizeof(unsigned);
    CHECK_EQ(cuMemCreate(&handle, page + 1, &properties, 0), CUDA_ERROR_INVALID_VALUE);
    CHECK_EQ(cuMemCreate(&handle, 1ull << 50, &properties, 0), CUDA_ERROR_OUT_OF_MEMORY);
    CHECK_EQ(cuMemAddressReserve(&base, 0 - page, 0, 0, 0), CUDA_ERROR_OUT_OF_MEMORY);

    check_growing(8 * page);
    size_t before = free_bytes();
    check_growing(HUGE_RANGE);
    check_moving();
    check_sharing();
    CHECK_EQ(free_bytes(), before);
    check_capture();

    handle = create(1);
    OK(cuMemAddressReserve(&base, 2 * page, 0, 0, 0));
    map(base, 1, handle), map(base + page, 1, handle);
    OK(cudaDeviceReset());
    CHECK_EQ(cuMemRelease(handle), CUDA_ERROR_INVALID_VALUE);
    return pass();
}
