// The buffer holds the Context, then the table of foreign ranges, then the printf records, and
// last what checked kernels use. Kernels only append records. Whenever the host may learn that such
// a kernel has ended, the stream also reads the Context back; the records that it counts can then
// be fetched even while later kernels run. The count goes back to zero once the host has caught up
// with the last launch.
#include "runtime/report/report.h"

#include <stdio.h>

#include "runtime/memory/bounce.h"
#include "runtime/module/module.h"
#include "runtime/queue/release.h"
#include "runtime/queue/stop.h"
#include "runtime/report/areas.h"
#include "runtime/sharing/foreign.h"
#include "runtime/transfer/transfer.h"

// For kernels that are not known to print.
#define SMALL_RECORD_CAPACITY (4 * KIB)
enum { SMALL_TABLE_CAPACITY = 64 };

typedef struct {
    size_t ranges, record_bytes, areas;
} Capacity;

struct Report {
    const Device *device;
    cl_mem buffer;
    unsigned references;
    Context header; // as the host last wrote it
    Capacity capacity;
    uint64_t table_version;
    Areas areas; // as last written
    uint64_t launches, launches_seen;
    bool is_announced;
    size_t printed;
};

// A queued read of the header, which is acted on once the stream has got there.
typedef struct {
    Deferred deferred;
    Report *report;
    uint64_t launches;
    Context *seen; // in pinned memory, or else `own`
    Context own;
} Readback;

void report_release(Report *report) {
    if (!report || --report->references) return;
    buffer_release(report->device, report->buffer);
    free(report->areas.items);
    free(report);
}

static void announce_fault(Device *device, const Readback *readback) {
    if (readback->report->is_announced) return;
    readback->report->is_announced = true;
    const Context *seen = readback->seen;
    unsigned fault = seen->fault;
    const char *mangled = kernel_name_of_id(seen->fault_kernel);
    char name[512], line[32] = "", place[128] = "";
    if (seen->fault_line) snprintf(line, sizeof line, " at line %u", seen->fault_line);
    // A stray access says nothing of where it came from.
    const unsigned *block = seen->fault_block, *thread = seen->fault_thread;
    if (fault != FAULT_BAD_ADDRESS || seen->fault_line)
        snprintf(place, sizeof place, ", in block (%u,%u,%u), thread (%u,%u,%u)", block[0],
                 block[1], block[2], thread[0], thread[1], thread[2]);
    readable_name(mangled ? mangled : "(unknown)", name, sizeof name);
    if (seen->fault == FAULT_BAD_ACCESS) {
        Place state = {readback->report->buffer, readback->report->header.check_offset};
        device_fail(device, announce_bad_access(device, state, name, place));
        return;
    }
    complain("kernel %s %s%s%s", name, describe_fault(fault), line, place);
    if (!*place) complain(CHECK_ADVICE);
    device_fail(device, status_of_fault(fault));
}

static Status print_new_records(Device *device, Report *report, size_t used) {
    size_t capacity = report->header.record_capacity, end = smaller(used, capacity);
    if (end <= report->printed) return cudaSuccess;
    size_t size = end - report->printed;
    unsigned char *bytes = malloc(size);
    if (!bytes) return cudaErrorMemoryAllocation;
    cl_int error = clEnqueueReadBuffer(device->utility, report->buffer, CL_TRUE,
                                       report->header.record_offset + report->printed, size, bytes,
                                       0, NULL, NULL);
    if (!error) print_records(bytes, size);
    free(bytes);
    report->printed = end;
    if (used > capacity)
        complain("some of a kernel's output was lost; raise cudaLimitPrintfFifoSize from %zu",
                 capacity);
    return status_of(error);
}

static void free_readback(Device *device, Readback *readback) {
    bounce_give_back(device, readback->seen);
    free(readback);
}

static void finish_readback(Stream *stream, Deferred *deferred) {
    static const unsigned zero;
    Readback *readback = (Readback *)deferred;
    Report *report = readback->report;
    Status status = print_new_records(stream->device, report, readback->seen->record_used);
    if (!status && report->printed && readback->launches == report->launches) {
        report->printed = 0;
        status = status_of(clEnqueueWriteBuffer(stream->queue, report->buffer, CL_FALSE,
                                                offsetof(Context, record_used), sizeof zero, &zero,
                                                0, NULL, NULL));
    }
    if (readback->seen->fault) announce_fault(stream->device, readback);
    if (readback->seen->stop)
        device_fail(stream->device, status_of_fault(readback->seen->stop & STOP_FAULT_MASK));
    if (status) device_fail(stream->device, status);
    report_release(report);
    free_readback(stream->device, readback);
}

