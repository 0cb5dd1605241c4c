#include "input/folder.h"

#include "base/file.h"
#include "base/text.h"
#include "base/udim.h"
#include "image/image.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>

typedef ARRAY(named_map) map_list;

static const char *path_of(arena *pool, const folder_contents *found, const char *file) {
    return arena_format(pool, "%s%s", found->folder, file);
}

/* How likely the folder's maps are to belong to this file. Zero if it is not a model; a low-poly
 * model ranks highest. */
static size_t model_rank(const char *file) {
    static const char *const formats[] = {".ply", ".dae", ".obj", ".fbx", ".gltf", ".glb"};
    size_t detail = !file ? 0 : strcasestr(file, "low") ? 2 : !strcasestr(file, "high");
    for (size_t i = 0; file && i < COUNT_OF(formats); i++)
        if (text_has_suffix(file, formats[i]))
            return 1 + i + detail * COUNT_OF(formats);
    return 0;
}

/* A UDIM set goes by its first tile. */
static bool is_later_tile(arena *pool, const char *path) {
    udim_set tiles = udim_find(pool, path);
    return tiles.count && strcmp(path_name(tiles.tiles[0].path), path_name(path)) != 0;
}

static bool holds_textures(const char *name) {
    return text_same_letters(name, "textures") || text_same_letters(name, "tex") ||
           text_same_letters(name, "maps");
}

/* `inner` is "" or a folder's name with a slash. */
static bool list_files(arena *pool, folder_contents *found, const char *inner, map_list *maps) {
    struct dirent **entries;
    int count = scandir(path_of(pool, found, inner), &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *file = arena_format(pool, "%s%s", inner, entries[i]->d_name);
        bool hidden = *entries[i]->d_name == '.';
        free(entries[i]);
        if (hidden)
            continue;
        if (image_has_extension(file) && !is_later_tile(pool, path_of(pool, found, file)))
            ARRAY_PUSH(*maps)->file = file;
        else if (model_rank(file) > model_rank(found->model))
            found->model = file;
        else if (holds_textures(file))
            list_files(pool, found, arena_format(pool, "%s/", file), maps);
    }
    if (count >= 0)
        free((void *)entries);
    return count >= 0;
}

/* Chooses between two files for one slot. No suffix comes before any suffix, and LOD0 before LOD1.
 * If all else is equal, the larger file has more pixels or less compression. */
static bool is_better(arena *pool, const folder_contents *found, const named_map *map,
                      const named_map *other) {
    if (!other)
        return true;
    if (strcmp(map->suffix, other->suffix) != 0)
        return strcmp(map->suffix, other->suffix) < 0;
    if (map->meaning->rank != other->meaning->rank)
        return map->meaning->rank > other->meaning->rank;
    return file_stamp_of(path_of(pool, found, map->file)).size >
           file_stamp_of(path_of(pool, found, other->file)).size;
}

static void join_set(arena *pool, folder_contents *found, const named_map *map) {
    map_set *set = found->sets, *end = set + found->set_count;
    while (set < end && strcmp(set->name, map->set) != 0)
        set++;
    found->set_count += set == end;
    set->name = map->set;
    set->map_count++;
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (map->meaning->fills[slot] && is_better(pool, found, map, set->slots[slot]))
            set->slots[slot] = map;
}

static int largest_first(const void *first, const void *second) {
    const map_set *a = first, *b = second;
    return a->map_count == b->map_count ? strcmp(a->name, b->name)
                                        : (a->map_count < b->map_count ? 1 : -1);
}

bool folder_read(const char *path, arena *pool, folder_contents *found, veneer_error *error) {
    *found = (folder_contents){
        .folder = arena_format(pool, "%s%s", path, text_has_suffix(path, "/") ? "" : "/")};
    map_list maps = {0};
    if (!list_files(pool, found, "", &maps))
        return fail(error, "%s: cannot read this folder: %s", path, strerror(errno));
    found->maps = arena_take(pool, maps.count, sizeof *found->maps);
    found->sets = arena_take(pool, maps.count, sizeof *found->sets);
    for (; found->map_count < maps.count; found->map_count++)
        found->maps[found->map_count] = maps.items[found->map_count];
    free(maps.items);
    map_names_read(pool, found->maps, found->map_count);
    for (const named_map *map = found->maps; map < found->maps + found->map_count; map++)
        if (map->meaning && map->meaning->rank)
            join_set(pool, found, map);
    qsort(found->sets, found->set_count, sizeof *found->sets, largest_first);
    return found->set_count ||
           fail(error,
                "%s: is a folder, but holds no texture set: expected images with names such as "
                "brick_color.png, brick_normal.png and brick_roughness.png, found %s",
                path, found->map_count ? "none so named" : "no image");
}
