#include "bake/raw.h"

bool raw_maps_create(const bake_desc *desc, raw_maps *raw, veneer_error *error) {
    size_t texels = (size_t)desc->layout->width * (size_t)desc->layout->height;
    bool height = desc->wanted[BAKE_HEIGHT], curvature = desc->wanted[BAKE_CURVATURE];
    bool occlusion = desc->wanted[BAKE_OCCLUSION] || desc->wanted[BAKE_ORM];
    *raw = (raw_maps){0};
    return (!height || (raw->heights = memory_try(texels, sizeof(float), error))) &&
           (!curvature || (raw->curvatures = memory_try(texels, sizeof(float), error))) &&
           (!occlusion || (raw->openness = memory_try(texels, sizeof(float), error))) &&
           (!(curvature || occlusion) ||
            (raw->normals = memory_try(texels, sizeof *raw->normals, error)));
}

void raw_maps_free(raw_maps *raw) {
    free(raw->heights);
    free(raw->curvatures);
    free(raw->openness);
    free(raw->normals);
    *raw = (raw_maps){0};
}
