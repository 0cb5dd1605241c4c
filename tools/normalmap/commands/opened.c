#include "normalmap/commands/opened.h"

#include "image/signed_normals.h"
#include "normalmap/reference_bake.h"

static bool lay_out(const subject *map, opened_map *opened, veneer_error *error) {
    opened->layout = &opened->storage;
    if (!atlas_build(map->parts, map->part_count, opened->picture.width, opened->picture.height,
                     &opened->storage, error))
        return fail_within(error, "%s", map->mesh_label);
    if (map->high && opened->layout->tiled)
        return fail(error, "%s: its UVs repeat the map many times, so no bake compares with it",
                    map->mesh_label);
    return !map->high ||
           reference_bake(map->high, map->parts, map->part_count, opened->layout, &opened->picture,
                          &opened->reference, error) ||
           fail_within(error, "%s", map->origin.high);
}

bool subject_open(const subject *map, opened_map *opened, veneer_error *error) {
    *opened = (opened_map){0};
    const texture_desc *texture = &map->texture;
    image *picture = &opened->picture;
    if (texture->bytes ? !image_decode(texture->bytes, texture->size, texture->file, picture, error)
                       : !image_load(texture->file, picture, error))
        return false;
    bool is_signed = image_has_signed_normals(picture);
    if (is_signed)
        image_pack_signed_normals(picture);
    if (map->mesh_label && !lay_out(map, opened, error))
        return false;
    if (!diagnose(picture, opened->layout, map->high ? &opened->reference : NULL, &opened->found,
                  error))
        return fail_within(error, "%s", texture->file);
    opened->found.is_signed = is_signed;
    return true;
}

void subject_close(opened_map *opened) {
    diagnosis_free(&opened->found);
    atlas_free(&opened->storage);
    image_free(&opened->picture);
    reference_free(&opened->reference);
}
