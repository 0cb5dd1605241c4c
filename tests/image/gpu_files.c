#include "gpu_files.h"

#include "base/memory.h"

#include <string.h>
#include <zstd.h>

static uint32_t level_count(const gpu_file *desc) {
    uint32_t count = 0;
    while (count < COUNT_OF(desc->levels) && desc->levels[count])
        count++;
    return count;
}

text dds_file(const gpu_file *desc) {
    uint32_t words[37] = {
        0x20534444, 124, 0x21007,    desc->height,    desc->width,         [7] = level_count(desc),
        [19] = 32,  4,   0x30315844, [27] = 0x401008, [32] = desc->format, 3,
        0,          1};
    text file = {0};
    text_add_bytes(&file, words, sizeof words);
    for (uint32_t i = 0; i < level_count(desc); i++)
        text_add_bytes(&file, desc->levels[i], desc->sizes[i]);
    return file;
}

text ktx2_file(const gpu_file *desc) {
    enum { KEYS = 80 + 4 * 24, KEYS_SIZE = 32 };
    uint32_t words[(KEYS + KEYS_SIZE) / 4] = {0x58544bab,
                                              0xbb303220,
                                              0x0a1a0a0d,
                                              desc->format,
                                              1,
                                              desc->width,
                                              desc->height,
                                              0,
                                              0,
                                              1,
                                              level_count(desc),
                                              desc->zstd ? 2 : 0,
                                              0,
                                              0,
                                              KEYS,
                                              desc->key ? KEYS_SIZE : 0};
    if (desc->key)
        words[KEYS / 4] = 1 + (uint32_t)text_format((char *)&words[KEYS / 4 + 1], KEYS_SIZE - 4,
                                                    "%s%c%s", desc->key, 0, desc->value);
    text file = {0};
    text_add_bytes(&file, words, sizeof words);
    for (size_t i = level_count(desc); i--;) {
        size_t size = desc->sizes[i];
        char *packed = memory_take(ZSTD_compressBound(size), 1);
        if (desc->zstd)
            size = ZSTD_compress(packed, ZSTD_compressBound(size), desc->levels[i], size, 1);
        memcpy(file.bytes + 80 + i * 24, (uint64_t[]){file.size, size, desc->sizes[i]}, 24);
        text_add_bytes(&file, desc->zstd ? packed : desc->levels[i], size);
        free(packed);
    }
    return file;
}
