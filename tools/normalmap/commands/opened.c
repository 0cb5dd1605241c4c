#include "normalmap/commands/opened.h"

#include "normalmap/fresh.h"

static bool lay_out(const subject *map, opened_map *opened, veneer_error *error) {
    opened->layout = &opened->storage;
    if (!atlas_build(map->parts, map->part_count, opened->picture.width, opened->picture.height,
                     &opened->storage, error))
        return fail_within(error, "%s", map->mesh_label);
    if (map->rig && opened->layout->tiled)
        return fail(error, "%s: its UVs repeat the map many times, so no bake compares with it",
                    map->mesh_label);
    return !map->rig ||
           fresh_bake(map->rig, map->parts, map->part_count, opened->layout, &opened->fresh,
                      error) ||
           fail_within(error, "%s", map->origin.high);
}

bool subject_open(const subject *map, opened_map *opened, veneer_error *error) {
    *opened = (opened_map){0};
    const texture_desc *texture = &map->texture;
    image *picture = &opened->picture;
    if (texture->bytes ? !image_decode(texture->bytes, texture->size, texture->file, picture, error)
                       : !image_load(texture->file, picture, error))
        return false;
    if (map->mesh_label && !lay_out(map, opened, error))
        return false;
    return diagnose(picture, opened->layout, map->rig ? &opened->fresh : NULL, &opened->found,
                    error) ||
           fail_within(error, "%s", texture->file);
}

void subject_close(opened_map *opened) {
    diagnosis_free(&opened->found);
    atlas_free(&opened->storage);
    image_free(&opened->picture);
    image_free(&opened->fresh);
}
