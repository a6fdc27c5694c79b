// Finds the shared objects (libraries) of this process, and redirects their calls. An object calls
// each function that it imports through a slot in its global offset table, and a relocation names
// the function for each slot. Writing to the slot redirects that object alone.
#include "util/os/objects.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "util/basics.h"
#include "util/text.h"

typedef struct {
    ElfW(Addr) address;
    const char *name; // if it is by name
    Object object;
} ObjectSearch;

static bool has_segment(const Object *object, ElfW(Word) type, ElfW(Addr) address) {
    for (size_t i = 0; i < object->segment_count; i++) {
        const ElfW(Phdr) *segment = &object->segments[i];
        if (segment->p_type == type && address - object->base - segment->p_vaddr < segment->p_memsz)
            return true;
    }
    return false;
}

static int visit(struct dl_phdr_info *info, size_t size, void *data) {
    (void)size;
    ObjectSearch *search = data;
    search->object = (Object){info->dlpi_name, info->dlpi_addr, info->dlpi_phdr, info->dlpi_phnum,
                              search->object.position};
    if (search->name ? starts_with(basename(info->dlpi_name), search->name)
                     : has_segment(&search->object, PT_LOAD, search->address))
        return 1;
    search->object.position++;
    return 0;
}

size_t object_count(void) {
    ObjectSearch search = {0};
    dl_iterate_phdr(visit, &search);
    return search.object.position;
}

static bool find(ObjectSearch search, Object *object) {
    bool is_found = dl_iterate_phdr(visit, &search);
    *object = search.object;
    return is_found;
}

bool object_holding(AnyFunction function, Object *object) {
    return find((ObjectSearch){.address = (ElfW(Addr))function}, object);
}

bool object_named(const char *name, Object *object) {
    return find((ObjectSearch){.name = name}, object);
}

static ElfW(Xword) dynamic_value(const Object *object, ElfW(Sxword) tag) {
    for (size_t i = 0; i < object->segment_count; i++) {
        if (object->segments[i].p_type != PT_DYNAMIC) continue;
        const ElfW(Dyn) *entry = (const ElfW(Dyn) *)(object->base + object->segments[i].p_vaddr);
        for (; entry->d_tag != DT_NULL; entry++)
            if (entry->d_tag == tag) return entry->d_un.d_val;
    }
    return 0;
}

// The loader adds the base to these on most architectures, but not all.
static const void *dynamic_table(const Object *object, ElfW(Sxword) tag) {
    ElfW(Addr) address = dynamic_value(object, tag);
    return (const void *)(address < object->base ? object->base + address : address);
}

static bool write_slot(const Object *object, ElfW(Addr) slot, AnyFunction function) {
    size_t page_bytes = (size_t)sysconf(_SC_PAGESIZE);
    ElfW(Addr) page = slot - slot % page_bytes;
    // The loader protects only the pages that end within this segment.
    bool is_protected = has_segment(object, PT_GNU_RELRO, page + page_bytes - 1);
    if (is_protected && mprotect((void *)page, page_bytes, PROT_READ | PROT_WRITE) != 0)
        return false;
    __atomic_store_n((AnyFunction *)slot, function, __ATOMIC_RELEASE);
    if (is_protected) mprotect((void *)page, page_bytes, PROT_READ);
    return true;
}

bool object_redirect(const Object *object, const char *name, AnyFunction replacement) {
    static const struct {
        ElfW(Sxword) table, bytes;
    } tags[] = {{DT_JMPREL, DT_PLTRELSZ}, {DT_RELA, DT_RELASZ}};
    const ElfW(Sym) *symbols = dynamic_table(object, DT_SYMTAB);
    const char *names = dynamic_table(object, DT_STRTAB);
    bool is_redirected = false;
    for (size_t t = 0; t < COUNT_OF(tags); t++) {
        const ElfW(Rela) *relocations = dynamic_table(object, tags[t].table);
        size_t count = dynamic_value(object, tags[t].bytes) / sizeof *relocations;
        for (size_t i = 0; i < count; i++) {
            const ElfW(Sym) *symbol = &symbols[ELF64_R_SYM(relocations[i].r_info)];
            if (symbol->st_shndx == SHN_UNDEF && strcmp(names + symbol->st_name, name) == 0)
                is_redirected |=
                    write_slot(object, object->base + relocations[i].r_offset, replacement);
        }
    }
    return is_redirected;
}
