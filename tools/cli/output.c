/* The rule for what may be replaced. transaction.c has the rest of output.h. */
#include "cli/output.h"

#include "base/file.h"
#include "base/table.h"
#include "base/udim.h"
#include "input/folder.h"
#include "model/model.h"

#include <pthread.h>
#include <string.h>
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

static void protect_tiles(arena *pool, const char *path) {
    set_protection(path, true);
    udim_set set = udim_find(pool, path);
    for (size_t i = 0; i < set.count; i++)
        set_protection(set.tiles[i].path, true);
}

/* A map that Veneer has no use for, such as brick_curvature.png, still belongs to its set. */
static bool belongs_to_a_set(arena *pool, const folder_contents *found, const named_map *map) {
    const char *name = map_name_fold(pool, path_stem(pool, map->file));
    bool belongs = map->meaning != NULL;
    for (size_t i = 0; i < found->set_count; i++) {
        size_t length = strlen(found->sets[i].name);
        belongs |= length && strncmp(name, found->sets[i].name, length) == 0 && name[length];
    }
    return belongs;
}

static void protect_texture_sets(arena *pool, const char *folder) {
    folder_contents found;
    if (!folder_read(folder, pool, &found, &(veneer_error){0}))
        return;
    for (const named_map *map = found.maps; map < found.maps + found.map_count; map++) {
        const char *path = arena_format(pool, "%s%s", found.folder, map->file);
        if (belongs_to_a_set(pool, &found, map) && (map->meaning || !image_is_marked(path)))
            protect_tiles(pool, path);
    }
}

void output_protect(const char *path) {
    arena pool = {0};
    if (path && path_is_folder(path))
        protect_texture_sets(&pool, path);
    else if (path)
        protect_tiles(&pool, path);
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
    return path_is_stream(path);
}

bool output_is_folder(const char *path) {
    if (output_is_stream(path) || file_stamp_of(path).inode)
        return path_is_folder(path);
    return !strchr(path_name(path), '.');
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

bool output_write(const char *path, output_kind kind, const image *picture, veneer_error *error) {
    image_file encoded;
    bool written =
        (image_encode(picture, output_format(path), kind != OUTPUT_MAP, &encoded, error) ||
         fail_within(error, "%s", path)) &&
        output_check(path, kind, error) && file_write(path, encoded.bytes, encoded.size, error);
    free(encoded.bytes);
    return written;
}
