/* Reading files, replacing them whole, and paths. */
#pragma once

#include "base/memory.h"

/* Reads a regular file of at most `limit` bytes. The result has a NUL after its `*size` bytes and
 * is freed with free(). Errors begin with the path. A Git LFS pointer is an error. */
char *file_read(const char *path, size_t limit, size_t *size, veneer_error *error);
/* Fails if the bytes are the small text that Git LFS leaves in place of a file that was not
 * fetched. The error does not name the file. */
bool file_refuse_lfs_pointer(const void *bytes, size_t size, veneer_error *error);

/* Tells one version of one file from any other; compare with memcmp. Zero for a missing file. */
typedef struct file_stamp {
    uint64_t device, inode, size, modified_ns, changed_ns;
} file_stamp;
file_stamp file_stamp_of(const char *path);

/* Leaves the old file or the whole new one, never a part. A stream is written directly. To write
 * several files together, see base/draft.h. */
bool file_write(const char *path, const void *bytes, size_t size, veneer_error *error);

/* Whether the path is a device, a pipe, or "-" for standard output. */
bool path_is_stream(const char *path);
/* Follows symbolic links. */
bool path_is_folder(const char *path);
/* The part after the last slash. */
const char *path_name(const char *path);
/* That part without its extension. */
char *path_stem(arena *pool, const char *path);
/* `path` as seen from the folder that holds `file`; unchanged if absolute. */
char *path_beside(arena *pool, const char *file, const char *path);
/* A path under the prefix that holds this code, such as "lib/veneer/plugins". */
char *path_installed(arena *pool, const char *relative);
