#include "base/file.h"

#include "base/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *read_open_file(int descriptor, size_t limit, size_t *size, veneer_error *error) {
    struct stat status;
    if (fstat(descriptor, &status) || !S_ISREG(status.st_mode)) {
        fail(error, "not a regular file");
        return NULL;
    }
    if ((size_t)status.st_size > limit) {
        fail(error, "the file size, %lld bytes, is over the limit of %zu MiB",
             (long long)status.st_size, limit >> 20);
        return NULL;
    }
    char *bytes = memory_try((size_t)status.st_size + 1, 1, error);
    *size = 0;
    while (bytes && *size < (size_t)status.st_size) {
        ssize_t got = read(descriptor, bytes + *size, (size_t)status.st_size - *size);
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR) {
            fail(error, "cannot read: %s", strerror(errno));
            free(bytes);
            return NULL;
        }
        *size += got > 0 ? (size_t)got : 0;
    }
    return bytes;
}

bool file_refuse_lfs_pointer(const void *bytes, size_t size, veneer_error *error) {
    static const char start[] = "version https://git-lfs.github.com/spec/";
    return size < strlen(start) || memcmp(bytes, start, strlen(start)) != 0 ||
           fail(error,
                "a Git LFS pointer, not the file itself; fetch the file with `git lfs pull`");
}

char *file_read(const char *path, size_t limit, size_t *size, veneer_error *error) {
    /* Not blocking, or a named pipe would hang the open. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        fail(error, "%s: cannot open: %s", path, strerror(errno));
        return NULL;
    }
    char *bytes = read_open_file(descriptor, limit, size, error);
    close(descriptor);
    if (bytes && !file_refuse_lfs_pointer(bytes, *size, error)) {
        free(bytes);
        bytes = NULL;
    }
    if (!bytes)
        error_prefix(error, "%s", path);
    return bytes;
}

static uint64_t nanoseconds(struct timespec moment) {
    return (uint64_t)moment.tv_sec * 1000000000u + (uint64_t)moment.tv_nsec;
}

file_stamp file_stamp_of(const char *path) {
    struct stat status;
    if (stat(path, &status))
        return (file_stamp){0};
    return (file_stamp){status.st_dev, status.st_ino, (uint64_t)status.st_size,
                        nanoseconds(status.st_mtim), nanoseconds(status.st_ctim)};
}

/* Closes the stream, which may be NULL from a failed open. */
static bool write_stream(FILE *stream, const void *bytes, size_t size) {
    if (!stream)
        return false;
    bool written = fwrite(bytes, 1, size, stream) == size;
    int cause = errno;
    if (stream == stdout ? fflush(stream) : fclose(stream))
        return false;
    errno = cause;
    return written;
}

bool file_write(const char *path, const void *bytes, size_t size, veneer_error *error) {
    if (!path_is_stream(path))
        return draft_replace_file(path, bytes, size, error);
    bool is_stdout = strcmp(path, "-") == 0;
    return write_stream(is_stdout ? stdout : fopen(path, "wbe"), bytes, size) ||
           fail_system(error, "%s: cannot write: %s", is_stdout ? "standard output" : path,
                       strerror(errno));
}

bool path_is_stream(const char *path) {
    struct stat status;
    return strcmp(path, "-") == 0 ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

bool path_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_stem(arena *pool, const char *path) {
    char *stem = arena_string(pool, path_name(path));
    char *dot = strrchr(stem, '.');
    if (dot && dot != stem)
        *dot = '\0';
    return stem;
}

char *path_beside(arena *pool, const char *file, const char *path) {
    int folder_length = path[0] == '/' ? 0 : (int)(path_name(file) - file);
    return arena_format(pool, "%.*s%s", folder_length, file, path);
}

static int note_if_ours(struct dl_phdr_info *object, size_t size, void *name) {
    (void)size;
    uintptr_t here = (uintptr_t)note_if_ours - object->dlpi_addr;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        if (here - object->dlpi_phdr[i].p_vaddr < object->dlpi_phdr[i].p_memsz) {
            *(const char **)name = object->dlpi_name;
            return 1;
        }
    }
    return 0;
}

char *path_installed(arena *pool, const char *relative) {
    /* This code is in PREFIX/lib/libveneer.so or in a program in PREFIX/bin. */
    const char *name = "";
    dl_iterate_phdr(note_if_ours, (void *)&name);
    char prefix[PATH_MAX];
    if (!realpath(*name ? name : "/proc/self/exe", prefix))
        prefix[0] = '\0';
    for (int level = 0; level < 2 && strrchr(prefix, '/'); level++)
        *strrchr(prefix, '/') = '\0';
    return arena_format(pool, "%s/%s", prefix, relative);
}
