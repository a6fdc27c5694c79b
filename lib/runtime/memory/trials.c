// Runs the experiments of trials.h. Both have a kernel copy a word to the one after it, and see
// whether the host finds it there.
#include "runtime/memory/trials.h"

#include <stdio.h>

#include "runtime/build/experiment.h"
#include "runtime/build/program.h"
#include "runtime/memory/addressed.h"

// Given `other`, it first checks the distance, since following a wrong one could crash the device.
#define KERNEL_NAME "repeat_word"
static const char source[] =
    "kernel void " KERNEL_NAME "(global char *buffer, long distance, global char *other) {\n"
    "    if (other && (ulong)other - (ulong)buffer != distance) return;\n"
    "    global uint *words = (global uint *)(buffer + distance);\n"
    "    words[1] = words[0];\n"
    "}\n";

enum { TRIAL_BYTES = 1 << 20 };

// The caller has set the first argument.
static bool repeat_word(Device *device, cl_kernel kernel, uint64_t distance, cl_mem other) {
    return !clSetKernelArg(kernel, 1, sizeof distance, &distance) &&
           !clSetKernelArg(kernel, 2, sizeof(cl_mem), (const void *)&other) &&
           !clEnqueueTask(device->utility, kernel, 0, NULL, NULL) &&
           !device_finish(device, device->utility);
}

static bool pass_buffer(cl_kernel kernel, cl_mem buffer) {
    return !clSetKernelArg(kernel, 0, sizeof(cl_mem), (const void *)&buffer);
}

// The host writes and reads through the second buffer. The kernel starts from the first: then from
// an address within that, and last with the second only declared.
static bool try_crossing(Device *device, Addressing way, cl_kernel kernel,
                         const AddressedBuffer pair[2], size_t *passed) {
    cl_command_queue queue = device->utility;
    cl_mem target = pair[1].buffer;
    bool is_right = true;
    for (cl_uint round = 1; round <= 3 && is_right; round++) {
        cl_uint words[2] = {round, 0};
        uint64_t start = pair[0].address + (round == 2 ? TRIAL_BYTES / 2 : 0);
        if (round == 2 && addressed_pass(device, way, kernel, 0, start)) return true;
        if ((round != 2 && !pass_buffer(kernel, pair[0].buffer)) ||
            clEnqueueWriteBuffer(queue, target, CL_TRUE, 0, sizeof words, words, 0, NULL, NULL) ||
            !repeat_word(device, kernel, pair[1].address - start, round < 3 ? target : NULL) ||
            clEnqueueReadBuffer(queue, target, CL_TRUE, 0, sizeof words, words, 0, NULL, NULL))
            return false;
        is_right = words[1] == round;
    }
    *passed = is_right;
    return true;
}

static bool conduct(Device *device, cl_kernel kernel, const void *context, size_t *passed) {
    Addressing way = *(const Addressing *)context;
    AddressedBuffer pair[2] = {0};
    bool ran = !addressed_create(device, way, TRIAL_BYTES, &pair[0]) &&
               !addressed_create(device, way, TRIAL_BYTES, &pair[1]);
    // A driver that refuses this has given its answer.
    if (ran && !addressed_declare(kernel, way, pair, COUNT_OF(pair)))
        ran = try_crossing(device, way, kernel, pair, passed);
    // After a failure, a command may still be using them.
    device_finish(device, device->utility);
    for (size_t i = 0; i < COUNT_OF(pair); i++) addressed_release(device, way, pair[i]);
    return ran;
}

Status trial_real_pointers(Device *device) {
    DeviceInfo *info = &device->info;
    for (Addressing way = ADDRESSING_BUFFERS; way < ADDRESSING_COUNT; way++) {
        if (info->real_pointers != UNPROBED || !addressing_is_offered(device, way)) continue;
        // The number gives each way its own verdict in the cache.
        char options[128];
        snprintf(options, sizeof options, "-DWAY=%d%s", way,
                 info->bounds_buffers ? unbounded_buffers_option : "");
        Experiment experiment = {KERNEL_NAME, source, options, .conduct = conduct, .context = &way};
        bool passed;
        TRY(experiment_ask(device, &experiment, &passed));
        if (passed) info->real_pointers = way;
    }
    if (info->real_pointers == UNPROBED) info->real_pointers = ADDRESSING_NONE;
    return cudaSuccess;
}

Status trial_kernel(Device *device, cl_kernel *kernel) {
    return program_kernel(device, KERNEL_NAME, source, kernel);
}

// A copy misses either the host's store or the host's load. The second round finds a stale cache.
bool trial_sharing(Device *device, cl_kernel kernel, cl_mem buffer, void *host, size_t size) {
    size_t last = size - 2 * sizeof(uint32_t);
    volatile uint32_t *words = (uint32_t *)((char *)host + last);
    bool shares = pass_buffer(kernel, buffer);
    for (uint32_t round = 1; round <= 2 && shares; round++) {
        words[0] = round;
        shares = repeat_word(device, kernel, last, NULL) && words[1] == round;
    }
    words[0] = words[1] = 0;
    return shares;
}
