// Preloaded, this makes a driver's memory behave as some GPUs' does, as $ODD_MEMORY says:
//
//   evicts    shared virtual memory is out of a kernel's reach, unless it is an argument or
//   declared misplaces a buffer that is made over shared virtual memory lies elsewhere copies the
//   device is a GPU, which quietly copies host memory of more than 16 MiB crowded   another process
//   has left 256 MiB of the device's memory free
#define CL_TARGET_OPENCL_VERSION 200
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define NEXT(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

enum { MOST = 256, MOST_ARGUMENTS = 64, MIB = 1 << 20, QUERY_FREE_KIB = 0x4039 };

static struct {
    void *start;
    size_t size;
    cl_mem buffer;
} blocks[MOST];

typedef struct {
    cl_kernel kernel;
    cl_mem arguments[MOST_ARGUMENTS];
    void *declared[MOST];
} Kernel;

static bool is_mode(const char *name) { return strcmp(getenv("ODD_MEMORY"), name) == 0; }

static Kernel *record_of(cl_kernel kernel) {
    static Kernel kernels[MOST];
    Kernel *record = kernels;
    while (record->kernel && record->kernel != kernel) record++;
    record->kernel = kernel;
    return record;
}

// That of a free place, for NULL.
static size_t block_at(const void *start) {
    size_t i = 0;
    while (i < MOST && blocks[i].start != start) i++;
    return i;
}

cl_kernel clCreateKernel(cl_program program, const char *kernel_name, cl_int *errcode_ret) {
    cl_kernel kernel = NEXT(clCreateKernel)(program, kernel_name, errcode_ret);
    if (kernel) *record_of(kernel) = (Kernel){.kernel = kernel};
    return kernel;
}

void *clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
    (void)context, (void)flags, (void)alignment;
    size_t i = block_at(NULL);
    blocks[i].size = size;
    return blocks[i].start =
               mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

void clSVMFree(cl_context context, void *svm_pointer) {
    (void)context;
    size_t i = block_at(svm_pointer);
    munmap(svm_pointer, blocks[i].size);
    blocks[i].start = NULL;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host_ptr,
                      cl_int *errcode_ret) {
    size_t i = host_ptr ? block_at(host_ptr) : MOST;
    if (flags & CL_MEM_USE_HOST_PTR &&
        (i < MOST ? is_mode("misplaces") : is_mode("copies") && size > (size_t)16 * MIB))
        flags ^= CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;
    cl_mem buffer = NEXT(clCreateBuffer)(context, flags, size, host_ptr, errcode_ret);
    if (i < MOST) blocks[i].buffer = buffer;
    return buffer;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint arg_index, size_t arg_size, const void *arg_value) {
    if (arg_value && arg_size == sizeof(cl_mem) && arg_index < MOST_ARGUMENTS)
        record_of(kernel)->arguments[arg_index] = *(const cl_mem *)arg_value;
    return NEXT(clSetKernelArg)(kernel, arg_index, arg_size, arg_value);
}

cl_int clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint arg_index, const void *arg_value) {
    size_t i = 0;
    while (i < MOST && (size_t)((char *)arg_value - (char *)blocks[i].start) >= blocks[i].size) i++;
    if (i == MOST || arg_index >= MOST_ARGUMENTS) return CL_INVALID_ARG_VALUE;
    record_of(kernel)->arguments[arg_index] = blocks[i].buffer;
    return NEXT(clSetKernelArgSVMPointer)(kernel, arg_index, arg_value);
}

cl_int clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info param_name,
                           size_t param_value_size, const void *param_value) {
    Kernel *record = record_of(kernel);
    if (param_name != CL_KERNEL_EXEC_INFO_SVM_PTRS) return CL_INVALID_VALUE;
    memset((void *)record->declared, 0, sizeof record->declared);
    memcpy((void *)record->declared, param_value, param_value_size);
    return CL_SUCCESS;
}

static void protect_others(const Kernel *record, int protection) {
    for (size_t i = 0; i < MOST; i++) {
        bool is_used = !blocks[i].start;
        for (size_t j = 0; j < MOST; j++)
            is_used |= record->declared[j] == blocks[i].start ||
                       record->arguments[j % MOST_ARGUMENTS] == blocks[i].buffer;
        if (!is_used) mprotect(blocks[i].start, blocks[i].size, protection);
    }
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event) {
    const Kernel *record = record_of(kernel);
    for (void *const *declared = record->declared; *declared; declared++)
        if (block_at(*declared) == MOST) return CL_INVALID_OPERATION;
    bool evicts = is_mode("evicts") && !clFinish(command_queue);
    if (evicts) protect_others(record, PROT_NONE);
    cl_int error = NEXT(clEnqueueNDRangeKernel)(command_queue, kernel, work_dim, global_work_offset,
                                                global_work_size, local_work_size,
                                                num_events_in_wait_list, event_wait_list, event);
    if (evicts && !clFinish(command_queue)) protect_others(record, PROT_READ | PROT_WRITE);
    return error;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void *param_value, size_t *param_value_size_ret) {
    if (is_mode("crowded") && param_name == QUERY_FREE_KIB) {
        size_t left = (size_t)256 * MIB;
        for (size_t i = 0; i < MOST; i++) left -= blocks[i].start ? blocks[i].size : 0;
        if (left > (size_t)256 * MIB) abort();
        memcpy(param_value, (size_t[]){left >> 10, left >> 10}, 2 * sizeof left);
        return CL_SUCCESS;
    }
    cl_int error = NEXT(clGetDeviceInfo)(device, param_name, param_value_size, param_value,
                                         param_value_size_ret);
    if (error || !param_value) return error;
    if (is_mode("copies") && param_name == CL_DEVICE_TYPE)
        *(cl_device_type *)param_value = CL_DEVICE_TYPE_GPU;
    static const char query[] = " cl_amd_device_attribute_query";
    if (is_mode("crowded") && param_name == CL_DEVICE_EXTENSIONS &&
        strlen(param_value) + sizeof query <= param_value_size)
        memcpy(strchr(param_value, 0), query, sizeof query);
    return error;
}
