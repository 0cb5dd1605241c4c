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

/* A map is never a JPEG or a WebP, and a report is a PNG. */
static const struct {
    image_format last_format;
    const char *extensions;
} kinds[] = {
    [OUTPUT_MAP] = {IMAGE_KTX2, ".png, .exr, .tif, .tga, .dds or .ktx2"},
    [OUTPUT_PICTURE] = {IMAGE_WEBP, ".png, .exr, .tif, .jpg, .webp, .tga, .dds or .ktx2"},
    [OUTPUT_MADE_UP] = {IMAGE_PNG, ".png"},
};

typedef enum file_role { NOT_AN_INPUT, PROTECTED, RELEASED } file_role;

static bool forced;
static table inputs; /* from a device and an inode to a file_role */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void set_role(const char *path, file_role role) {
    file_stamp stamp = file_stamp_of(path);
    if (!stamp.inode)
        return;
    uint64_t identity[2] = {stamp.device, stamp.inode};
    pthread_mutex_lock(&lock);
    table_put(&inputs, identity, sizeof identity, role);
    *table_find(&inputs, identity, sizeof identity) = role;
    pthread_mutex_unlock(&lock);
}

static file_role role_of(const char *path) {
    file_stamp stamp = file_stamp_of(path);
    uint64_t identity[2] = {stamp.device, stamp.inode};
    pthread_mutex_lock(&lock);
    const size_t *entry = table_find(&inputs, identity, sizeof identity);
    file_role role = entry ? (file_role)*entry : NOT_AN_INPUT;
    pthread_mutex_unlock(&lock);
    return role;
}

void output_begin(const arguments *given) {
    forced = argument(given, "force") != NULL;
    for (size_t i = 0; i < given->operand_count; i++)
        output_protect(given->operands[i]);
}

static void protect_tiles(arena *pool, const char *path) {
    set_role(path, PROTECTED);
    udim_set set = udim_find(pool, path);
    for (size_t i = 0; i < set.count; i++)
        set_role(set.tiles[i].path, PROTECTED);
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
    set_role(path, RELEASED);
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

/* Returns NULL if the file, which exists, may be replaced. */
static const char *reason_to_keep(const char *path, output_kind kind) {
    if (role_of(path) == PROTECTED)
        return "is one of the inputs";
    if (kind != OUTPUT_MADE_UP || image_is_marked(path))
        return NULL;
    return image_format_has_mark(image_format_of(path))
               ? "is not a picture that Veneer drew"
               : "exists, and only a PNG can show that Veneer made it (or a TGA, DDS or KTX2)";
}

bool output_check(const char *path, output_kind kind, veneer_error *error) {
    if (forced || !file_stamp_of(path).size || output_is_stream(path))
        return true;
    const char *reason = reason_to_keep(path, kind);
    return !reason ||
           fail(error, "%s: %s, so it is not overwritten; choose another name, or add --force",
                path, reason);
}

static bool encode_in_place(const char *path, const image *picture, image_encoding encoding,
                            image_file *encoded, veneer_error *error) {
    char *original = file_read(path, LIMIT_FILE_BYTES, &encoding.original.size, error);
    if (!original)
        return false;
    encoding.original.bytes = (const uint8_t *)original;
    bool done = image_encode_as(picture, &encoding, encoded, error);
    free(original);
    if (done || error->cause != VENEER_BAD_INPUT)
        return done || fail_within(error, "%s", path);
    veneer_error loss = *error;
    if (!forced)
        return fail(error, "%s: %s; choose another name, or add --force", path, loss.message);
    free(encoded->bytes);
    encoding.original = (span){0};
    return image_encode_as(picture, &encoding, encoded, error) || fail_within(error, "%s", path);
}

bool output_encode(const char *path, output_kind kind, const image *picture, image_content content,
                   int bits, image_file *encoded, veneer_error *error) {
    *encoded = (image_file){0};
    const image_encoding encoding = {output_format(path), content, bits,
                                     .marked = kind != OUTPUT_MAP};
    if (role_of(path) == RELEASED && !output_is_stream(path))
        return encode_in_place(path, picture, encoding, encoded, error);
    return image_encode_as(picture, &encoding, encoded, error) || fail_within(error, "%s", path);
}

bool output_write(const char *path, output_kind kind, const image *picture, veneer_error *error) {
    image_file encoded;
    bool written = output_encode(path, kind, picture, IMAGE_COLOR, 0, &encoded, error) &&
                   output_check(path, kind, error) &&
                   file_write(path, encoded.bytes, encoded.size, error);
    free(encoded.bytes);
    return written;
}