Status report_publish(Stream *stream) {
    Report *report = stream->report;
    if (!report || report->launches_seen == report->launches) return cudaSuccess;
    Readback *readback = calloc(1, sizeof *readback);
    if (!readback) return cudaErrorMemoryAllocation;
    void *pinned = bounce_take(stream->device, sizeof(Context));
    // The read may never happen, if the device fails.
    readback->seen = pinned ? memset(pinned, 0, sizeof(Context)) : &readback->own;
    cl_event done;
    Status status = status_of(clEnqueueReadBuffer(stream->queue, report->buffer, CL_FALSE, 0,
                                                  offsetof(Context, record_offset), readback->seen,
                                                  0, NULL, &done));
    if (status) {
        free_readback(stream->device, readback);
        return status;
    }
    readback->report = report;
    readback->launches = report->launches_seen = report->launches;
    report->references++;
    stream_defer(stream, &readback->deferred, finish_readback, done);
    return cudaSuccess;
}

static Status replace_report(Stream *stream, Capacity capacity) {
    TRY(report_publish(stream));
    Report *report = malloc(sizeof *report);
    if (!report) return cudaErrorMemoryAllocation;
    size_t record_offset = sizeof(Context) + capacity.ranges * sizeof(ForeignRange);
    size_t check_offset = record_offset + capacity.record_bytes;
    size_t size = check_offset + sizeof(BadAccess) + capacity.areas * sizeof(Area);
    *report = (Report){.device = stream->device,
                       .references = 1,
                       .capacity = capacity,
                       .header = {.foreign_offset = sizeof(Context),
                                  .record_offset = (unsigned)record_offset,
                                  .record_capacity = (unsigned)capacity.record_bytes,
                                  .check_offset = (unsigned)check_offset}};
    Status status = device_create_buffer(stream->device, 0, size, NULL, &report->buffer);
    if (status) {
        free(report);
        return status;
    }
    status = copy_staged(stream, (Place){report->buffer, 0}, &report->header, sizeof(Context));
    size_t stop = offsetof(Context, stop);
    if (!status && stream_may_stop(stream))
        status =
            status_of(clEnqueueCopyBuffer(stream->queue, stream->report->buffer, report->buffer,
                                          stop, stop, sizeof report->header.stop, 0, NULL, NULL));
    report_release(status ? report : stream->report);
    TRY(status);
    stream->report = report;
    stream->context = report->buffer;
    return cudaSuccess;
}

static Status write_table(Stream *stream) {
    if (foreign_table.count == 0) return cudaSuccess;
    return copy_staged(stream, (Place){stream->report->buffer, sizeof(Context)},
                       foreign_table.items, foreign_table.count * sizeof(ForeignRange));
}

static Status make_zeroed(Device *device, size_t size, Allocation **allocation) {
    Allocation *made;
    TRY(memory_allocate(device, size, ALLOCATION_INTERNAL, &made));
    Status status = fill_zero_now(made);
    if (status)
        memory_release(made);
    else
        *allocation = made;
    return status;
}

// The shadow is true only while every kernel that uses the heap is checked.
static Status prepare_heap(Device *device, bool is_checked) {
    size_t size = device->limits[cudaLimitMallocHeapSize];
    if (!is_checked) device->heap_shadow = NULL;
    if (device->heap) return cudaSuccess;
    if (is_checked && !device->heap_shadow)
        TRY(make_zeroed(device, (size / HEAP_GRANULE + 1) * sizeof(int), &device->heap_shadow));
    return make_zeroed(device, size, &device->heap);
}

