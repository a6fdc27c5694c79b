// Some drivers don't know how many compute units a GPU has, and say 1. Programs size their grids by
// that number, and would leave the GPU nearly idle. This experiment counts the work-groups that run
// at once. A unit is then as many threads as a multiprocessor of
// CUDA's holds. No GPU's own units hold more, so the device is sure to run a block for each.
#include "runtime/build/experiment.h"
#include "runtime/build/program.h"

enum { GROUP_SIZE = 256, GROUPS = 4096, UNIT_THREADS = 2048 };

// A work-group is counted in words[0] while it runs, and words[1] has the most threads that did.
// Each lingers over some atomics, on a word of its own so that they take about as long on any GPU.
static const char source[] =
    "kernel void count_groups(global volatile uint *words) {\n"
    "    global volatile uint *own = words + 2 + get_group_id(0);\n"
    "    if (get_local_id(0) == 0) {\n"
    "        atomic_max(words + 1, (atomic_inc(words) + 1) * (uint)get_local_size(0));\n"
    "        while (atomic_inc(own) < 400) {}\n"
    "        atomic_dec(words);\n"
    "    }\n"
    "    barrier(CLK_GLOBAL_MEM_FENCE);\n"
    "    atomic_inc(own);\n"
    "}\n";

static size_t units_seen(const void *words) { return ((const cl_uint *)words)[1] / UNIT_THREADS; }

void probe_units(Device *device) {
    DeviceInfo *info = &device->info;
    if (!info->hides_units || device->has_counted_units) return;
    size_t units, group = smaller(GROUP_SIZE, info->group_size);
    Experiment experiment = {.name = "count_groups",
                             .source = source,
                             .options = "",
                             .size = (2 + GROUPS) * sizeof(cl_uint),
                             .items = GROUPS * group,
                             .group = group,
                             .measure = units_seen};
    experiment_measure(device, &experiment, &units);
    // Another thread may have got here first, and the number must not change once it is in use.
    if (!device->has_counted_units) info->units = (unsigned)larger(units, info->units);
    device->has_counted_units = true;
}
