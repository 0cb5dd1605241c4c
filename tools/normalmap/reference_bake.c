#include "normalmap/reference_bake.h"

#include "bake/bake.h"
#include "normalmap/reference_audit.h"
#include "normalmap/survey.h"

enum { SURVEY_SAMPLES = 2048 };

/* A map that is this close to one bake cannot be much closer to the other. */
static const double CLOSE_DEGREES = 0.1;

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
static bool bake_normals(bake_desc desc, bool smoothed_rays, bool *reached, image *normals,
                         veneer_error *error) {
    /* The copy shares all that the rig points to. */
    projection rig = *desc.rig;
    rig.smoothed_rays = smoothed_rays;
    desc.rig = &rig;
    bake_result result;
    bool baked = bake_maps(&desc, &result, error) &&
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

/* Tries rays along the smoothed normals, as most bakers aim them, and then Veneer's own. */
static bool bake_closest(bake_desc desc, const image *picture, bool *reached,
                         map_reference *reference, veneer_error *error) {
    survey colors = survey_take(picture, desc.layout->inside, SURVEY_SAMPLES);
    const map_reading map = {picture, desc.layout, colors.kind, colors.encoding, AXES_IDENTITY};
    if (!bake_normals(desc, true, reached, &reference->normals, error))
        return false;
    double skewed_degrees = reference_distance(&map, reference);
    if (skewed_degrees < CLOSE_DEGREES)
        return true;
    map_reference straight = {0};
    bool baked = bake_normals(desc, false, reached, &straight.normals, error);
    if (baked && reference_distance(&map, &straight) < skewed_degrees) {
        reference_free(reference);
        *reference = straight;
    } else {
        reference_free(&straight);
    }
    return baked;
}

bool reference_bake(const high_poly *source, const atlas_part *parts, size_t count,
                    const atlas *layout, const image *picture, map_reference *reference,
                    veneer_error *error) {
    *reference = (map_reference){0};
    uint32_t *numbers = memory_take(count, sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        numbers[i] = number_of(&source->rig, &parts[i]);
    bool *reached = memory_take(source->rig.shells.count, sizeof *reached);
    bake_desc desc = {.rig = &source->rig,
                      .layout = layout,
                      .parts = numbers,
                      .materials = source->materials,
                      .wanted = {[BAKE_OBJECT] = true, [BAKE_MISSES] = true},
                      .type = IMAGE_U16,
                      .samples = 1,
                      .wants_shells = true};
    bool baked = bake_closest(desc, picture, reached, reference, error) &&
                 reference_audit(&source->rig, layout, numbers, reached, reference, error);
    free(reached);
    free(numbers);
    return baked;
}
