// Finds the images in some files, and builds their kernels as the runtime would for a likely
// launch. The files are only read, and none of their host code runs. A child process does the work,
// so that a driver that hangs or crashes can't break the limit on time.
#include "prebuild.h"

#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cache/folder.h"
#include "child.h"
#include "runtime/base/settings.h"
#include "runtime/launch/prebuild.h"
#include "runtime/lifecycle/lifecycle.h"
#include "runtime/transfer/transfer.h"
#include "util/files.h"

// A thread may bring another builder, which takes as long to start as several builds.
enum { MOST_THREADS = 4, KERNELS_PER_THREAD = 6 };
enum { LINK_SECONDS = 5, MOST_SECONDS = 1000000 };

typedef struct {
    Words files;
    VECTOR(dim3) blocks;
    size_t seconds;
    bool is_unasked; // it follows a link, and the user has set no budget for that
} Order;

// One pass over the kernels, which all threads share.
typedef struct {
    VECTOR(Function *) functions;
    Device *device;
    Guess guess;
    bool is_first, may_fail; // the second says that some kernel can
    atomic_size_t next;
    size_t ready;
} Pass;

static dim3 parse_block(const char *text) {
    unsigned long sizes[3] = {1, 1, 1}, threads = 1;
    char *end = NULL;
    for (size_t i = 0; i < COUNT_OF(sizes) && (!end || *end == 'x'); i++) {
        sizes[i] = strtoul(end ? end + 1 : text, &end, 10);
        threads *= smaller(sizes[i], MAX_BLOCK_THREADS + 1);
    }
    if (*end || !threads || threads > MAX_BLOCK_THREADS)
        die("--block takes a size such as 128 or 16x16, of up to 1,024 threads, and not %s", text);
    return (dim3){(unsigned)sizes[0], (unsigned)sizes[1], (unsigned)sizes[2]};
}

// Links that run side by side would each take a context on the GPU, so only one goes on.
static bool is_only_link(void) {
    char path[PATH_MAX];
    int folder = cache_folder("kernels", path, sizeof path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    return flock(folder, LOCK_EX | LOCK_NB) == 0;
}

static Order parse_order(char **arguments) {
    Order order = {.seconds = MOST_SECONDS};
    for (const char *word; (word = *arguments++);) {
        if (equal(word, "--after-link")) {
            order.seconds = LINK_SECONDS;
            order.is_unasked = !setting_number("COCL_PREBUILD_SECONDS", &order.seconds);
        } else if (equal(word, "--block") && *arguments) {
            PUSH(order.blocks, parse_block(*arguments++));
        } else if (equal(word, "--seconds") && *arguments) {
            if (!parse_size(*arguments++, &order.seconds)) die("--seconds takes a whole number");
        } else if (*word == '-') {
            die("--prebuild does not understand %s; see --help", word);
        } else {
            if (!is_regular_file(word) || access(word, R_OK) != 0) die("can't read %s", word);
            PUSH(order.files, word);
        }
    }
    if (!order.files.count) die("--prebuild needs a program or library; see --help");
    if (!order.blocks.count) PUSH(order.blocks, (dim3){0});
    return order;
}

// Gives the number of kernels.
static size_t adopt_images(const char *path) {
    struct stat status;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0 || fstat(file, &status) != 0) die("can't read %s: %m", path);
    size_t size = (size_t)status.st_size, kernels = 0;
    const char *bytes = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0) : "";
    if (bytes == MAP_FAILED) die("can't read %s: %m", path);
    close(file);
    for (const char *end = bytes + size; (bytes = memchr(bytes, '/', (size_t)(end - bytes)));) {
        ImageHeader header;
        bool is_image = image_read_header(bytes, (size_t)(end - bytes), &header) == IMAGE_OK;
        Module *module = is_image ? module_adopt(bytes) : NULL;
        if (module && !module_read_early(module)) kernels += module->image.kernel_count;
        bytes += is_image ? header.length : 1;
    }
    return kernels;
}

