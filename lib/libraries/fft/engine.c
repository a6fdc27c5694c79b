// Has VkFFT, a library of Fourier transforms that writes its own OpenCL kernels, do cuFFT's dense
// complex transforms in place. VkFFT is a single large header, and only this file includes it.
#include "fft.h"

#include <locale.h>

#include "util/os/thread_shield.h"
#include "libraries/common/routing.h"

// VkFFT prints its kernels under the C locale. It would switch the whole process to that, and
// restore a name that has been freed; engine_create switches only its own thread.
static inline char *keep_locale(const char *name) { return (char *)name; }
#define setlocale(category, name) keep_locale(name)

// VkFFT gives a work-group as much of a signal as local memory holds. A CPU reports a whole cache,
// and the private variables of such a group overflow its thread's stack.
#define MOST_LOCAL_BYTES 65536
static cl_int limited_device_info(cl_device_id device, cl_device_info name, size_t size,
                                  void *value, size_t *written) {
    cl_int error = clGetDeviceInfo(device, name, size, value, written);
    cl_ulong *bytes = error == CL_SUCCESS && name == CL_DEVICE_LOCAL_MEM_SIZE ? value : NULL;
    if (bytes && *bytes > MOST_LOCAL_BYTES) *bytes = MOST_LOCAL_BYTES;
    return error;
}
#define clGetDeviceInfo limited_device_info

// A driver may start a thread for a queue.
static cl_command_queue shielded_queue(cl_context context, cl_device_id device,
                                       cl_command_queue_properties properties, cl_int *error) {
    ThreadShield shield;
    thread_shield_raise(&shield);
    cl_command_queue queue = clCreateCommandQueue(context, device, properties, error);
    thread_shield_lower(&shield);
    return queue;
}
#define clCreateCommandQueue shielded_queue

#define clBuildProgram routed_build_program
#define clCreateKernel routed_create_kernel
#define clReleaseProgram routed_release_program
#define clEnqueueNDRangeKernel routed_enqueue_kernel

#define VKFFT_BACKEND 3
#include <vkFFT.h>

// VkFFT keeps pointers to these fields.
struct Engine {
    VkFFTApplication application;
    bool is_identity;
    cl_platform_id platform;
    cl_device_id device;
    cl_context context;
    cl_mem memory;
    uint64_t bytes;
};

static cufftResult initialise(Engine *engine, const coclQueue *queue,
                              VkFFTConfiguration configuration) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    if (!plain) return CUFFT_ALLOC_FAILED;
    locale_t previous = uselocale(plain);
    // VkFFT computes its tables here.
    fenv_t floats;
    use_default_floats(&floats);
    routing = (Routing){.queue = queue, .name = "vkfft"};
    VkFFTResult result = initializeVkFFT(&engine->application, configuration);
    routing.queue = NULL;
    fesetenv(&floats);
    uselocale(previous);
    freelocale(plain);
    switch (result) {
    case VKFFT_SUCCESS: return CUFFT_SUCCESS;
    case VKFFT_ERROR_MALLOC_FAILED:
    case VKFFT_ERROR_FAILED_TO_ALLOCATE: return CUFFT_ALLOC_FAILED;
    case VKFFT_ERROR_UNSUPPORTED_FFT_LENGTH: return CUFFT_INVALID_SIZE;
    default: return CUFFT_INTERNAL_ERROR;
    }
}

cufftResult engine_create(const coclQueue *queue, Shape shape, bool is_double, Engine **result) {
    Engine *engine = calloc(1, sizeof *engine);
    if (!engine) return CUFFT_ALLOC_FAILED;
    engine->platform = queue->platform;
    engine->device = queue->device;
    engine->context = queue->context;
    engine->bytes = (uint64_t)shape.batch * (is_double ? sizeof(cl_double2) : sizeof(cl_float2));
    VkFFTConfiguration configuration = {
        .platform = &engine->platform,
        .device = &engine->device,
        .context = &engine->context,
        .buffer = &engine->memory,
        .bufferSize = &engine->bytes,
        .numberBatches = (uint64_t)shape.batch,
        .doublePrecision = is_double,
        .useLUT = 1, // otherwise it takes twiddle factors from native_sin, whose error has no bound
    };
    for (int axis = 2; axis >= 0; axis--) {
        engine->bytes *= (uint64_t)shape.sizes[axis];
        if (shape.sizes[axis] > 1)
            configuration.size[configuration.FFTdim++] = (uint64_t)shape.sizes[axis];
    }
    engine->is_identity = configuration.FFTdim == 0;
    cufftResult status =
        engine->is_identity ? CUFFT_SUCCESS : initialise(engine, queue, configuration);
    if (status == CUFFT_SUCCESS)
        *result = engine;
    else
        free(engine);
    return status;
}

cufftResult engine_run(Engine *engine, const coclQueue *queue, cl_mem memory, bool inverse) {
    if (engine->is_identity) return CUFFT_SUCCESS;
    cl_command_queue commands = queue->queue;
    engine->memory = memory;
    VkFFTLaunchParams launch = {.commandQueue = &commands};
    routing = (Routing){.queue = queue, .name = "vkfft"};
    VkFFTResult result = VkFFTAppend(&engine->application, inverse ? 1 : -1, &launch);
    routing.queue = NULL;
    return result == VKFFT_SUCCESS ? CUFFT_SUCCESS : CUFFT_EXEC_FAILED;
}

void engine_destroy(Engine *engine) {
    if (engine && !engine->is_identity) deleteVkFFT(&engine->application);
    free(engine);
}
