#include "bake/patches.h"

/* The `pbr` plugin's depth of a bump map from white to black, as a share of the map's width. */
static const double BUMP_DEPTH = 0.04;

static const uint32_t *corners_of(const ray_hit *hit) {
    return &hit->part->triangles->indices[3 * (size_t)hit->triangle];
}

/* NULL if the material does not read that set. A mesh with no second set uses its first. */
static const float (*uvs_of(const part_material *own, const ray_hit *hit, int uv_set))[2] {
    const mesh *triangles = hit->part->triangles;
    return own->material->reads_uv_set[uv_set] ? triangles->uvs[triangles->uvs[uv_set] ? uv_set : 0]
                                               : NULL;
}

static void interpolate_uvs(const part_material *own, const ray_hit *hit, double sums[2][2]) {
    for (int uv_set = 0; uv_set < 2; uv_set++) {
        const float(*uvs)[2] = uvs_of(own, hit, uv_set);
        for (int i = 0; uvs && i < 3; i++)
            for (int axis = 0; axis < 2; axis++)
                sums[uv_set][axis] += (double)hit->weights[i] * uvs[corners_of(hit)[i]][axis];
    }
}

/* Adds all of a sample but its UVs. */
static void add_sample(const part_material *own, const ray_hit *hit, vector normal,
                       material_patch *patch) {
    const float(*colors)[4] = hit->part->triangles->colors;
    patch->count++;
    for (int i = 0; colors && i < 3; i++)
        for (int channel = 0; channel < 4; channel++)
            patch->color[channel] += hit->weights[i] * colors[corners_of(hit)[i]][channel];
    if (!own->tangents) {
        patch->normal = vector_add(patch->normal, normal, 1);
        return;
    }
    /* A normal map needs the frame as it is interpolated, with no vector made unit again. */
    vector interpolated = {0};
    for (size_t i = 0; i < 3; i++) {
        const float *tangent = own->tangents[3 * (size_t)hit->triangle + i];
        patch->tangent = vector_add(patch->tangent, vector_load(tangent), hit->weights[i]);
        interpolated = vector_add(interpolated, vector_load(hit->part->normals[corners_of(hit)[i]]),
                                  hit->weights[i]);
    }
    double side = vector_dot(interpolated, normal) < 0 ? -1 : 1; /* a turned face keeps its V */
    patch->normal = vector_add(patch->normal, interpolated, side);
    patch->handedness += side * own->tangents[3 * (size_t)hit->triangle][3];
}

void patch_begin(const material_set *set, const ray_hit *hit, vector normal, const vector steps[2],
                 material_patch *patch) {
    const part_material *own = materials_of_part(set, hit->part);
    *patch = (material_patch){.first = *hit};
    add_sample(own, hit, normal, patch);
    interpolate_uvs(own, hit, patch->uvs);
    if (!uvs_of(own, hit, 0) && !uvs_of(own, hit, 1))
        return;
    vector corners[3], gradients[3];
    part_corners(hit->part, hit->triangle, corners);
    triangle_gradients(corners, gradients);
    for (int uv_set = 0; uv_set < 2; uv_set++) {
        const float(*uvs)[2] = uvs_of(own, hit, uv_set);
        for (int i = 0; uvs && i < 3; i++)
            for (int side = 0; side < 2; side++)
                for (int axis = 0; axis < 2; axis++)
                    patch->uv_steps[uv_set][side][axis] +=
                        vector_dot(gradients[i], steps[side]) * uvs[corners_of(hit)[i]][axis];
    }
}

bool patch_extend(const material_set *set, const ray_hit *hit, vector normal,
                  material_patch *patch) {
    if (hit->part != patch->first.part)
        return false;
    const part_material *own = materials_of_part(set, hit->part);
    if (own->tangents && own->tangents[3 * (size_t)hit->triangle][3] !=
                             own->tangents[3 * (size_t)patch->first.triangle][3])
        return false;
    double uvs[2][2] = {0};
    interpolate_uvs(own, hit, uvs);
    for (int uv_set = 0; uv_set < 2; uv_set++) {
        for (int axis = 0; axis < 2; axis++) {
            double span =
                fabs(patch->uv_steps[uv_set][0][axis]) + fabs(patch->uv_steps[uv_set][1][axis]);
            /* The last term is for rounding, where the UVs do not change at all. */
            if (fabs(uvs[uv_set][axis] * patch->count - patch->uvs[uv_set][axis]) >
                (1.25 * span + 1e-6) * patch->count)
                return false;
        }
    }
    for (int uv_set = 0; uv_set < 2; uv_set++)
        for (int axis = 0; axis < 2; axis++)
            patch->uvs[uv_set][axis] += uvs[uv_set][axis];
    add_sample(own, hit, normal, patch);
    return true;
}

/* The area that a patch covers on one of its textures. */
static uv_area area_on(const material_patch *patch, const texture_desc *desc, double share) {
    uv_area area;
    for (int axis = 0; axis < 2; axis++) {
        area.centre[axis] = patch->uvs[desc->uv_set][axis] / patch->count;
        for (int side = 0; side < 2; side++)
            area.sides[side][axis] = patch->uv_steps[desc->uv_set][side][axis] * sqrt(share);
    }
    return texture_transform(desc, &area);
}

/* A map's slopes are along the image's axes. This turns them to the mesh's, as the renderer does:
 * by the transform's rotation and mirroring, without its scale. */
