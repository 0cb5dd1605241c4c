#include "bake/texel.h"

#include "base/color.h"

/* A radius of this share of the low-poly's diagonal is stored as 0.88. */
static const double CURVATURE_RADIUS = 0.02;

/* From 0 to 1, by the "lowbias32" hash. */
static double noise(const texel *at, uint32_t stream) {
    uint32_t bits = ((uint32_t)at->y << 15 | (uint32_t)at->x) + stream * 0x9e3779b9u;
    bits = (bits ^ bits >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return (bits ^ bits >> 16) * 0x1p-32;
}

low_point texel_point(const bake_desc *desc, const texel *at, double right, double down) {
    low_point point = {.part = desc->parts[at->owner->part], .triangle = at->owner->triangle};
    facet_weights(at->owner, at->centre[0] + right, at->centre[1] + down, point.weights);
    /* A sample may lie a little beyond the facet's edge, where its neighbour is much the same. */
    weights_limit(point.weights, -0.25);
    return point;
}

void texel_add(const bake_desc *desc, const hemisphere *around, texel *at,
               const high_point *found) {
    int sample = at->samples++;
    at->misses += found->missed;
    if (!found->hit.part)
        return;
    at->hits++;
    vector *sums = at->sums;
    sums[BAKE_NORMAL] = vector_add(sums[BAKE_NORMAL], found->normal, 1);
    sums[BAKE_HEIGHT].x += found->height;
    if (desc->wanted[BAKE_COLOR])
        sums[BAKE_COLOR] = vector_add(sums[BAKE_COLOR], paint_at(desc->colors, &found->hit), 1);
    if (!desc->wanted[BAKE_OCCLUSION] && !desc->wanted[BAKE_THICKNESS])
        return;
    /* Each sample takes its share of the texel's rays. */
    ray_fan fan = {around, sample, desc->samples, 2 * M_PI * noise(at, 0), desc->occlusion_length};
    if (desc->wanted[BAKE_OCCLUSION])
        sums[BAKE_OCCLUSION].x += fan_openness(desc->rig, found, fan);
    fan.length = desc->thickness_length;
    if (desc->wanted[BAKE_THICKNESS])
        sums[BAKE_THICKNESS].x += fan_thickness(desc->rig, found, fan);
}

/* How fast the normal turns between the points a texel to either side, which also sees the hard
 * edges that no vertex normal shows. */
static double mean_curvature(const bake_desc *desc, const texel *at) {
    low_point points[] = {texel_point(desc, at, -1, 0), texel_point(desc, at, 1, 0),
                          texel_point(desc, at, 0, -1), texel_point(desc, at, 0, 1)};
    high_point found[COUNT_OF(points)];
    project_points(desc->rig, points, COUNT_OF(points), found);
    double sum = 0;
    for (const high_point *pair = found; pair < found + COUNT_OF(points); pair += 2) {
        if (!pair[0].hit.part || !pair[1].hit.part)
            continue;
        vector apart = vector_add(pair[1].position, pair[0].position, -1);
        sum += vector_dot(vector_add(pair[1].normal, pair[0].normal, -1), apart) /
               (vector_dot(apart, apart) + 1e-300);
    }
    return sum / 2;
}

static vector grey(double level) {
    return (vector){level, level, level};
}

static vector normal_color(const bake_desc *desc, const texel *at, bake_map map) {
    double weights[3];
    facet_weights(at->owner, at->centre[0], at->centre[1], weights);
    weights_limit(weights, 0);
    frame axes = facet_frame(at->owner, weights, BASIS_FILE);
    const placed_part *part = &desc->rig->lows.parts.items[desc->parts[at->owner->part]];
    vector normal = part_normal_to_local(part, at->sums[BAKE_NORMAL]);
    if (vector_is_zero(normal))
        normal = vector_unit(axes.normal);
    if (map == BAKE_NORMAL) {
        normal = frame_to_tangent(&axes, normal);
        normal = vector_is_zero(normal) ? (vector){0, 0, 1} : normal;
        normal.y *= desc->directx ? -1 : 1;
    }
    return vector_add(grey(0.5), normal, 0.5);
}

static vector color_of(const bake_desc *desc, const texel *at, bake_map map) {
    vector mean = vector_scale(at->sums[map], at->hits ? 1.0 / at->hits : 0);
    switch (map) {
    case BAKE_NORMAL:
    case BAKE_OBJECT:
        return normal_color(desc, at, map);
    case BAKE_HEIGHT:
        return grey(0.5 + 0.5 * mean.x / desc->height_range);
    case BAKE_CURVATURE:
        return grey(0.5 + 0.5 * tanh(mean_curvature(desc, at) * CURVATURE_RADIUS *
                                     desc->rig->lows.diagonal));
    case BAKE_COLOR:
        return desc->type == IMAGE_F32
                   ? mean
                   : (vector){srgb_from_linear((float)mean.x), srgb_from_linear((float)mean.y),
                              srgb_from_linear((float)mean.z)};
    case BAKE_MISSES:
        return grey((double)at->misses / desc->samples);
    default:
        return grey(at->hits ? mean.x : 1);
    }
}

bool texel_store(const bake_desc *desc, const texel *at, image maps[BAKE_MAP_COUNT]) {
    bool in_range = true;
    for (bake_map map = 0; map < BAKE_MAP_COUNT; map++) {
        if (!desc->wanted[map])
            continue;
        float rgba[4] = {0};
        vector_store(color_of(desc, at, map), rgba);
        if (map == BAKE_HEIGHT && desc->type != IMAGE_F32)
            in_range = rgba[0] >= 0 && rgba[0] <= 1;
        /* Rounding is then right on average. Colours are left exact, since they may be IDs. */
        for (uint32_t i = 0; desc->type == IMAGE_U8 && map != BAKE_COLOR && i < 3; i++)
            rgba[i] += (float)(noise(at, i + 1) - 0.5) * 0.998f / 255;
        image_set(&maps[map], at->x, at->y, rgba);
    }
    return in_range;
}
