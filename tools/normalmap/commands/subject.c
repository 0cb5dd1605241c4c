#include "normalmap/commands/subject.h"

#include "atlas/tiles.h"
#include "base/file.h"
#include "base/text.h"
#include "cli/model_option.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "codec/encode.h"

#include <errno.h>
#include <fts.h>
#include <string.h>
#include <sys/stat.h>

static const model *load_model(subject_list *list, const char *path, veneer_error *error) {
    model *loaded = model_option_load(path, error);
    if (loaded)
        *ARRAY_PUSH(list->models) = loaded;
    return loaded;
}

static const texture_desc *normal_map_of(const model *loaded, const model_part *part) {
    const role_value *role = &loaded->materials[part->material].roles[VENEER_ROLE_NORMAL_MAP];
    return role->stated && role->texture.file ? &role->texture : NULL;
}

static bool same_file(const char *a, const char *b) {
    file_stamp first = file_stamp_of(a), second = file_stamp_of(b);
    return first.inode ? first.device == second.device && first.inode == second.inode
                       : strcmp(a, b) == 0;
}

static bool same_image(const texture_desc *a, const texture_desc *b) {
    return a && (a->bytes || b->bytes ? a->bytes == b->bytes : same_file(a->file, b->file));
}

static bool is_chosen(const subject_list *list, const model *loaded, const model_part *part) {
    return !list->material || strcmp(loaded->materials[part->material].name, list->material) == 0;
}

/* Lays the map on the parts whose material names it, or on all the parts if no material does. */
static void lay_on(subject_list *list, subject *map, const model *loaded, const char *path) {
    map->low = loaded;
    map->mesh_label = path;
    map->origin.mesh = map->origin.image && loaded != list->mesh ? NULL : path;
    map->origin.material = list->material;
    map->parts = arena_take(&list->memory, loaded->part_count, sizeof *map->parts);
    for (int pass = 0; pass < 2 && !map->part_count; pass++) {
        for (const model_part *part = loaded->parts; part < loaded->parts + loaded->part_count;
             part++) {
            const texture_desc *texture = normal_map_of(loaded, part);
            bool named = same_image(texture, &map->texture);
            map->origin.uv_set = named ? texture->uv_set : map->origin.uv_set;
            if (is_chosen(list, loaded, part) && (named || pass))
                map->parts[map->part_count++] =
                    (atlas_part){&part->triangles, named ? texture : NULL, 0};
        }
    }
}

static bool reaches_tile(const atlas_part *part, int udim) {
    int uv_set = part->texture ? part->texture->uv_set : 0;
    for (uint32_t i = 0; part->triangles->uvs[uv_set] && i < part->triangles->index_count / 3; i++)
        if (udim_of_triangle(part->triangles, uv_set, i) == udim)
            return true;
    return false;
}

/* A tile that the mesh does not reach is judged without it. */
static void add_tile(subject_list *list, const subject *whole, const char *pattern,
                     udim_tile tile) {
    for (size_t i = 0; i < list->subjects.count; i++)
        if (list->subjects.items[i].low == whole->low &&
            list->subjects.items[i].origin.udim == tile.number &&
            same_file(list->subjects.items[i].origin.file, tile.path))
            return;
    subject *map = ARRAY_PUSH(list->subjects);
    *map = *whole;
    map->texture.file = map->origin.file = tile.path;
    map->origin.tiles = pattern;
    map->origin.udim = tile.number;
    map->parts = arena_take(&list->memory, whole->part_count, sizeof *map->parts);
    map->part_count = 0;
    for (const atlas_part *part = whole->parts; part && part < whole->parts + whole->part_count;
         part++)
        if (reaches_tile(part, tile.number))
            map->parts[map->part_count++] =
                (atlas_part){part->triangles, part->texture, tile.number};
    map->mesh_label = map->part_count ? map->mesh_label : NULL;
    output_protect(tile.path);
}

static void add_subject(subject_list *list, const subject *map) {
    udim_set set = map->texture.bytes ? (udim_set){0} : udim_find(&list->memory, map->texture.file);
    for (size_t i = 0; i < set.count; i++)
        add_tile(list, map, set.pattern, set.tiles[i]);
    if (!set.count)
        *ARRAY_PUSH(list->subjects) = *map;
}

static void add_file(subject_list *list, const char *path, bool from_folder) {
    output_protect(path);
    subject map = {.from_folder = from_folder};
    map.texture.file = map.origin.file = arena_string(&list->memory, path);
    if (list->mesh)
        lay_on(list, &map, list->mesh, list->mesh_path);
    add_subject(list, &map);
}