static vector turn_to_mesh(const texture_desc *desc, vector tilt) {
    if (!desc->transformed)
        return tilt;
    const float(*rows)[3] = desc->image_from_uv;
    double side = rows[0][0] * rows[1][1] < rows[0][1] * rows[1][0] ? -1 : 1;
    vector turn =
        vector_unit((vector){rows[0][0] + side * rows[1][1], rows[1][0] - side * rows[0][1], 0});
    turn.x = vector_is_zero(turn) ? 1 : turn.x;
    return (vector){turn.x * tilt.x + turn.y * tilt.y, side * (turn.x * tilt.y - turn.y * tilt.x),
                    tilt.z};
}

/* The normal of a bump map in tangent space, from the heights one texel to each side. */
static vector bump_tilt(const texture *heights, const texture_desc *desc, uv_area area) {
    double size[2], falls[2];
    texture_size(heights, size);
    uv_area axes = texture_transform(desc, &(uv_area){.sides = {{1, 0}, {0, 1}}});
    for (int axis = 0; axis < 2; axis++) {
        const double *along = axes.sides[axis];
        double step = 1 / greater(hypot(along[0] * size[0], along[1] * size[1]), 1e-12);
        float ends[2][4] = {0};
        for (int end = 0; end < 2; end++) {
            uv_area moved = area;
            moved.centre[0] += (end ? step : -step) * along[0];
            moved.centre[1] += (end ? step : -step) * along[1];
            texture_read(heights, desc, &moved, ends[end]);
        }
        falls[axis] = BUMP_DEPTH * (ends[0][0] - ends[1][0]) * size[0] / 2;
    }
    return (vector){falls[0], falls[1], 1};
}

static vector mapped_normal(const loaded_material *material, const material_patch *patch,
                            double share) {
    material_slot slot = material->textures[SLOT_NORMAL] ? SLOT_NORMAL : SLOT_HEIGHT;
    const texture_desc *desc = material->descs[slot];
    uv_area area = area_on(patch, desc, share);
    vector tilt;
    if (slot == SLOT_NORMAL) {
        float rgba[4] = {0.5f, 0.5f, 1};
        texture_read(material->textures[slot], desc, &area, rgba);
        tilt = turn_to_mesh(desc, vector_add((vector){-1, -1, -1}, vector_load(rgba), 2));
    } else {
        tilt = bump_tilt(material->textures[slot], desc, area);
    }
    vector normal = vector_scale(patch->normal, 1.0 / patch->count);
    vector tangent = vector_scale(patch->tangent, 1.0 / patch->count);
    vector bitangent = vector_scale(vector_cross(normal, tangent), patch->handedness < 0 ? -1 : 1);
    vector sideways = vector_add(vector_scale(tangent, tilt.x), bitangent, tilt.y);
    return vector_add(vector_scale(normal, tilt.z), sideways, material->normal_strength);
}

static bool are_read_alike(const texture_desc *a, const texture_desc *b) {
    return a->uv_set == b->uv_set && a->wrap[0] == b->wrap[0] && a->wrap[1] == b->wrap[1] &&
           !a->transformed && !b->transformed;
}

/* Reads the textures from SLOT_COLOR on. One that is missing reads as white. */
static void read_textures(const loaded_material *material, const material_patch *patch,
                          double share, float texels[SLOT_COUNT][4]) {
    for (material_slot slot = SLOT_COLOR; slot < SLOT_COUNT; slot++) {
        const texture *own = material->textures[slot];
        for (int i = 0; i < 4; i++)
            texels[slot][i] = 1;
        /* Occlusion, roughness and metalness are often packed in one image. */
        if (own && slot > SLOT_COLOR && own == material->textures[slot - 1] &&
            are_read_alike(material->descs[slot], material->descs[slot - 1])) {
            memcpy(texels[slot], texels[slot - 1], sizeof texels[slot]);
        } else if (own) {
            uv_area area = area_on(patch, material->descs[slot], share);
            texture_read(own, material->descs[slot], &area, texels[slot]);
        }
    }
}

material_value patch_evaluate(const material_set *set, const material_patch *patch, double share) {
    const part_material *own = materials_of_part(set, patch->first.part);
    const loaded_material *material = own->material;
    float texels[SLOT_COUNT][4], tint[4];
    read_textures(material, patch, share, texels);
    for (int i = 0; i < 4; i++)
        tint[i] =
            patch->first.part->triangles->colors ? (float)(patch->color[i] / patch->count) : 1;

    material_value value = material->factors;
    for (int i = 0; i < 3; i++) {
        value.color[i] *= tint[i] * texels[SLOT_COLOR][i];
        value.emissive[i] *= texels[SLOT_EMISSIVE][i];
    }
    value.alpha = material->is_opaque
                      ? 1
                      : value.alpha * tint[3] * texels[SLOT_COLOR][3] * texels[SLOT_OPACITY][0];
    value.roughness = material->by_glossiness
                          ? 1 - material->glossiness * texels[SLOT_GLOSSINESS][3]
                          : value.roughness * texels[SLOT_ROUGHNESS][1];
    value.metallic *= texels[SLOT_METALLIC][2];
    value.occlusion = 1 + material->factors.occlusion * (texels[SLOT_OCCLUSION][0] - 1);
    vector_store(own->tangents ? mapped_normal(material, patch, share) : patch->normal,
                 value.normal);
    return value;
}
