#include "cli/output.h"

#include "base/file.h"
#include "base/table.h"
#include "base/udim.h"
#include "model/model.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A map must lose nothing, and only a PNG has room for the mark. */
static const struct {
    image_format last_format;
    const char *extensions;
} kinds[] = {
    [OUTPUT_MAP] = {IMAGE_TIFF, ".png, .exr or .tif"},
    [OUTPUT_PICTURE] = {IMAGE_WEBP, ".png, .exr, .tif, .jpg or .webp"},
    [OUTPUT_MADE_UP] = {IMAGE_PNG, ".png"},
};

static bool forced;
static table inputs; /* from a device and an inode to whether the file is protected */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void set_protection(const char *path, bool protect) {
    file_stamp stamp = file_stamp_of(path);
    if (!stamp.inode)
        return;
    uint64_t identity[2] = {stamp.device, stamp.inode};
    pthread_mutex_lock(&lock);
    table_put(&inputs, identity, sizeof identity, 0);
    *table_find(&inputs, identity, sizeof identity) = protect;
    pthread_mutex_unlock(&lock);
}

static bool is_protected(file_stamp stamp) {
    uint64_t identity[2] = {stamp.device, stamp.inode};
    pthread_mutex_lock(&lock);
    const size_t *entry = table_find(&inputs, identity, sizeof identity);
    bool found = entry && *entry;
    pthread_mutex_unlock(&lock);
    return found;
}

void output_begin(const arguments *given) {
    forced = argument(given, "force") != NULL;
    for (size_t i = 0; i < given->operand_count; i++)
        output_protect(given->operands[i]);
}

void output_protect(const char *path) {
    if (!path)
        return;
    set_protection(path, true);
    arena pool = {0};
    udim_set set = udim_find(&pool, path);
    for (size_t i = 0; i < set.count; i++)
        set_protection(set.tiles[i].path, true);
    arena_free(&pool);
}

void output_protect_model(const char *path, const model *loaded) {
    output_protect(path);
    for (size_t i = 0; i < loaded->file_count; i++)
        output_protect(loaded->files[i]);
}

void output_release(const char *path) {
    set_protection(path, false);
}

bool output_is_stream(const char *path) {
    struct stat status;
    return strcmp(path, "-") == 0 ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

bool output_is_folder(const char *path) {
    if (output_is_stream(path) || file_stamp_of(path).inode)
        return path_is_folder(path);
    return !strchr(path_name(path), '.');
}

bool output_make_folder(const char *folder, veneer_error *error) {
    if (path_is_folder(folder))
        return true;
    char *path = memory_string(folder);
    bool made = true;
    for (char *end = path; made && *end;) {
        end = strchrnul(end + 1, '/');
        char separator = *end;
        *end = '\0';
        /* Another share of the same batch may be making it too. */
        made = mkdir(path, 0777) == 0 || errno == EEXIST ||
               fail_system(error, "%s: cannot make this folder: %s", path, strerror(errno));
        *end = separator;
    }
    free(path);
    return made;
}

image_format output_format(const char *path) {
    return output_is_stream(path) && image_format_of(path) == IMAGE_UNKNOWN ? IMAGE_PNG
                                                                            : image_format_of(path);
}

bool output_check_name(const char *flag, const char *path, output_kind kind, veneer_error *error) {
    if (strcmp(path, "-") == 0 && isatty(STDOUT_FILENO))
        return fail(error, "%s -: standard output is a terminal; redirect it or pipe it", flag);
    if (output_is_stream(path))
        return true;
    image_format format = image_format_of(path);
    if (format > kinds[kind].last_format)
        return fail(error, "%s %s: expected a name that ends in %s", flag, path,
                    kinds[kind].extensions);
    if (strchr(path_name(path), '.'))
        return true;
    return forced || !file_stamp_of(path).size || image_is_marked(path) ||
           fail(error, "%s: exists and is not a .png file, so it is not overwritten", path);
}

bool output_check(const char *path, output_kind kind, veneer_error *error) {
    file_stamp stamp = file_stamp_of(path);
    if (forced || !stamp.size || output_is_stream(path))
        return true;
    const char *cause = is_protected(stamp)                               ? "is one of the inputs"
                        : kind != OUTPUT_MADE_UP || image_is_marked(path) ? NULL
                        : image_format_of(path) == IMAGE_PNG
                            ? "is not a picture that Veneer drew"
                            : "exists, and only a PNG can show that Veneer made it";
    return !cause ||
           fail(error, "%s: %s, so it is not overwritten; choose another name, or add --force",
                path, cause);
}

bool output_encode(const char *path, output_kind kind, const image *picture, image_file *encoded,
                   veneer_error *error) {
    return image_encode(picture, output_format(path), kind != OUTPUT_MAP, encoded, error) ||
           fail_within(error, "%s", path);
}

bool output_store(const char *path, output_kind kind, const image_file *encoded,
                  veneer_error *error) {
    return output_check(path, kind, error) &&
           file_write(path, encoded->bytes, encoded->size, error);
}

bool output_write(const char *path, output_kind kind, const image *picture, veneer_error *error) {
    image_file encoded;
    bool written = output_encode(path, kind, picture, &encoded, error) &&
                   output_store(path, kind, &encoded, error);
    free(encoded.bytes);
    return written;
}
