// Decides which OpenCL devices a program sees. COCL_DEVICE, or else the default, makes a list;
// CL_GPUOFFSET drops some from its front; CUDA_VISIBLE_DEVICES then picks from what is left.
#include <stdio.h>
#include <sys/stat.h>

#include "runtime/base/settings.h"
#include "runtime/device/profile.h"

typedef struct {
    size_t items[MAX_FOUND], count;
} Choice;

static bool add(Choice *choice, size_t item) {
    for (size_t i = 0; i < choice->count; i++)
        if (choice->items[i] == item) return false;
    choice->items[choice->count++] = item;
    return true;
}

// Copies the next item of a comma-separated list, and steps past it.
static bool next_word(const char **list, char *word, size_t size) {
    *list += strspn(*list, " ");
    size_t length = strcspn(*list, ",");
    snprintf(word, size, "%.*s", (int)length, *list);
    *list += length + ((*list)[length] == ',');
    return length > 0;
}

static bool is_index(const char *word, size_t *index) {
    char *end;
    *index = strtoul(word, &end, 10);
    return *word >= '0' && *word <= '9' && !*end;
}

static bool answers_to(const DeviceInfo *info, const char *word) {
    return strcmp(word, "all") == 0 || strcasestr(info->name, word) ||
           strcasestr(info->board, word) || strcasestr(info->platform_name, word) ||
           (info->driver_name && strcasecmp(word, info->driver_name) == 0);
}

static Choice choose_named(const DeviceInfo *found, size_t count, const char *list) {
    Choice choice = {0};
    for (char word[256]; next_word(&list, word, sizeof word);) {
        size_t index;
        // A number too large for an index may be part of a name, as in "4090".
        bool by_index = is_index(word, &index) && index < MAX_FOUND, matched = false;
        for (size_t i = 0; i < count; i++) {
            if (by_index ? i != index : !answers_to(&found[i], word)) continue;
            add(&choice, i);
            matched = true;
        }
        if (!matched) complain("COCL_DEVICE: no device matches '%s'; cocl-info lists them", word);
    }
    return choice;
}

// Whether the same card is listed under a driver that is to be preferred. Equal devices of one
// driver at one address are parts of a card.
static bool is_duplicate(const DeviceInfo *found, size_t count, const DeviceInfo *info) {
    for (const DeviceInfo *other = found; other < found + count; other++)
        if (other->is_gpu && has_pci_address(info) && other->pci_domain == info->pci_domain &&
            other->pci_bus == info->pci_bus && other->pci_device == info->pci_device &&
            (other->driver_rank < info->driver_rank ||
             (other->driver_rank == info->driver_rank && other < info &&
              other->platform != info->platform)))
            return true;
    return false;
}

// CUDA puts the fastest GPU first. Those that CUDA itself would list keep their numbers.
enum { PLACE_AS_IN_CUDA, PLACE_DISCRETE, PLACE_INTEGRATED, PLACE_COUNT };

static int place_of(const DeviceInfo *info) {
    if (info->hides_devices) return PLACE_AS_IN_CUDA;
    return info->has_unified_memory ? PLACE_INTEGRATED : PLACE_DISCRETE;
}

// Every GPU once, or else one other device. An accelerator may well be an emulator.
static Choice choose_default(const DeviceInfo *found, size_t count) {
    Choice choice = {0};
    for (int place = 0; place < PLACE_COUNT; place++)
        for (size_t i = 0; i < count; i++)
            if (found[i].is_gpu && !found[i].is_accelerator && place_of(&found[i]) == place &&
                !is_duplicate(found, count, &found[i]))
                add(&choice, i);
    if (choice.count || !count) return choice;
    size_t best = 0;
    for (size_t i = 1; i < count; i++)
        if (found[i].is_cpu &&
            (!found[best].is_cpu || found[i].driver_rank < found[best].driver_rank))
            best = i;
    add(&choice, best);
    return choice;
}

// Naming one driver to the OpenCL loader is a choice, and naming a folder of them is not.
static bool user_chose_driver(void) {
    const char *drivers = getenv("OCL_ICD_VENDORS");
    struct stat file;
    return drivers && *drivers && !(stat(drivers, &file) == 0 && S_ISDIR(file.st_mode));
}

static void warn_of_missing_gpu(const DeviceInfo *cpu, size_t index) {
    const char *advice = user_chose_driver() ? NULL : driver_advice_for_gpu();
    if (advice)
        complain("running on the CPU (%s), since no OpenCL driver offers this machine's GPU. %s. "
                 "To choose the CPU, set COCL_DEVICE=%zu",
                 cpu->name, advice, index);
}

static bool has_uuid_prefix(const DeviceInfo *info, const char *word) {
    if (strncmp(word, "GPU-", 4) != 0) return false;
    size_t digit = 0;
    for (word += 4; *word; word++) {
        if (*word == '-') continue;
        if (digit == 2 * sizeof info->uuid) return false;
        unsigned value = info->uuid[digit / 2] >> (digit % 2 ? 0 : 4) & 15;
        if (*word != "0123456789abcdef"[value]) return false;
        digit++;
    }
    return digit > 0;
}

// As in CUDA, the list ends at its first entry that names no device.
static Choice choose_visible(const DeviceInfo *found, const Choice *from, const char *list) {
    Choice choice = {0};
    for (char word[256]; next_word(&list, word, sizeof word);) {
        size_t index;
        if (!is_index(word, &index))
            for (index = 0;
                 index < from->count && !has_uuid_prefix(&found[from->items[index]], word);)
                index++;
        if (index >= from->count || !add(&choice, from->items[index])) break;
    }
    return choice;
}

// A driver that hides_devices has picked from its own, and so the others go.
static Choice choose_self_hiding(const DeviceInfo *found, const Choice *from) {
    Choice choice = {0};
    for (size_t i = 0; i < from->count; i++)
        if (found[from->items[i]].hides_devices) add(&choice, from->items[i]);
    return choice;
}

size_t devices_choose(const DeviceInfo *found, size_t count, size_t chosen[MAX_DEVICES]) {
    const Settings *wanted = settings();
    Choice all =
        wanted->device ? choose_named(found, count, wanted->device) : choose_default(found, count);
    Choice choice = {0};
    for (size_t i = wanted->device_offset; i < all.count; i++) add(&choice, all.items[i]);
    if (wanted->visible_devices && choice.count)
        choice = found[choice.items[0]].hides_devices
                     ? choose_self_hiding(found, &choice)
                     : choose_visible(found, &choice, wanted->visible_devices);
    // A program that has hidden GPUs from that driver finds none, and knows why.
    if (!wanted->device && !wanted->visible_devices && choice.count &&
        found[choice.items[0]].is_cpu)
        warn_of_missing_gpu(&found[choice.items[0]], choice.items[0]);
    size_t chosen_count = smaller(choice.count, MAX_DEVICES);
    memcpy(chosen, choice.items, chosen_count * sizeof *chosen);
    return chosen_count;
}
