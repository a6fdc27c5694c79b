// Translates device code for each target, which is one GPU architecture that the command line
// names. The translator exits on an error, so with several targets each is translated in a process
// of its own. A newer target often needs hardware that OpenCL can't reach; the image then marks it
// as missing, and the runtime reports a capability that selects another.
#include "targets.h"

#include "files.h"
#include "process.h"

#include <stdlib.h>
#include <string.h>

ArchTargets make_targets(const Options *options, Architectures architectures, unsigned portable,
                         const char *name) {
    if (architectures.count > IMAGE_MAX_TARGETS)
        die("%s has more than %d architectures", name, IMAGE_MAX_TARGETS);
    ArchTargets targets = {.name = name, .is_quiet = options->no_warnings};
    // Programs search PTX for names, and people read it.
    targets.is_plain = options->phase == PHASE_PTX || options->run_time || options->no_compress;
    EACH(arch, architectures) {
        ArchTarget *target = NEW(ArchTarget, 1);
        target->arch = arch;
        PUSH(targets.all, target);
        if (arch == portable) targets.portable = target;
    }
    return targets;
}

TargetList distinct_targets(const ArchTargets *targets) {
    TargetList distinct = {0};
    PUSH(distinct, targets->portable);
    EACH(target, targets->all)
        if (target != targets->portable && !target->is_missing && !target->shares)
            PUSH(distinct, target);
    return distinct;
}

void share_code(const ArchTargets *targets) {
    Map first = {0};
    TargetList distinct = distinct_targets(targets);
    EACH(target, distinct) {
        if (!target->identity) continue;
        target->shares = map_get_text(&first, target->identity);
        if (!target->shares) map_put_text(&first, target->identity, target);
        target->identity = NULL;
    }
}

void drop_target(const ArchTargets *targets, ArchTarget *target, const char *messages) {
    target->is_missing = true;
    const char *reason = "";
    Words lines = split_lines(messages);
    EACH(line, lines) {
        const char *label = strstr(line, "error: ");
        if (*reason || !label) continue;
        reason = format("\n  %.*snote: %s", (int)(label - line), line, label + strlen("error: "));
    }
    // A repair to the source makes every target be compiled again.
    static Map warned;
    const char *key = format("%u %s", target->arch, targets->name);
    if (targets->is_quiet || map_get_text(&warned, key)) return;
    map_put_text(&warned, key, key);
    fprintf(stderr,
            "%s: warning: the code for sm_%u is left out, so devices will report a compute "
            "capability that selects another architecture%s\n",
            targets->name, target->arch, reason);
}

// Packs or unpacks every kernel, as the command line asks.
static Image *settle(const ArchTargets *targets, Image *image) {
    if ((targets->is_plain ? image_unpack_all(image) : image_pack(image)) != IMAGE_OK)
        die("out of memory");
    return image;
}

// `outer` is the image that holds this one as an alternative, or NULL.
static const char *image_text(const ArchTargets *targets, Image *image, const Image *outer) {
    if (outer) image_omit_repeats(outer, image);
    const char *text = targets->is_plain ? image_write(image) : image_write_packed(image, outer);
    if (!text) die("out of memory");
    return text;
}

static Image *image_of(const ArchTarget *target) {
    Image *image = NEW(Image, 1);
    if (image_read(target->image, SIZE_MAX, image) != IMAGE_OK)
        die("can't read back the image for sm_%u", target->arch);
    return image;
}

typedef struct {
    MakeImage *make;
    void *context;
    const ArchTarget *target;
    const ArchTargets *targets;
    const char *output;
} Order;

static void write_image(void *context) {
    const Order *order = context;
    Image *image = settle(order->targets, order->make(order->target, order->context));
    image->arch = order->targets->portable->arch; // so that equal code has equal text
    write_text(order->output, image_text(order->targets, image, NULL));
}

static Image *make_apart(const ArchTargets *targets, MakeImage *make, void *context) {
    TargetList distinct = distinct_targets(targets);
    Order *orders = NEW(Order, distinct.count);
    ChildJob *jobs = NEW(ChildJob, distinct.count);
    EACH(target, distinct) {
        orders[target_index] = (Order){make, context, target, targets,
                                       format("%s/sm_%u.image", scratch_folder(), target->arch)};
        jobs[target_index] = (ChildJob){.work = write_image, .context = &orders[target_index]};
    }
    run_jobs(jobs, distinct.count);
    fputs(jobs[0].messages, stderr);
    if (!jobs[0].succeeded) exit(1);
    EACH(target, distinct) {
        if (jobs[target_index].succeeded)
            target->identity = target->image = read_whole(orders[target_index].output).chars;
        else
            drop_target(targets, target, jobs[target_index].messages);
    }
    share_code(targets);
    return image_of(targets->portable);
}

const char *bundle_targets(const ArchTargets *targets, MakeImage *make, void *context) {
    Image *image = distinct_targets(targets).count == 1
                       ? settle(targets, make(targets->portable, context))
                       : make_apart(targets, make, context);
    TargetList distinct = distinct_targets(targets);
    Map codes = {0};
    Words alternatives = {0};
    EACH(target, distinct) {
        map_put_number(&codes, target, CODE_OWN + target_index);
        if (target == targets->portable) continue;
        ADD(&alternatives, image_text(targets, image_of(target), image));
    }
    image->arch = targets->portable->arch;
    image->alternatives = alternatives.items;
    image->alternative_count = alternatives.count;
    image->targets = (ImageTargets){.tests_arch = targets->tests_arch};
    EACH(target, targets->all) {
        const ArchTarget *owner = target;
        while (owner->shares) owner = owner->shares;
        image->targets.items[image->targets.count++] =
            (ImageTarget){target->arch, (uint32_t)map_get_number(&codes, owner)};
    }
    return image_text(targets, image, NULL);
}
