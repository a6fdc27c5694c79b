// Obtains the memory of regions, and finds out which devices can work on it in place.
//
// Pinned memory is a mapped OpenCL buffer, which is how drivers offer page-locked memory. Memory
// that may be mirrored is mapped twice where possible, so that the program's mapping can be watched
// and hidden (pages.h) while transfers go on through the other.
#include "runtime/sharing/region.h"

#include <sys/mman.h>

#include "runtime/memory/pinned.h"
#include "runtime/sharing/claim.h"
#include "runtime/sharing/mirror.h"

List regions, former_regions;

Status region_adopt(RangeKind kind, Device *owner, Address address, size_t size, Region **region) {
    *region = malloc(sizeof **region);
    if (!*region) return cudaErrorMemoryAllocation;
    **region = (Region){.address = address,
                        .home = address,
                        .size = size,
                        .kind = kind,
                        .references = 1,
                        .owner = owner};
    list_append(&regions, &(*region)->link);
    return cudaSuccess;
}

static bool wants_mapped_buffer(const Region *region) {
    const Device *device = region->owner;
    if (device->info.has_unified_memory || !device->info.pins) return false;
    return region->kind == RANGE_PINNED ||
           (device->info.shares_mapped_buffers && !device->info.has_host_addresses);
}

static bool obtain_mapped_buffer(Region *region) {
    Device *device = region->owner;
    size_t page = page_size();
    if (host_pin(device, region->size + page, &region->mapped, &region->mapping)) return false;
    region->home = round_up(region->mapping, page);
    if (device->info.shares_mapped_buffers)
        region->reaches[device->ordinal] =
            (InPlace){.was_tried = true,
                      .is_possible = true,
                      .place = {region->mapped, region->home - region->mapping}};
    return true;
}

static bool obtain_pages(Region *region) {
    void *pages =
        mmap(NULL, region->size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    region->home = pages == MAP_FAILED ? 0 : (Address)pages;
    return region->home;
}

// As under CUDA, a forked child has no managed memory. It would not wait for hidden pages.
static Address map_again(const Region *region) {
    void *again = mremap((void *)region->home, 0, region->size, MREMAP_MAYMOVE);
    if (again == MAP_FAILED) return region->home;
    if (region->kind == RANGE_MANAGED) madvise(again, region->size, MADV_DONTFORK);
    return (Address)again;
}

Status region_allocate(RangeKind kind, Device *owner, size_t size, Region **region) {
    TRY(region_adopt(kind, owner, 0, round_up(size + REGION_MARGIN, page_size()), region));
    Region *made = *region;
    if (!(wants_mapped_buffer(made) && obtain_mapped_buffer(made)) && !obtain_pages(made)) {
        region_free(made);
        return cudaErrorMemoryAllocation;
    }
    made->is_ours = true;
    bool is_shared = kind == RANGE_PINNED && region_reach(made, owner);
    made->address = is_shared ? made->home : map_again(made);
    return cudaSuccess;
}

bool regions_are_foreign(const Device *device) {
    FOR_EACH(Region, region, regions, link)
        if (!region_lives_in(region, device)) return true;
    return false;
}

// A buffer made over host memory locks it. A CPU's kernels then work in that buffer; a GPU's may
// work on a copy of it, but can use the locked memory by its address.
const InPlace *region_reach(Region *region, Device *device) {
    InPlace *reach = &region->reaches[device->ordinal];
    if (!reach->was_tried && device->info.has_host_addresses) {
        reach->is_possible = !device_create_buffer(device, CL_MEM_USE_HOST_PTR, region->size,
                                                   (void *)region->home, &reach->lock);
        reach->place = device->info.is_cpu ? (Place){reach->lock, 0} : (Place){NULL, region->home};
    }
    reach->was_tried = true;
    return reach->is_possible ? reach : NULL;
}

static void forget_reach(Region *region, int ordinal) {
    if (region->reaches[ordinal].lock) clReleaseMemObject(region->reaches[ordinal].lock);
    region->reaches[ordinal] = (InPlace){0};
}

void region_retain(Region *region) { region->references++; }

void region_release(Region *region) {
    if (--region->references) return;
    mirrors_destroy(region);
    for (int i = 0; i < device_count; i++) forget_reach(region, i);
    list_remove(&region->link);
    free(region);
}

Status region_vacate(Region *region) {
    Region *former = malloc(sizeof *former);
    if (!former) return cudaErrorMemoryAllocation;
    *former = *region;
    former->is_former = true;
    former->link = (Link){0};
    former->claims = (List){0};
    list_append(&former_regions, &former->link);
    mirrors_hand_over(region, former);
    claims_hand_over(region, former);
    memset(region->reaches, 0, sizeof region->reaches);
    region->references = 1;
    region->kernels_in_place = 0;
    region_release(former);
    return cudaSuccess;
}

void region_free(Region *region) {
    list_remove(&region->link);
    mirrors_abandon(region);
    for (int i = 0; i < device_count; i++) forget_reach(region, i);
    if (region->address != region->home) munmap((void *)region->address, region->size);
    if (region->mapped)
        host_unpin(region->owner, region->mapped, region->mapping);
    else if (region->is_ours)
        munmap((void *)region->home, region->size);
    region_release(region);
}

void regions_close(Device *device) {
    claims_close(device);
    FOR_EACH(Region, region, regions, link) {
        mirror_close(region, device);
        forget_reach(region, device->ordinal);
    }
}