// The runtime's own kernels are the same for every program, and few do without them on a GPU.
static Status open_device(Device *device) {
    device->info.builds_ahead = false; // that is for a run of the program, and this is none
    TRY(device_use(device));
    if (!device->info.is_gpu) return cudaSuccess;
    TRY(helper_prepare(device, HELPER_FILL));
    return helper_prepare(device, HELPER_COPY);
}

static Status list_functions(Pass *pass) {
    TRY(open_device(pass->device));
    FOR_EACH(Module, module, modules, link) {
        if (module_read(module)) continue;
        for (size_t i = 0; i < module->image.kernel_count; i++)
            PUSH(pass->functions, &module->functions[i]);
    }
    return cudaSuccess;
}

static Status build_one(Pass *pass, Function *function) {
    Status status = prebuild_kernel(function, pass->device, pass->guess);
    for (const Variant *variant = function->variants; variant; variant = variant->next)
        pass->may_fail |= variant->can_fail;
    variants_close(function, pass->device);
    if (!status && pass->is_first)
        dprintf(STDOUT_FILENO, "%zu of %zu kernels are ready for %s\n", ++pass->ready,
                pass->functions.count, pass->device->info.name);
    return status;
}

static void *take_kernels(void *data) {
    Pass *pass = data;
    for (size_t i; (i = pass->next++) < pass->functions.count;)
        LOCKED(build_one(pass, pass->functions.items[i]));
    return NULL;
}

static void run_pass(Pass *pass, Guess guess) {
    cpu_set_t cores;
    pthread_t threads[MOST_THREADS];
    size_t count = 0;
    size_t most = sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
    most = smaller(most, 1 + (pass->functions.count - 1) / KERNELS_PER_THREAD);
    pass->guess = guess;
    pass->next = 0;
    while (count + 1 < smaller(most, MOST_THREADS) &&
           pthread_create(&threads[count], NULL, take_kernels, pass) == 0)
        count++;
    take_kernels(pass);
    while (count) pthread_join(threads[--count], NULL);
    pass->is_first = false;
}

static void run_passes(Pass *pass, const Order *order, Guess guess) {
    for (size_t i = 0; i < order->blocks.count; i++) {
        guess.block = order->blocks.items[i];
        run_pass(pass, guess);
    }
}

static void build_all(void *context) {
    const Order *order = context;
    size_t kernels = 0;
    for (size_t i = 0; i < order->files.count; i++) kernels += adopt_images(order->files.items[i]);
    if (!kernels) die("found no kernels that cocl has compiled");
    if (!cache_is_writable()) die("the cache is off, or can't be written; see COCL_CACHE_DIR");
    if (order->is_unasked && !is_only_link()) return;
    Pass pass = {.is_first = true};
    Status status = LOCKED(device_get(0, &pass.device));
    if (!status && order->is_unasked && !pass.device->info.is_gpu) return;
    if (!status) status = LOCKED(list_functions(&pass));
    if (status) die("can't use a device: %s", status_text(status));
    run_passes(&pass, order, (Guess){0});
    if (pass.may_fail) run_passes(&pass, order, (Guess){.is_stoppable = true});
    if (pass.device->info.packs_arguments) run_passes(&pass, order, (Guess){.is_scattered = true});
    if (!pass.ready || pass.ready < pass.functions.count) exit(1);
}

int prebuild(char **arguments) {
    Order order = parse_order(arguments);
    if (!order.seconds || (order.is_unasked && !driver_advice_for_gpu())) return 0;
    double deadline = seconds_now() + (double)smaller(order.seconds, MOST_SECONDS);
    Child child = child_call(build_all, &order, STDERR_FILENO);
    const char *progress = NULL;
    for (const char *line; (line = child_line(&child, deadline));) progress = line;
    const char *ending = child_finish(&child, deadline);
    if (progress) puts(progress);
    if (child.is_late) puts("The time ran out. The same command goes on from there.");
    return ending && !child.is_late;
}
