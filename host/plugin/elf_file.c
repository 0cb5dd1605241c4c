#include "plugin/elf_file.h"

#include <fnmatch.h>
#include <link.h>
#include <string.h>

/* The linker's name for the header of the program or library that holds this code. */
extern const ElfW(Ehdr) own_header __asm__("__ehdr_start") __attribute__((visibility("hidden")));

static bool fits(uint64_t offset, uint64_t length, size_t size) {
    return offset <= size && length <= size - offset;
}

static bool segments_fit(const ElfW(Ehdr) * header, const char *bytes, size_t size) {
    ElfW(Phdr) segment;
    if (!fits(header->e_phoff, header->e_phnum * sizeof segment, size))
        return false;
    for (size_t i = 0; i < header->e_phnum; i++) {
        memcpy(&segment, bytes + header->e_phoff + i * sizeof segment, sizeof segment);
        if (!fits(segment.p_offset, segment.p_filesz, size))
            return false;
    }
    return true;
}

static ElfW(Shdr) section_at(const ElfW(Ehdr) * header, const char *bytes, size_t index) {
    ElfW(Shdr) section;
    memcpy(&section, bytes + header->e_shoff + index * sizeof section, sizeof section);
    return section;
}

/* Linkers put the section table last, so it is the first thing that a zeroed tail takes. */
static bool last_section_is_blank(const ElfW(Ehdr) * header, const char *bytes) {
    ElfW(Shdr) section = section_at(header, bytes, header->e_shnum - 1U);
    return section.sh_type == SHT_NULL || section.sh_offset == 0;
}

bool elf_check_whole(const char *bytes, size_t size, veneer_error *error) {
    ElfW(Ehdr) header;
    if (size == 0)
        return fail(error, "the file is empty");
    if (memcmp(bytes, ELFMAG, size < SELFMAG ? size : SELFMAG) != 0)
        return fail(error, "not a shared library");
    if (size < sizeof header)
        return fail(error, "the file is cut off after %zu bytes", size);
    memcpy(&header, bytes, sizeof header);
    if (header.e_ehsize == 0 && header.e_ident[EI_CLASS] != ELFCLASS32)
        return fail(error, "the file is incomplete: it ends in zeros");
    if (header.e_ident[EI_CLASS] != own_header.e_ident[EI_CLASS] ||
        header.e_machine != own_header.e_machine)
        return fail(error, "built for another kind of processor");
    if (header.e_type != ET_DYN)
        return fail(error, "not a shared library; link it with -shared");
    if (!segments_fit(&header, bytes, size) ||
        !fits(header.e_shoff, header.e_shnum * sizeof(ElfW(Shdr)), size))
        return fail(error, "the file is cut off after %zu bytes", size);
    if (header.e_phnum == 0 || (header.e_shnum > 1 && last_section_is_blank(&header, bytes)))
        return fail(error, "the file is incomplete: it ends in zeros");
    return true;
}

/* Those of namespace std stay shared with the C++ library, which counts on it. */
static bool is_in_std(const char *mangled) {
    return fnmatch("_Z?(GV)?(Z)?(N)?(K)St*", mangled, FNM_EXTMATCH) == 0;
}

void elf_unshare_statics(char *bytes, size_t size) {
    ElfW(Ehdr) header;
    memcpy(&header, bytes, sizeof header);
    for (size_t i = 0; i < header.e_shnum; i++) {
        ElfW(Shdr) symbols = section_at(&header, bytes, i);
        if (symbols.sh_type != SHT_DYNSYM || symbols.sh_link >= header.e_shnum ||
            !fits(symbols.sh_offset, symbols.sh_size, size))
            continue;
        uint64_t names = section_at(&header, bytes, symbols.sh_link).sh_offset;
        ElfW(Sym) symbol;
        for (size_t at = 0; at + sizeof symbol <= symbols.sh_size; at += sizeof symbol) {
            memcpy(&symbol, bytes + symbols.sh_offset + at, sizeof symbol);
            if (ELF64_ST_BIND(symbol.st_info) != STB_GNU_UNIQUE ||
                !fits(names, symbol.st_name, size) || is_in_std(bytes + names + symbol.st_name))
                continue;
            symbol.st_info = ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(symbol.st_info));
            memcpy(bytes + symbols.sh_offset + at, &symbol, sizeof symbol);
        }
    }
}
