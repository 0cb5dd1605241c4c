#include "cli/temporaries.h"

#include "base/draft.h"

#include <pthread.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>

enum { GROWTH_BYTES = 1 << 20 };

/* The paths, each ending with a NUL, in pages of their own outside the heap. */
static struct {
    char *bytes;
    size_t size, capacity;
} list;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static bool append(const char *path) {
    size_t size = strlen(path) + 1;
    if (list.size + size > list.capacity) {
        size_t capacity = list.capacity + size + GROWTH_BYTES;
        char *bytes = list.bytes ? mremap(list.bytes, list.capacity, capacity, MREMAP_MAYMOVE)
                                 : mmap(NULL, capacity, PROT_READ | PROT_WRITE,
                                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (bytes == MAP_FAILED)
            return false;
        list.bytes = bytes;
        list.capacity = capacity;
    }
    memcpy(list.bytes + list.size, path, size);
    list.size += size;
    return true;
}

bool temporaries_add(const char *path) {
    pthread_mutex_lock(&lock);
    bool added = append(path);
    pthread_mutex_unlock(&lock);
    return added;
}

bool temporaries_make_folder(const char *path) {
    pthread_mutex_lock(&lock);
    bool made = mkdir(path, 0777) == 0 && append(path);
    pthread_mutex_unlock(&lock);
    return made;
}

/* remove() leaves a folder alone unless it is empty. */
static void remove_all(void) {
    while (list.size) {
        const char *previous_end = memrchr(list.bytes, '\0', list.size - 1);
        list.size = previous_end ? (size_t)(previous_end + 1 - list.bytes) : 0;
        remove(list.bytes + list.size);
    }
}

void temporaries_remove(void) {
    pthread_mutex_lock(&lock);
    remove_all();
    pthread_mutex_unlock(&lock);
}

void temporaries_abandon(void) {
    draft_stop_all();
    pthread_mutex_lock(&lock);
    remove_all();
}
