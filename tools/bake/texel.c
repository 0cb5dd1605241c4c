#include "bake/texel.h"

#include "bake/dither.h"
#include "base/color.h"

/* With a shader, each quarter of the texel is a patch, for which its middle sample stands. */
static void add_to_quarter(const texel_context *context, texel *at, const high_point *found) {
    double place = (at->sums.samples - 0.5) * MOST_PATCHES / context->desc->samples;
    int *count = &at->sums.patch_count;
    if (*count <= (int)place && at->sums.hits > *count * context->desc->samples / MOST_PATCHES)
        at->patch_samples[(*count)++] = 0;
    if (at->patch_samples[*count - 1]++ == 0 || place - floor(place) <= 0.5)
        at->patches[*count - 1] = (material_patch){.first = found->hit, .normal = found->normal};
}

static void add_to_patch(const texel_context *context, texel *at, const high_point *found) {
    const material_set *materials = context->desc->materials;
    int *count = &at->sums.patch_count, patch = 0;
    while (patch < *count &&
           !patch_extend(materials, &found->hit, found->normal, &at->patches[patch]))
        patch++;
    if (patch == MOST_PATCHES) {
        patch = at->sums.samples % MOST_PATCHES;
    } else if (patch == *count) {
        patch_begin(materials, &found->hit, found->normal, at->place.owner->steps,
                    &at->patches[patch]);
        at->patch_samples[(*count)++] = 0;
    }
    at->patch_samples[patch]++;
}

/* Traces one fan of the texel's rays. */
static void add_surroundings(const texel_context *context, texel *at, const high_point *found) {
    const bake_desc *desc = context->desc;
    ray_fan fan = fan_create(&context->around, at->sums.fans++, context->fan_count,
                             fan_turns_of_texel(at->x, at->y), desc->occlusion_length);
    if (context->traces_occlusion) {
        fan_view traced;
        if (!at->known_openness)
            fans_find_openness(desc->rig, &found, 1, fan, &traced);
        const fan_view *own = at->known_openness ? at->known_openness : &traced;
        at->sums.openness += own->share;
        at->sums.bend = vector_add(at->sums.bend, own->bend, 1);
    }
    fan.length = desc->thickness_length;
    if (desc->wanted[BAKE_THICKNESS])
        at->sums.thickness += fan_thickness(desc->rig, found, fan);
}

void texel_add(const texel_context *context, texel *at, const laid_triangle *on,
               const low_point *point, const high_point *found) {
    const bake_desc *desc = context->desc;
    texel_sums *sums = &at->sums;
    sums->samples++;
    sums->misses += found->missed;
    if (!at->place.is_within) {
        frame axes = samples_frame(on, point->weights);
        double share = 1.0 / at->sample_count;
        sums->axes = (frame){vector_add(sums->axes.tangent, axes.tangent, share),
                             vector_add(sums->axes.bitangent, axes.bitangent, share),
                             vector_add(sums->axes.normal, axes.normal, share)};
    }
    if (!found->hit.part)
        return;
    sums->hits++;
    sums->normal = vector_add(sums->normal, found->normal, 1);
    sums->position = vector_add(sums->position, found->position, 1);
    sums->height += found->height;

    uint32_t number = shell_number(&desc->rig->shells, found->hit.part, found->hit.triangle);
    bool is_leader = sums->part == found->hit.part && sums->shell == number;
    if (!is_leader && desc->reached)
        coverage_add_shell(desc->reached, number);
    if (!sums->lead) {
        sums->part = found->hit.part;
        sums->shell = number;
    }
    sums->lead += is_leader || !sums->lead ? 1 : -1;

    if (context->reads_material)
        (desc->shader.evaluate ? add_to_quarter : add_to_patch)(context, at, found);
    /* The fans are spread evenly over the samples. */
    while ((context->traces_occlusion || desc->wanted[BAKE_THICKNESS]) &&
           sums->fans * at->sample_count < sums->samples * context->fan_count)
        add_surroundings(context, at, found);
}

void texel_list_points(const texel *at, material_point *points) {
    for (int i = 0; i < at->sums.patch_count; i++) {
        const ray_hit *hit = &at->patches[i].first;
        points[i] = (material_point){
            .node = hit->part->node, .part = hit->part->number, .triangle = hit->triangle};
        memcpy(points[i].weights, hit->weights, sizeof hit->weights);
        for (int side = 0; side < 2; side++)
            vector_store(vector_scale(at->place.owner->steps[side], 1 / sqrt(at->sums.patch_count)),
                         points[i].steps[side]);
    }
}

static void add_value(material_value *sum, const material_value *value, float weight) {
    for (int i = 0; i < 3; i++) {
        sum->color[i] += weight * value->color[i];
        sum->normal[i] += weight * value->normal[i];
        sum->emissive[i] += weight * value->emissive[i];
    }
    sum->alpha += weight * value->alpha;
    sum->roughness += weight * value->roughness;
    sum->metallic += weight * value->metallic;
    sum->occlusion += weight * value->occlusion;
}

static material_value mean_material(const texel_context *context, const texel *at,
                                    const material_value *shaded) {
    material_value mean = {0};
    for (int i = 0; i < at->sums.patch_count; i++) {
        const material_patch *patch = &at->patches[i];
        double share = (double)at->patch_samples[i] / at->sums.hits;
        material_value value =
            shaded ? shaded[i] : patch_evaluate(context->desc->materials, patch, share);
        vector normal = vector_unit(vector_load(value.normal));
        /* A shader does not know which faces were turned. */
        const ray_hit *hit = &patch->first;
        bool is_turned = !hit->front || part_has_mark(hit->part, hit->triangle, MARK_TURNED);
        vector_store(
            vector_scale(normal, is_turned && vector_dot(normal, patch->normal) < 0 ? -1 : 1),
            value.normal);
        add_value(&mean, &value, (float)share);
    }
    return mean;
}