static void add_model_map(subject_list *list, const model *loaded, const char *path,
                          const texture_desc *texture) {
    subject *map =
        &(subject){.texture = *texture, .origin.file = texture->file, .from_model = true};
    if (texture->bytes) {
        const char *colon = strrchr(texture->file, ':');
        map->origin.file = path;
        map->origin.image = colon && colon[1] == ' ' ? colon + 2 : texture->file;
    }
    lay_on(list, map, list->mesh ? list->mesh : loaded, list->mesh ? list->mesh_path : path);
    add_subject(list, map);
}

static bool add_model(subject_list *list, const char *path, veneer_error *error) {
    const model *loaded = load_model(list, path, error);
    if (!loaded || !model_option_check_material(loaded, list->material, path, error))
        return false;
    size_t first = list->subjects.count;
    for (const model_part *part = loaded->parts; part < loaded->parts + loaded->part_count;
         part++) {
        const texture_desc *texture = normal_map_of(loaded, part);
        bool is_new = texture && is_chosen(list, loaded, part);
        for (size_t i = first; is_new && i < list->subjects.count; i++)
            is_new = !same_image(texture, &list->subjects.items[i].texture);
        if (is_new)
            add_model_map(list, loaded, path, texture);
    }
    for (size_t i = 0; list->subjects.count == first && i < loaded->warning_count; i++)
        print_message("%s", loaded->warnings[i]);
    return list->subjects.count > first ||
           fail(error, "%s: names no normal map; give the map itself, and this model as --mesh",
                path);
}

static bool is_earlier_report(const subject_list *list, const char *path) {
    return list->report && same_file(path, list->report) && image_is_marked(path);
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool add_folder(subject_list *list, const char *path, veneer_error *error) {
    size_t first = list->subjects.count;
    char *roots[] = {arena_string(&list->memory, path), NULL};
    FTS *walk = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    if (!walk)
        return fail(error, "%s: cannot open: %s", path, strerror(errno));
    bool whole = true;
    for (FTSENT *entry = fts_read(walk); entry; entry = fts_read(walk)) {
        bool is_file = (entry->fts_info == FTS_F || entry->fts_info == FTS_SLNONE) &&
                       !is_earlier_report(list, entry->fts_path);
        if (entry->fts_level > 0 && entry->fts_name[0] == '.')
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR ||
                 entry->fts_info == FTS_NS)
            whole = fail(error, "%s: cannot open: %s", entry->fts_path, strerror(entry->fts_errno));
        else if (is_file && image_has_extension(entry->fts_name))
            add_file(list, entry->fts_path, true);
    }
    fts_close(walk);
    return whole && (list->subjects.count > first || fail(error, "%s: holds no image", path));
}

bool subjects_add(subject_list *list, const char *path, veneer_error *error) {
    if (path_is_folder(path))
        return add_folder(list, path, error);
    if (model_has_extension(path))
        return add_model(list, path, error);
    if (list->material && !list->mesh)
        return fail(error, "--material: picks parts of a model, so it needs --mesh");
    add_file(list, path, false);
    return true;
}

bool subjects_begin(subject_list *list, const char *mesh_path, const char *material,
                    veneer_error *error) {
    *list = (subject_list){.mesh_path = mesh_path, .material = material};
    if (!mesh_path)
        return true;
    list->mesh = load_model(list, mesh_path, error);
    return list->mesh && model_option_check_material(list->mesh, material, mesh_path, error);
}

bool subjects_add_high(subject_list *list, const char *path, veneer_error *error) {
    const model *high = load_model(list, path, error), *low = NULL;
    for (size_t i = 0; high && i < list->subjects.count; i++) {
        subject *map = &list->subjects.items[i];
        if (!map->low)
            return fail(error, "--high: %s needs its low-poly too; give it with --mesh MODEL",
                        map->texture.file);
        if (!map->mesh_label)
            continue;
        if (map->low != low) {
            low = map->low;
            high_poly *opened = high_poly_open(low, high, error);
            if (!opened)
                return fail_within(error, "%s", path);
            *ARRAY_PUSH(list->highs) = opened;
        }
        map->high = list->highs.items[list->highs.count - 1];
        map->origin.high = path;
        size_t kept = 0;
        for (size_t part = 0; part < map->part_count; part++)
            if (high_poly_covers(map->high, &map->parts[part]))
                map->parts[kept++] = map->parts[part];
        map->part_count = kept;
    }
    return high != NULL;
}

void subjects_free(subject_list *list) {
    for (size_t i = 0; i < list->highs.count; i++)
        high_poly_close(list->highs.items[i]);
    free(list->highs.items);
    for (size_t i = 0; i < list->models.count; i++)
        model_free(list->models.items[i]);
    free(list->models.items);
    free(list->subjects.items);
    arena_free(&list->memory);
}
