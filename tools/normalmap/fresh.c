#include "normalmap/fresh.h"

#include "bake/bake.h"

static uint32_t number_in(const projection *rig, const atlas_part *part) {
    uint32_t number = 0;
    while (number < rig->lows.parts.count &&
           rig->lows.parts.items[number].triangles != part->triangles)
        number++;
    return number;
}

bool fresh_has_part(const projection *rig, const atlas_part *part) {
    return number_in(rig, part) < rig->lows.parts.count;
}

bool fresh_bake(const projection *rig, const atlas_part *parts, size_t count, const atlas *layout,
                image *normals, veneer_error *error) {
    uint32_t *numbers = memory_take(count, sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        numbers[i] = number_in(rig, &parts[i]);
    bake_desc desc = {.rig = rig,
                      .layout = layout,
                      .parts = numbers,
                      .wanted = {[BAKE_OBJECT] = true, [BAKE_MISSES] = true},
                      .type = IMAGE_U16,
                      .samples = 1};
    bake_result result;
    bool baked = bake_maps(&desc, &result, error) &&
                 (result.counts.missed * 2 < result.counts.rays ||
                  fail(error, "most rays from the mesh miss the high-poly; the two must be in the "
                              "same place, at the same scale"));
    *normals = result.maps[BAKE_OBJECT];
    result.maps[BAKE_OBJECT] = (image){0};
    const uint16_t *missed = result.maps[BAKE_MISSES].pixels;
    for (int i = 0; baked && i < layout->width * layout->height; i++)
        if (missed[i])
            image_set(normals, i % layout->width, i / layout->width, (float[4]){0});
    bake_result_free(&result);
    free(numbers);
    return baked;
}
