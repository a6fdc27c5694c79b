// Keeps accesses of other widths than a word's out of local memory, where need be (widths.h).
#include "runtime/plan/widths.h"

#include "runtime/build/experiment.h"

enum { ITEMS = 16 };

// Each work-item writes two words for its neighbour, in bytes and whole, and reads its own the
// other way. The buffer's zeros hide the indices from the compiler.
static const char source[] =
    "kernel void mix_widths(global uint *words) {\n"
    "    local uint tile[2 * 16];\n"
    "    local uchar *bytes = (local uchar *)tile;\n"
    "    uint own = get_local_id(0) + words[get_local_id(0)], next = (own + 1) % 16;\n"
    "    for (uint i = 0; i < 4; i++) bytes[4 * next + i] = i ? 0 : next + 1;\n"
    "    tile[16 + next] = next + 1;\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    words[own] = tile[own] + bytes[4 * (16 + own)];\n"
    "}\n";

static bool widths_agree(const void *data, const void *context) {
    (void)context;
    const uint32_t *words = data;
    for (uint32_t i = 0; i < ITEMS; i++)
        if (words[i] != 2 * (i + 1)) return false;
    return true;
}

// The resumable form's scratch memory has bytes and shorts.
static bool mixes_widths(const ImageKernel *kernel, const ImageForm *form, size_t shared_bytes) {
    return form->kind == FORM_RESUMABLE || (shared_bytes && !(kernel->flags & KERNEL_SHARES_WORDS));
}

Status widths_probe(Device *device, const ImageKernel *kernel, size_t shared_bytes) {
    static const Experiment experiment = {.name = "mix_widths",
                                          .source = source,
                                          .options = "-cl-std=CL1.2",
                                          .size = ITEMS * sizeof(uint32_t),
                                          .items = ITEMS,
                                          .group = ITEMS,
                                          .judge = widths_agree};
    for (size_t i = 0; i < kernel->form_count && device->info.separates_widths == UNPROBED; i++) {
        if (!mixes_widths(kernel, &kernel->forms[i], shared_bytes)) continue;
        bool agree;
        TRY(experiment_ask(device, &experiment, &agree));
        device->info.separates_widths = !agree;
    }
    return cudaSuccess;
}

bool widths_allow(const DeviceInfo *info, const ImageKernel *kernel, const ImageForm *form,
                  size_t shared_bytes) {
    return !info->separates_widths || !mixes_widths(kernel, form, shared_bytes);
}