static vector grey(double level) {
    return (vector){level, level, level};
}

static vector encode_direction(vector direction) {
    return vector_add(grey(0.5), direction, 0.5);
}

static vector encode_in_frame(const bake_desc *desc, const frame *axes, vector direction) {
    vector local = frame_to_tangent(axes, direction);
    local = vector_is_zero(local) ? (vector){0, 0, 1} : local;
    local.y *= desc->directx ? -1 : 1;
    return encode_direction(local);
}

static vector encode_color(const bake_desc *desc, const float color[3], double scale) {
    if (desc->material_type == IMAGE_F32)
        return vector_load(color);
    return (vector){srgb_from_linear((float)(color[0] / scale)),
                    srgb_from_linear((float)(color[1] / scale)),
                    srgb_from_linear((float)(color[2] / scale))};
}

static double share_between(double value, double least, double most) {
    return most > least ? (value - least) / (most - least) : 0.5;
}

static vector encode_position(const vector bounds[2], vector position) {
    return (vector){share_between(position.x, bounds[0].x, bounds[1].x),
                    share_between(position.y, bounds[0].y, bounds[1].y),
                    share_between(position.z, bounds[0].z, bounds[1].z)};
}

/* Steps through the colour cube by the R3 sequence, which keeps any number of colours far apart. */
static vector id_color(uint32_t number) {
    return (vector){fmod(0.9 + number * 0.8191725134, 1), fmod(0.1 + number * 0.6710436067, 1),
                    fmod(0.1 + number * 0.5497004779, 1)};
}

/* A texel's sums as means. */
typedef struct texel_means {
    frame axes;
    vector normal; /* of unit length */
    material_value material;
    double per_hit, per_fan;
} texel_means;

static vector value_of(const texel_context *context, const texel *at, const texel_means *mean,
                       bake_map map) {
    const bake_desc *desc = context->desc;
    const texel_sums *sums = &at->sums;
    const material_value *material = &mean->material;
    switch (map) {
    case BAKE_NORMAL:
        return encode_in_frame(desc, &mean->axes, mean->normal);
    case BAKE_OBJECT:
        return encode_direction(part_normal_to_local(
            &desc->rig->lows.parts.items[at->place.owner->part], mean->normal));
    case BAKE_BENT: /* a trace of the normal remains where every ray is blocked */
        return encode_in_frame(desc, &mean->axes,
                               vector_add(mean->normal, sums->bend, 0.999 * mean->per_fan));
    case BAKE_OCCLUSION:
        return grey(material->occlusion);
    case BAKE_THICKNESS:
        return grey(sums->hits ? sums->thickness * mean->per_fan : 1);
    case BAKE_POSITION:
        return encode_position(desc->rig->bounds, vector_scale(sums->position, mean->per_hit));
    case BAKE_MISSES:
        return grey((double)sums->misses / sums->samples);
    case BAKE_COLOR:
        return encode_color(desc, material->color, 1);
    case BAKE_ROUGHNESS:
        return grey(material->roughness);
    case BAKE_METALLIC:
        return grey(material->metallic);
    case BAKE_EMISSIVE:
        return encode_color(desc, material->emissive, context->result->emissive_scale);
    case BAKE_OPACITY:
        return grey(desc->misses_are_opaque ? material->alpha
                                            : (double)material->alpha * sums->hits / sums->samples);
    case BAKE_ORM:
        return (vector){material->occlusion, material->roughness, material->metallic};
    default:
        return sums->part ? id_color(sums->part->id) : grey(0);
    }
}

void texel_store(const texel_context *context, const texel *at, const material_value *shaded) {
    const bake_desc *desc = context->desc;
    const texel_sums *sums = &at->sums;
    static const material_value plain = {
        .color = {1, 1, 1}, .alpha = 1, .roughness = 0.5f, .occlusion = 1};
    texel_means mean;
    mean.axes =
        at->place.is_within ? samples_frame(at->place.owner, at->place.weights) : sums->axes;
    mean.material = sums->patch_count ? mean_material(context, at, shaded) : plain;
    mean.normal = sums->patch_count ? vector_load(mean.material.normal) : sums->normal;
    /* The normal of a single sample has unit length already. */
    if (sums->patch_count || sums->hits != 1)
        mean.normal = vector_unit(vector_is_zero(mean.normal) ? mean.axes.normal : mean.normal);
    mean.per_hit = sums->hits ? 1.0 / sums->hits : 0;
    mean.per_fan = sums->fans ? 1.0 / sums->fans : 0;

    size_t index = (size_t)at->y * (size_t)desc->layout->width + (size_t)at->x;
    context->has_hits[index] = sums->hits > 0;
    if (context->result->shells && sums->part)
        context->result->shells[index] = sums->shell + 1;
    raw_maps_set(&context->raw, index, sums->height * mean.per_hit,
                 sums->hits ? sums->openness * mean.per_fan : 1, mean.normal);
    for (const bake_map *map = context->maps; map < context->maps + context->map_count; map++)
        texel_write(&context->result->maps[*map], at->x, at->y, value_of(context, at, &mean, *map),
                    *map < BAKE_MISSES);
}
