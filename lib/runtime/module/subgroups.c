// Chooses the width of sub-group that a kernel is built for, and checks it (subgroups.h).
#include "runtime/module/subgroups.h"

#include "runtime/base/settings.h"

enum { QUERY_WIDTH = 0x2033, QUERY_COUNT = 0x2034 }; // for a size of work-group
enum { NARROWEST = 4 };                              // that cocl_ballot_in can gather

static size_t threads_of(dim3 block) { return (size_t)block.x * block.y * block.z; }
static bool is_one_row(dim3 block) { return block.x == threads_of(block); }

// The greatest power of two that divides it.
static size_t aligned_part(size_t width) { return width & -width; }

uint32_t subgroups_width(const ImageForm *form, const DeviceInfo *info, dim3 block) {
    size_t width = aligned_part(info->subgroup_width);
    if (!(form->flags & FORM_TAKES_SUBGROUPS) || !info->has_subgroups || info->subgroups_wait ||
        info->has_ptx || width < NARROWEST)
        return 0;
    if (width < WARP_SIZE) return (uint32_t)width;
    bool would_starve =
        form->flags & FORM_WARPS_POLL && info->subgroups_take_turns && threads_of(block) > width;
    const char *forced = settings()->form;
    bool is_forced_direct = forced && strcmp(forced, image_form_name(FORM_DIRECT)) == 0;
    return would_starve || is_forced_direct ? 0 : (uint32_t)width;
}

// Older images take a sub-group for 32 neighbours in a row. But a driver may walk a block down its
// columns first, unless its rows' length is a power of two.
static bool suits_older_images(const DeviceInfo *info, dim3 block) {
    return info->has_subgroups && info->sets_subgroup_width && !info->subgroups_vary &&
           info->subgroup_width == WARP_SIZE &&
           (is_one_row(block) || aligned_part(block.x) == block.x);
}

bool subgroups_suit(const ImageForm *form, const DeviceInfo *info, dim3 block) {
    if (form->flags & FORM_NEEDS_FREE_SUBGROUPS && (info->subgroups_wait || info->lacks_ballots))
        return false;
    if (form->flags & FORM_NEEDS_SUBGROUPS) return suits_older_images(info, block);
    return !(form->flags & FORM_NEEDS_REAL_WARPS) ||
           subgroups_width(form, info, block) >= WARP_SIZE;
}

FormKind subgroups_kind(const ImageForm *form, size_t width) {
    return width >= WARP_SIZE ? FORM_NATIVE : form->kind;
}

void subgroups_choose(Recipe *recipe, const DeviceInfo *info, dim3 block) {
    recipe->subgroup_width = subgroups_width(recipe->form, info, block);
    recipe->partial_warp = recipe->subgroup_width && threads_of(block) % WARP_SIZE;
    if (recipe->subgroup_width && !is_one_row(block))
        memcpy(recipe->block, &block, sizeof recipe->block);
}

bool subgroups_step_down(Recipe *recipe, const DeviceInfo *info, dim3 block, Status status) {
    uint32_t tried = recipe->subgroup_width;
    if (!tried || (status && status != cudaErrorInvalidKernelImage)) return false;
    if (status)
        recipe->subgroup_width = recipe->partial_warp = 0;
    else
        subgroups_choose(recipe, info, block);
    return recipe->subgroup_width < tried &&
           (!(recipe->form->flags & FORM_NEEDS_REAL_WARPS) || recipe->subgroup_width >= WARP_SIZE);
}

// Real warps keep a word there for each warp, and not for each lane.
size_t subgroups_scratch_warp_bytes(const Recipe *recipe) {
    return recipe->form->scratch_warp_bytes / (recipe->subgroup_width >= WARP_SIZE ? WARP_SIZE : 1);
}

// OpenCL 1.2's loader lacks the function, and not every driver offers it as an extension.
static size_t ask(const Variant *variant, cl_uint what, size_t items) {
    const DeviceInfo *info = &variant->device->info;
    cl_int(CL_API_CALL * query)(cl_kernel, cl_device_id, cl_uint, size_t, const void *, size_t,
                                void *, size_t *);
    *(void **)&query = info->subgroup_query;
    if (info->language < 300 || !query)
        *(void **)&query =
            clGetExtensionFunctionAddressForPlatform(info->platform, "clGetKernelSubGroupInfoKHR");
    size_t answer = 0;
    if (query)
        query(variant->kernel, info->id, what, sizeof items, &items, sizeof answer, &answer, NULL);
    return answer;
}

// Kernels number their threads as if every sub-group but the last were full.
bool subgroups_check(const Variant *variant) {
    const Recipe *recipe = &variant->recipe;
    DeviceInfo *info = &variant->device->info;
    if (!recipe->subgroup_width || !info->subgroups_vary) return true;
    size_t items = larger((size_t)recipe->block[0] * recipe->block[1] * recipe->block[2],
                          recipe->subgroup_width);
    size_t width = ask(variant, QUERY_WIDTH, items);
    if (!width || ask(variant, QUERY_COUNT, items) != (items + width - 1) / width) width = 0;
    if (aligned_part(width) >= recipe->subgroup_width) return true;
    info->subgroup_width = smaller(info->subgroup_width, aligned_part(width));
    return false;
}