static Status make_room(Stream *stream, const ReportNeeds *needs, size_t area_count) {
    Capacity old = stream->report ? stream->report->capacity : (Capacity){0}, new = old;
    size_t foreign_count = needs->follows_pointers ? foreign_table.count : 0;
    size_t fifo_bytes = round_up(stream->device->limits[cudaLimitPrintfFifoSize], 8);
    if (needs->kernel->flags & KERNEL_PRINTS)
        new.record_bytes = larger(old.record_bytes, fifo_bytes);
    if (stream->report && new.record_bytes == old.record_bytes &&
        foreign_count <= old.ranges &&area_count <= old.areas)
        return cudaSuccess;
    new.record_bytes = larger(new.record_bytes, SMALL_RECORD_CAPACITY);
    new.ranges = larger(old.ranges, larger(2 * foreign_count, SMALL_TABLE_CAPACITY));
    new.areas = larger(old.areas, 2 * area_count);
    return replace_report(stream, new);
}

// Gives the stream's report these areas, and leaves those that it had in their place.
static Status swap_areas(Stream *stream, Areas *areas) {
    Report *report = stream->report;
    Areas old = report->areas;
    size_t size = areas->count * sizeof(Area);
    if (old.count == areas->count && memcmp(old.items, areas->items, size) == 0) return cudaSuccess;
    Place place = {report->buffer, report->header.check_offset + sizeof(BadAccess)};
    TRY(copy_staged(stream, place, areas->items, size));
    report->areas = *areas;
    *areas = old;
    return cudaSuccess;
}

static Status prepare_checks(Stream *stream, const ReportNeeds *needs) {
    Areas areas;
    TRY(areas_list(stream->device, &areas));
    Status status = make_room(stream, needs, areas.count);
    if (!status) status = swap_areas(stream, &areas);
    free(areas.items);
    return status;
}

// Writes the fields that only the host changes, which follow those that kernels change.
static Status update_header(Stream *stream, const Context *header) {
    Report *report = stream->report;
    size_t first = offsetof(Context, record_offset);
    if (memcmp(header, &report->header, sizeof *header) == 0) return cudaSuccess;
    TRY(copy_staged(stream, (Place){report->buffer, first}, (const char *)header + first,
                    sizeof *header - first));
    report->header = *header;
    return cudaSuccess;
}

Status report_prepare(Stream *stream, const ReportNeeds *needs, cl_mem *buffer) {
    Device *device = stream->device;
    bool is_checked = needs->kernel->flags & KERNEL_CHECKED;
    if (needs->kernel->flags & KERNEL_USES_HEAP) TRY(prepare_heap(device, is_checked));
    TRY(is_checked ? prepare_checks(stream, needs) : make_room(stream, needs, 0));

    Report *report = stream->report;
    Context header = report->header;
    if (device->heap) {
        header.heap = device->heap->address;
        header.heap_bytes = device->heap->size;
        header.heap_shadow = device->heap_shadow ? device->heap_shadow->address : 0;
    }
    if (needs->kernel->flags & KERNEL_READS_SMID) {
        header.multiprocessor_count = device->info.units;
        if (!device->multiprocessors)
            TRY(make_zeroed(device, device->info.units * sizeof(unsigned),
                            &device->multiprocessors));
        header.multiprocessors = device->multiprocessors->address;
    }
    if (is_checked) {
        header.area_count = (unsigned)report->areas.count;
        header.shared_bytes = (unsigned)needs->shared_bytes;
        header.local_bytes = (unsigned)needs->local_bytes;
    }
    if (needs->kernel->flags & (KERNEL_CHECKED | KERNEL_READS_DYNAMIC_BYTES))
        header.dynamic_bytes = (unsigned)needs->dynamic_bytes;
    if (needs->grid_state) header.grid_state = (Address)needs->grid_state;
    if (needs->launch_queue) header.launch_queue = (Address)needs->launch_queue;
    header.is_cooperative = needs->is_cooperative;
    bool new_table = needs->follows_pointers && report->table_version != foreign_table.version;
    if (new_table) {
        TRY(write_table(stream));
        header.foreign_count = (unsigned)foreign_table.count;
    }
    TRY(update_header(stream, &header));
    if (new_table) report->table_version = foreign_table.version;
    report->launches += needs->can_fail || needs->kernel->flags & KERNEL_PRINTS;
    *buffer = report->buffer;
    return cudaSuccess;
}

Status report_open(Stream *stream, bool may_set, cl_mem *buffer) {
    static const ImageKernel plain;
    if (!stream->report) TRY(make_room(stream, &(ReportNeeds){.kernel = &plain}, 0));
    stream->report->launches += may_set;
    *buffer = stream->report->buffer;
    return cudaSuccess;
}
