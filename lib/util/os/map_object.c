// Loads a simple shared object by hand, without the dynamic loader. It maps the file's segments at
// their distances from each other, then fills in the addresses that its relocations ask for. The
// file is code that is about to run, so its tables are believed.
#include "util/os/map_object.h"

#include <fcntl.h>
#include <link.h>
#include <stdbool.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *bytes;
    const ElfW(Phdr) * segments;
    const ElfW(Shdr) * sections;
    size_t segment_count, section_count;
    char *base;
} File;

static bool map_segment(const File *file, int descriptor, const ElfW(Phdr) * segment) {
    size_t slack = segment->p_vaddr % (size_t)sysconf(_SC_PAGESIZE);
    int access = PROT_READ | (segment->p_flags & PF_W ? PROT_WRITE : 0) |
                 (segment->p_flags & PF_X ? PROT_EXEC : 0);
    if (segment->p_type != PT_LOAD || !segment->p_memsz) return segment->p_type != PT_TLS;
    return segment->p_memsz == segment->p_filesz &&
           mmap(file->base + segment->p_vaddr - slack, segment->p_memsz + slack, access,
                MAP_PRIVATE | MAP_FIXED, descriptor,
                (off_t)(segment->p_offset - slack)) != MAP_FAILED;
}

static const char *name_of(const File *file, const ElfW(Shdr) * table, const ElfW(Sym) * symbol) {
    return file->bytes + file->sections[table->sh_link].sh_offset + symbol->st_name;
}

static char *address_of(const File *file, const ElfW(Shdr) * table, size_t index) {
    const ElfW(Sym) *symbol = (const ElfW(Sym) *)(file->bytes + table->sh_offset) + index;
    if (!index || symbol->st_shndx != SHN_UNDEF) return file->base + symbol->st_value;
    const char *name = name_of(file, table, symbol);
    if (strcmp(name, "memcpy") == 0 || strcmp(name, "memmove") == 0) return (char *)memmove;
    return strcmp(name, "memset") == 0 ? (char *)memset : NULL;
}

// In position-independent code each stores a symbol's address, or the base, plus a constant.
static bool relocate(const File *file, const ElfW(Shdr) * section) {
    const ElfW(Rela) *relocations = (const ElfW(Rela) *)(file->bytes + section->sh_offset);
    for (size_t i = 0; i < section->sh_size / sizeof *relocations; i++) {
        char *address =
            address_of(file, &file->sections[section->sh_link], ELF64_R_SYM(relocations[i].r_info));
        if (!address) return false;
        *(char **)(file->base + relocations[i].r_offset) = address + relocations[i].r_addend;
    }
    return true;
}

static void *find_function(const File *file, const ElfW(Shdr) * table, const char *name) {
    const ElfW(Sym) *symbols = (const ElfW(Sym) *)(file->bytes + table->sh_offset);
    for (size_t i = 1; i < table->sh_size / sizeof *symbols; i++)
        if (strcmp(name_of(file, table, &symbols[i]), name) == 0) return address_of(file, table, i);
    return NULL;
}

static void *link_file(const File *file, int descriptor, const char *function_name) {
    for (size_t i = 0; i < file->segment_count; i++)
        if (!map_segment(file, descriptor, &file->segments[i])) return NULL;
    void *function = NULL;
    for (size_t i = 0; i < file->section_count; i++) {
        const ElfW(Shdr) *section = &file->sections[i];
        if (section->sh_type == SHT_INIT_ARRAY || section->sh_type == SHT_REL ||
            (section->sh_type == SHT_RELA && !relocate(file, section)))
            return NULL;
        if (section->sh_type == SHT_DYNSYM) function = find_function(file, section, function_name);
    }
    return function;
}

static void *load(const char *bytes, int descriptor, const char *function_name) {
    const ElfW(Ehdr) *header = (const ElfW(Ehdr) *)bytes;
    File file = {bytes,
                 (const ElfW(Phdr) *)(bytes + header->e_phoff),
                 (const ElfW(Shdr) *)(bytes + header->e_shoff),
                 header->e_phnum,
                 header->e_shnum,
                 NULL};
    size_t span = 0; // the segments are in ascending order
    for (size_t i = 0; i < file.segment_count; i++)
        if (file.segments[i].p_type == PT_LOAD)
            span = file.segments[i].p_vaddr + file.segments[i].p_memsz;
    file.base = mmap(NULL, span, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (file.base == MAP_FAILED) return NULL;
    void *function = link_file(&file, descriptor, function_name);
    if (!function) munmap(file.base, span);
    return function;
}

void *map_object(const char *path, const char *function_name) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return NULL;
    struct stat status;
    size_t size = fstat(descriptor, &status) == 0 ? (size_t)status.st_size : 0;
    char *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    void *function = bytes == MAP_FAILED ? NULL : load(bytes, descriptor, function_name);
    if (bytes != MAP_FAILED) munmap(bytes, size);
    close(descriptor);
    return function;
}
