// The device link, which joins the device code of several files. An object compiled with -rdc holds
// that code as a relocatable image, and at start-up calls a function of its own,
// __cudaRegisterLinkedBinary__nv_ID, that it leaves undefined. A device link translates the images
// as one program, and writes an object that defines those functions.
//
// Images are text that states its own length, so they are found by their first line, and neither
// objects nor archives need parsing.
#include "device_link.h"

#include "architectures.h"
#include "compile.h"
#include "files.h"
#include "installation.h"
#include "ir2cl/relocatable.h"
#include "process.h"
#include "targets.h"

#include <inttypes.h>
#include <string.h>

static const char image_start[] = "// cocl image ";
static const char wanted_prefix[] = "__cudaRegisterLinkedBinary__nv_";
static const char linked_prefix[] = "__cocl_linked__nv_"; // a mark that detail/device_link.h leaves

// Moves `at` past the next occurrence of `text`.
static bool find_next(Text contents, const char **at, const char *text) {
    size_t length = strlen(text), left = contents.length - (size_t)(*at - contents.chars);
    const char *found = memmem(*at, left, text, length);
    if (found) *at = found + length;
    return found != NULL;
}

static void collect_ids(Text contents, const char *prefix, Words *ids) {
    for (const char *at = contents.chars; find_next(contents, &at, prefix);) {
        const char *id = copy_text(at, strspn(at, "0123456789abcdef"));
        if (*id && strlen(id) <= 16 && !has_word(*ids, id)) ADD(ids, id);
    }
}

void rename_relocatable(const char *object, uint64_t identity) {
    Text contents = {0};
    Words ids = {0};
    if (!is_regular_file(object) || !try_read(object, &contents)) return;
    collect_ids(contents, wanted_prefix, &ids);
    const char *digits = format("%016" PRIx64, identity);
    EACH(id, ids) {
        const char *name = format("__nv_%s", id);
        for (const char *at = contents.chars; find_next(contents, &at, name);)
            memcpy(contents.chars + (at - contents.chars) - strlen(id), digits, strlen(id));
    }
    write_whole(object, contents.chars, contents.length);
}

bool has_unlinked_device_code(Words files) {
    Words wanted = {0}, linked = {0};
    EACH(file, files) {
        Text contents = {0};
        if (!try_read(file, &contents)) continue; // it is yet to be compiled
        collect_ids(contents, wanted_prefix, &wanted);
        collect_ids(contents, linked_prefix, &linked);
    }
    EACH(id, wanted)
        if (!has_word(linked, id)) return true;
    return false;
}

static bool is_archive(Text contents) { return starts_with(contents.chars, "!<arch>"); }

static void collect_images(const char *file, Text contents, Relocatables *parts) {
    bool is_object = is_archive(contents) || starts_with(contents.chars, "\177ELF");
    bool is_image = starts_with(contents.chars, image_start);
    if (!is_object && !is_image && !ends_with(file, ".a"))
        die("%s is neither an object nor one of cocl's images; PTX and cubins can't be linked",
            file);
    for (const char *at = contents.chars; find_next(contents, &at, image_start);) {
        const char *start = at - strlen(image_start);
        Image *image = NEW(Image, 1);
        size_t limit = contents.length - (size_t)(start - contents.chars);
        ImageHeader header;
        // An object may also hold the first words of an image for another reason.
        bool has_header = image_read_header(start, limit, &header) == IMAGE_OK;
        ImageStatus status = image_read(start, limit, image);
        if (status == IMAGE_TOO_NEW) die("%s comes from a later version of cocl", file);
        if (status != IMAGE_OK && (is_image || has_header))
            die("%s is damaged; compile it again", file);
        if (status == IMAGE_OK && image->bitcode) {
            PUSH(*parts, (Relocatable){file, image, is_archive(contents)});
            at = start + header.length; // past its alternatives
        } else if (is_image) {
            die("%s is not relocatable; compile it with -rdc=true", file);
        }
        if (is_image) return;
    }
}

