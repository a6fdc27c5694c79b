// Watches pages through one userfaultfd. Hiding a page only unmaps it, so the next touch is a
// "minor" fault. Tracking is asynchronous write protection, which the kernel lifts by itself at the
// first write, and which the PAGEMAP_SCAN request reads and sets again.
#include "runtime/sharing/pages.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/userfaultfd.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "runtime/base/settings.h"

// Linux 6.7's additions, which Debian 12's headers lack.
#define FEATURE_ASYNC_PROTECTION ((uint64_t)1 << 15)
#define REQUEST_SCAN _IOWR('f', 16, ScanRequest)
enum { SCAN_AND_PROTECT = 1, SCAN_ONLY_IF_TRACKED = 2, PAGE_WRITTEN = 2, PAGE_PRESENT = 8 };

typedef struct {
    uint64_t size, flags, start, end, walk_end, runs, run_capacity, max_pages;
    uint64_t inverted, required, any_of, reported;
} ScanRequest;

typedef struct {
    uint64_t start, end, categories;
} ScanRun;

static int faults = -1, page_map = -1, stopper = -1;
static bool holds_system_calls, can_hide;
static pthread_t handler;
static void (*handle_touch)(Address);

size_t page_size(void) { return (size_t)sysconf(_SC_PAGESIZE); }

static int open_for_system_calls(int flags) {
    int opened = (int)syscall(SYS_userfaultfd, flags);
    int device = opened < 0 ? open("/dev/userfaultfd", O_RDWR | O_CLOEXEC) : -1;
    if (device < 0) return opened;
    opened = ioctl(device, USERFAULTFD_IOC_NEW, flags);
    close(device);
    return opened;
}

static bool open_with(uint64_t features) {
    int flags = O_CLOEXEC | O_NONBLOCK;
    faults = settings()->no_migration ? -1 : open_for_system_calls(flags);
    holds_system_calls = faults >= 0;
    if (faults < 0) faults = (int)syscall(SYS_userfaultfd, flags | UFFD_USER_MODE_ONLY);
    if (faults < 0) return false;
    struct uffdio_api api = {.api = UFFD_API, .features = features};
    if (ioctl(faults, UFFDIO_API, &api) == 0) return true;
    close(faults);
    faults = -1;
    return false;
}

static void *handle_faults(void *unused) {
    (void)unused;
    struct pollfd sources[] = {{faults, POLLIN, 0}, {stopper, POLLIN, 0}};
    while (!sources[1].revents) {
        struct uffd_msg message;
        if (read(faults, &message, sizeof message) == sizeof message)
            handle_touch(message.arg.pagefault.address);
        else
            poll(sources, COUNT_OF(sources), -1);
    }
    return NULL;
}

static void start(void) {
    if (settings()->no_page_watch) return;
    if (open_with(UFFD_FEATURE_MINOR_SHMEM | FEATURE_ASYNC_PROTECTION))
        page_map = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC);
    else if (!open_with(UFFD_FEATURE_MINOR_SHMEM))
        return;
    stopper = eventfd(0, EFD_CLOEXEC);
    can_hide = stopper >= 0 && !runtime_start_thread(&handler, handle_faults, NULL);
}

void pages_stop(void) {
    if (!can_hide) return;
    can_hide = false;
    eventfd_write(stopper, 1);
    pthread_join(handler, NULL);
    // Closing it ends every watch.
    close(faults);
    faults = -1;
}

static bool enrol(Address address, size_t size, uint64_t mode) {
    struct uffdio_register request = {.range = {address, size}, .mode = mode};
    return ioctl(faults, UFFDIO_REGISTER, &request) == 0;
}

static void note_any(void *data, Address first, Address end) {
    (void)first;
    (void)end;
    *(bool *)data = true;
}

// The kernel accepts some mappings, such as a driver's, that it then leaves out of a scan.
static bool track(Address address, size_t size) {
    if (page_map < 0 || !enrol(address, size, UFFDIO_REGISTER_MODE_WP)) return false;
    bool is_seen = false;
    pages_find_written(address, page_size(), note_any, &is_seen);
    is_seen = false;
    __atomic_fetch_add((volatile char *)address, 0, __ATOMIC_RELAXED);
    pages_find_written(address, page_size(), note_any, &is_seen);
    return is_seen;
}

PageWatch pages_watch(Address address, size_t size, PageWatch best, void (*on_touch)(Address)) {
    if (!handle_touch) {
        handle_touch = on_touch;
        start();
    }
    if (best == PAGES_TRAPPED && pages_hold_system_calls() &&
        enrol(address, size, UFFDIO_REGISTER_MODE_MINOR))
        return PAGES_TRAPPED;
    return best >= PAGES_TRACKED && track(address, size) ? PAGES_TRACKED : PAGES_UNWATCHED;
}

void pages_hide(Address address, size_t size) { madvise((void *)address, size, MADV_DONTNEED); }

static void wake(Address address, size_t size) {
    ioctl(faults, UFFDIO_WAKE, &(struct uffdio_range){address, size});
}

void pages_show(Address address, size_t size) {
    bool is_whole = true;
    // A request stops at a page that is mapped already, or that has never existed.
    for (Address at = address, end = address + size; at < end;) {
        struct uffdio_continue request = {.range = {at, end - at}};
        if (ioctl(faults, UFFDIO_CONTINUE, &request) == 0) break;
        is_whole = false;
        at += request.mapped > 0 ? (size_t)request.mapped : errno == EAGAIN ? 0 : page_size();
    }
    if (!is_whole) wake(address, size);
}

// Protects the pages that are not protected, and reports those among them of that category.
static void scan(Address address, size_t size, uint64_t category, PagesFound found, void *data) {
    ScanRun runs[64];
    for (Address end = address + size; address < end;) {
        ScanRequest request = {.size = sizeof request,
                               .flags = SCAN_AND_PROTECT | SCAN_ONLY_IF_TRACKED,
                               .start = address,
                               .end = end,
                               .runs = (Address)runs,
                               .run_capacity = COUNT_OF(runs),
                               .required = PAGE_WRITTEN,
                               .reported = category};
        int count = ioctl(page_map, REQUEST_SCAN, &request);
        if (count < 0) found(data, address, end);
        for (int i = 0; i < count; i++)
            if (runs[i].categories & category) found(data, runs[i].start, runs[i].end);
        address = count < 0 ? end : request.walk_end;
    }
}

void pages_find_written(Address address, size_t size, PagesFound found, void *data) {
    scan(address, size, PAGE_WRITTEN, found, data);
}

bool pages_hold_system_calls(void) { return can_hide && holds_system_calls; }

bool pages_freeze(Address address, size_t size, PageWatch watch, PagesFound found, void *data) {
    uint64_t mode =
        UFFDIO_REGISTER_MODE_MINOR | (watch == PAGES_TRACKED ? UFFDIO_REGISTER_MODE_WP : 0);
    if (watch != PAGES_TRAPPED && !(can_hide && enrol(address, size, mode))) return false;
    pages_hide(address, size);
    if (watch == PAGES_TRACKED) pages_find_written(address, size, found, data);
    return true;
}

void pages_thaw(Address address, size_t size, PageWatch watch, PagesFound found, void *data) {
    if (watch != PAGES_TRAPPED)
        ioctl(faults, UFFDIO_UNREGISTER, &(struct uffdio_range){address, size});
    // That lifted all protection. A page that is still unmapped can't have been written since.
    if (watch == PAGES_TRACKED) {
        enrol(address, size, UFFDIO_REGISTER_MODE_WP);
        scan(address, size, PAGE_PRESENT, found, data);
    }
    wake(address, size);
}
