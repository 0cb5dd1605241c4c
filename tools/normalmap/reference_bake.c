#include "normalmap/reference_bake.h"

#include "bake/bake.h"
#include "normalmap/reference_audit.h"
#include "normalmap/sample.h"
#include "normalmap/survey.h"

enum { SURVEY_SAMPLES = 2048, TRIAL_RAYS = 4096 };

struct high_poly {
    projection rig;
    material_set *materials; /* for its own normal maps */
};

high_poly *high_poly_open(const model *low, const model *high, veneer_error *error) {
    high_poly *opened = memory_take(1, sizeof *opened);
    if (projection_begin(&(projection_desc){.low = low, .high = high, .distance = -1}, &opened->rig,
                         error))
        opened->materials = materials_load(high, &opened->rig.highs, MATERIAL_NORMAL, error);
    if (opened->materials)
        return opened;
    high_poly_close(opened);
    return NULL;
}

void high_poly_close(high_poly *opened) {
    materials_free(opened->materials);
    projection_free(&opened->rig);
    free(opened);
}

/* The part's number among the rig's low-poly parts, or their count if it is none of them. */
static uint32_t number_of(const projection *rig, const atlas_part *part) {
    uint32_t number = 0;
    while (number < rig->lows.parts.count &&
           rig->lows.parts.items[number].triangles != part->triangles)
        number++;
    return number;
}

bool high_poly_covers(const high_poly *source, const atlas_part *part) {
    return number_of(&source->rig, part) < source->rig.lows.parts.count;
}

/* Marks the shells that the bake shows in `reached`. */
static bool bake_normals(const bake_desc *desc, bool *reached, image *normals,
                         veneer_error *error) {

    bake_result result;
    bool baked = bake_maps(desc, &result, error) &&
                 (result.counts.missed * 2 < result.counts.rays ||
                  fail(error, "most rays from the mesh miss the high-poly; the two must be in the "
                              "same place, at the same scale"));
    *normals = result.maps[BAKE_OBJECT];
    result.maps[BAKE_OBJECT] = (image){0};
    const uint16_t *missed = result.maps[BAKE_MISSES].pixels;
    for (int i = 0; baked && i < normals->width * normals->height; i++) {
        if (missed[i])
            image_set(normals, i % normals->width, i / normals->width, (float[4]){0});
        if (result.shells[i])
            reached[result.shells[i] - 1] = true;
    }
    bake_result_free(&result);
    return baked;
}

/* The angles from a sample of the map's texels to what the rig's rays find there, summed under the
 * flips that fit best. */
static double sample_distance(const projection *rig, const uint32_t *numbers,
                              const map_reading *map) {
    const double max_degrees = 25;
    double sums[FLIP_COUNT] = {0};
    for (uint32_t i = 0; i < TRIAL_RAYS; i++) {
        int x, y;
        sample_place(map->picture, i, &x, &y);
        texel_pair pair = {.owner = atlas_owner(map->layout, x, y),
                           .stored = encoding_direction(map->encoding, map->picture, x, y)};
        if (!pair.owner)
            continue;
        atlas_weights(map->layout, pair.owner, x, y, pair.weights);
        low_point point = {.part = numbers[pair.owner->part], .triangle = pair.owner->triangle};
        memcpy(point.weights, pair.weights, sizeof point.weights);
        high_point found;
        project_points(rig, &point, 1, &found);
        if (found.missed || !found.hit.part)
            continue;
        vector truth = part_normal_to_local(&rig->lows.parts.items[point.part], found.normal);
        for (map_flips flips = 0; flips < FLIP_COUNT; flips++) {
            vector mapped = reference_mapped_normal(map, &pair, (chart_flips){flips, NULL});
            sums[flips] += fmin(degrees_of(vector_minus(mapped, truth)), max_degrees);
        }
    }
    return fmin(fmin(sums[FLIP_NONE], sums[FLIP_GREEN]), fmin(sums[FLIP_RED], sums[FLIP_BOTH]));
}

/* Most bakers aim their rays along the smoothed normals, which skews details. Veneer does not. The
 * result shares all that `rig` points to. */
static projection aim_like_map(const projection *rig, const uint32_t *numbers, const atlas *layout,
                               const image *picture) {
    survey colors = survey_take(picture, layout->inside, SURVEY_SAMPLES);
    const map_reading map = {picture, layout, colors.kind, colors.encoding, AXES_IDENTITY};
    projection skewed = *rig;
    skewed.smoothed_rays = true;
    return sample_distance(&skewed, numbers, &map) < sample_distance(rig, numbers, &map) ? skewed
                                                                                         : *rig;
}

bool reference_bake(const high_poly *source, const atlas_part *parts, size_t count,
                    const atlas *layout, const image *picture, map_reference *reference,
                    veneer_error *error) {
    *reference = (map_reference){0};
    uint32_t *numbers = memory_take(count, sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        numbers[i] = number_of(&source->rig, &parts[i]);
    bool *reached = memory_take(source->rig.shells.count, sizeof *reached);
    projection rig = aim_like_map(&source->rig, numbers, layout, picture);
    bake_desc desc = {.rig = &rig,
                      .layout = layout,
                      .parts = numbers,
                      .materials = source->materials,
                      .wanted = {[BAKE_OBJECT] = true, [BAKE_MISSES] = true},
                      .type = IMAGE_U16,
                      .samples = 1,
                      .wants_shells = true};
    bool baked = bake_normals(&desc, reached, &reference->normals, error) &&
                 reference_audit(&source->rig, layout, numbers, reached, reference, error);
    free(reached);
    free(numbers);
    return baked;
}