static const char *registration_source(const char *image, Words ids) {
    Text source = {0};
    append(&source, "static const char image[] =\n    \"");
    for (const char *at = image; *at; at++) {
        if (*at == '\n') {
            append(&source, "\\n\"\n    \"");
            continue;
        }
        if (strchr("\"\\?", *at)) append(&source, "\\");
        append_bytes(&source, at, 1);
    }
    append(&source, "\";\n#include \"detail/device_link.h\"\n");
    EACH(id, ids) append(&source, "COCL_LINKED_OBJECT(%s)\n", id);
    return source.chars;
}

// The program has a target for every architecture of any part, which joins the code that each part
// would select there.
static ArchTargets targets_of(const Options *options, Relocatables parts, const char *name) {
    Architectures architectures = {0};
    unsigned portable = parts.count ? 0 : portable_architecture(options);
    if (!parts.count) insert_architecture(&architectures, portable);
    EACH(part, parts) {
        for (size_t i = 0; i < part.image->targets.count; i++)
            insert_architecture(&architectures, part.image->targets.items[i].arch);
        if (part.image->arch > portable) portable = part.image->arch;
    }
    insert_architecture(&architectures, portable);
    ArchTargets targets = make_targets(options, architectures, portable, file_name(name));
    EACH(target, targets.all) {
        Text codes = {0};
        EACH(part, parts) {
            const ImageTarget *selected = image_select(&part.image->targets, target->arch);
            targets.tests_arch |= part.image->targets.tests_arch;
            if (selected && selected->code)
                append(&codes, " %u", selected->code);
            else if (target == targets.portable)
                die("%s has no code for sm_%u, which another file needs; compile them all with the "
                    "same -arch",
                    part.origin, portable);
            else
                target->is_missing = true;
        }
        target->identity = text_of(&codes);
    }
    share_code(&targets);
    return targets;
}

typedef struct {
    const Options *options;
    Relocatables parts;
    ArchTargets targets;
} DeviceLink;

static Relocatable select_code(Relocatable part, unsigned arch) {
    const ImageTarget *selected = image_select(&part.image->targets, arch);
    Image *image = NEW(Image, 1);
    *image = *part.image;
    if (selected->code >= CODE_ALTERNATIVE &&
        image_read_alternative(part.image, selected->code, image))
        die("%s is damaged; compile it again", part.origin);
    image->arch = selected->arch;
    image->targets = part.image->targets;
    part.image = image;
    return part;
}

static Image *link_target(const ArchTarget *target, void *context) {
    const DeviceLink *program = context;
    Relocatables parts = {0};
    EACH(part, program->parts) PUSH(parts, select_code(part, target->arch));
    TranslateOptions translation = translate_options(program->options);
    Map homes = {0};
    Image *image = ir2cl_translate(ir2cl_link(parts, &translation, &homes), &translation);
    for (ImageKernel *kernel = image->kernels; kernel < image->kernels + image->kernel_count;
         kernel++) {
        const Relocatable *home = map_get_text(&homes, kernel->name);
        EACH(each, program->targets.all) {
            const ImageTarget *own = home ? image_select(&home->image->targets, each->arch) : NULL;
            if (own && own->arch != each->arch) kernel->unlisted |= 1U << each_index;
        }
    }
    return image;
}

bool link_device_code(const Options *options, const BuildStep *step) {
    const char *source = format("%s.c", step->stem);
    Words link = {0}, compile = {0};
    ADD(&link, ":", "device-link");
    add_all(&link, step->inputs);
    ADD(&link, "to", writes_image(options) ? step->output : source);
    ADD(&compile, clang_path(), "-w", "-fPIC", "-fno-temp-file", "-I", installed("include/cocl"),
        "-c", source, "-o", step->output);
    announce(options, link);
    if (!writes_image(options)) announce(options, compile);
    if (options->dry_run) return true;

    Relocatables parts = {0};
    Words ids = {0};
    EACH(file, step->inputs) {
        Text contents = read_whole(file);
        collect_ids(contents, wanted_prefix, &ids);
        collect_images(file, contents, &parts);
    }
    DeviceLink program = {options, parts, targets_of(options, parts, step->output)};
    const char *image = bundle_targets(&program.targets, link_target, &program);
    if (writes_image(options)) {
        write_text(step->output, image);
        return true;
    }
    write_text(source, registration_source(image, ids));
    Process process = start_process(compile, 0);
    return finish_process(&process, NULL);
}
