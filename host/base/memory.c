#include "base/memory.h"

#include "base/text.h"

#include <stdalign.h>
#include <string.h>
#include <sys/mman.h>

enum { FIRST_BLOCK_BYTES = 4096, LARGEST_BLOCK_BYTES = 4 << 20 };
enum { HUGE_PAGE_BYTES = 2 << 20 };

struct arena_block {
    struct arena_block *previous;
    size_t used, size;
    alignas(max_align_t) char bytes[];
};

static void *must(void *memory) {
    if (!memory)
        abort();
    return memory;
}

static bool out_of_memory(size_t count, size_t size, veneer_error *error) {
    return fail_system(error, "out of memory for %.0f MiB",
                       (double)count * (double)size / (1 << 20));
}

/* Faulting a large array in 4 KiB at a time takes longer than filling it: drawing a million
 * triangles from an OBJ file takes 30% longer without this. */
static void prefer_huge_pages(char *memory, size_t size) {
    size_t skipped = -(uintptr_t)memory % HUGE_PAGE_BYTES;
    if (size >= skipped + HUGE_PAGE_BYTES)
        madvise(memory + skipped, (size - skipped) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES,
                MADV_HUGEPAGE);
}

void *memory_try(size_t count, size_t size, veneer_error *error) {
    void *memory = calloc(count ? count : 1, size);
    if (memory)
        prefer_huge_pages(memory, count * size);
    else
        out_of_memory(count, size, error);
    return memory;
}

void *memory_take(size_t count, size_t size) {
    return must(calloc(count ? count : 1, size));
}

char *memory_string(const char *string) {
    return must(strdup(string));
}

void *memory_double(void *items, size_t *capacity, size_t size) {
    *capacity = *capacity ? *capacity * 2 : 8;
    return must(reallocarray(items, *capacity, size));
}

bool memory_reserve(void *items, size_t count, size_t *capacity, size_t size, veneer_error *error) {
    if (count <= *capacity)
        return true;
    /* Pages that are never touched cost nothing, and the first additions then move nothing. */
    size_t wanted = count + count / 2;
    void *grown;
    memcpy(&grown, items, sizeof grown);
    grown = reallocarray(grown, wanted, size);
    if (!grown)
        return out_of_memory(wanted, size, error);
    memcpy(items, &grown, sizeof grown);
    *capacity = wanted;
    return true;
}

void *arena_try(arena *pool, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        return NULL;
    bytes = (bytes + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    struct arena_block *block = pool->last;
    if (!block || block->size - block->used < bytes) {
        size_t wanted = block ? block->size * 2 : FIRST_BLOCK_BYTES;
        wanted = wanted > LARGEST_BLOCK_BYTES ? LARGEST_BLOCK_BYTES : wanted;
        wanted = wanted < bytes ? bytes : wanted;
        block = calloc(1, sizeof *block + wanted);
        if (!block)
            return NULL;
        block->previous = pool->last;
        block->size = wanted;
        pool->last = block;
    }
    block->used += bytes;
    return block->bytes + block->used - bytes;
}

void *arena_take(arena *pool, size_t count, size_t size) {
    return must(arena_try(pool, count, size));
}

char *arena_string(arena *pool, const char *string) {
    if (!string)
        return NULL;
    size_t size = strlen(string) + 1;
    return memcpy(arena_take(pool, size, 1), string, size);
}

char *arena_format(arena *pool, const char *format, ...) {
    text made = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vadd(&made, format, arguments);
    va_end(arguments);
    char *string = arena_string(pool, text_string(&made));
    text_free(&made);
    return string;
}

void arena_free(arena *pool) {
    while (pool->last) {
        struct arena_block *block = pool->last;
        pool->last = block->previous;
        free(block);
    }
}
