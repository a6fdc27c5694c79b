// A driver's limit on a work-group may be lower for one kernel than for the device, as when the
// kernel needs many registers.
#include "runtime/build/program.h"

size_t program_group_size(const Device *device, cl_kernel kernel, size_t wanted) {
    const DeviceInfo *info = &device->info;
    size_t limit = wanted;
    if (!info->understates_groups &&
        clGetKernelWorkGroupInfo(kernel, info->id, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit,
                                 NULL))
        limit = 1;
    return smaller(smaller(wanted, limit), smaller(info->group_size, info->group_extent[0]));
}
