#include "bake/material.h"

#include "base/parallel.h"

/* The `pbr` plugin's value for a material that states none. */
static const float DEFAULT_ROUGHNESS = 0.5f;

static const struct {
    int role;
    uint32_t content;
    unsigned fields; /* that need it */
} slots[SLOT_COUNT] = {
    [SLOT_NORMAL] = {VENEER_ROLE_NORMAL_MAP, VENEER_CONTENT_TANGENT_NORMALS, MATERIAL_NORMAL},
    [SLOT_HEIGHT] = {VENEER_ROLE_HEIGHT_MAP, VENEER_CONTENT_DATA, MATERIAL_NORMAL},
    [SLOT_COLOR] = {VENEER_ROLE_BASE_COLOR_MAP, VENEER_CONTENT_COLOR,
                    MATERIAL_COLOR | MATERIAL_ALPHA},
    [SLOT_OPACITY] = {VENEER_ROLE_OPACITY_MAP, VENEER_CONTENT_DATA, MATERIAL_ALPHA},
    [SLOT_OCCLUSION] = {VENEER_ROLE_OCCLUSION_MAP, VENEER_CONTENT_DATA, MATERIAL_OCCLUSION},
    [SLOT_ROUGHNESS] = {VENEER_ROLE_ROUGHNESS_MAP, VENEER_CONTENT_DATA, MATERIAL_ROUGHNESS},
    [SLOT_METALLIC] = {VENEER_ROLE_METALLIC_MAP, VENEER_CONTENT_DATA, MATERIAL_METALLIC},
    [SLOT_GLOSSINESS] = {VENEER_ROLE_GLOSSINESS_MAP, VENEER_CONTENT_DATA, MATERIAL_ROUGHNESS},
    [SLOT_EMISSIVE] = {VENEER_ROLE_EMISSIVE_MAP, VENEER_CONTENT_COLOR, MATERIAL_EMISSIVE},
};

struct material_set {
    const placed_part *parts;
    size_t part_count;
    loaded_material *materials; /* for each of the model's */
    part_material *of_parts;
    texture_cache cache;
    ARRAY(const veneer_error *) warnings;
    bool bends_normals;
    double emissive_scale;
};

static float number_of(const role_value *roles, int role, int index, float otherwise) {
    return roles[role].stated ? roles[role].numbers[index] : otherwise;
}

/* A map with no factor is meant as it is, not to be multiplied by the factor's default. */
static float factor_of(const role_value *roles, int role, int map_role, int index,
                       float otherwise) {
    return number_of(roles, role, index, roles[map_role].stated ? 1 : otherwise);
}

static void read_factors(const model_material *stated, loaded_material *made) {
    const role_value *roles = stated->roles;
    material_value *factors = &made->factors;
    for (int i = 0; i < 3; i++) {
        factors->color[i] = number_of(roles, VENEER_ROLE_BASE_COLOR, i, 1);
        factors->emissive[i] =
            factor_of(roles, VENEER_ROLE_EMISSIVE, VENEER_ROLE_EMISSIVE_MAP, i, 0);
    }
    factors->alpha = number_of(roles, VENEER_ROLE_OPACITY, 0, 1);
    factors->roughness =
        factor_of(roles, VENEER_ROLE_ROUGHNESS, VENEER_ROLE_ROUGHNESS_MAP, 0, DEFAULT_ROUGHNESS);
    factors->metallic = factor_of(roles, VENEER_ROLE_METALLIC, VENEER_ROLE_METALLIC_MAP, 0, 0);
    factors->occlusion = number_of(roles, VENEER_ROLE_OCCLUSION_STRENGTH, 0, 1);
    made->normal_strength = number_of(roles, VENEER_ROLE_NORMAL_STRENGTH, 0, 1);
    made->glossiness = number_of(roles, VENEER_ROLE_GLOSSINESS, 0, 1);
    made->by_glossiness =
        (roles[VENEER_ROLE_GLOSSINESS].stated || roles[VENEER_ROLE_GLOSSINESS_MAP].stated) &&
        !roles[VENEER_ROLE_ROUGHNESS].stated && !roles[VENEER_ROLE_ROUGHNESS_MAP].stated;
    made->is_opaque = stated->state.has_alpha_mode ? stated->state.alpha_mode == VENEER_ALPHA_OPAQUE
                                                   : !roles[VENEER_ROLE_BASE_COLOR_MAP].stated;
}

static void request_textures(material_set *set, const model_material *stated, unsigned wanted,
                             loaded_material *made) {
    wanted &= made->is_opaque ? ~(unsigned)MATERIAL_ALPHA : ~0u;
    for (material_slot slot = 0; slot < SLOT_COUNT; slot++) {
        const role_value *role = &stated->roles[slots[slot].role];
        if (!role->stated || !role->texture.file || !(wanted & slots[slot].fields))
            continue;
        made->descs[slot] = &role->texture;
        made->textures[slot] =
            texture_cache_request(&set->cache, &role->texture, slots[slot].content);
    }
}

/* Drops the textures that do not apply. `warned` holds the messages that are warnings already. */
static bool check_textures(material_set *set, loaded_material *made, table *warned,
                           veneer_error *error) {
    for (material_slot slot = 0; slot < SLOT_COUNT; slot++) {
        const texture *decoded = made->textures[slot];
        if (!decoded)
            continue;
        const veneer_error *failure = texture_failure(decoded);
        if (failure && !(slots[slot].fields & (MATERIAL_NORMAL | MATERIAL_OCCLUSION))) {
            *error = *failure;
            return false;
        }
        size_t count = set->warnings.count;
        if (failure &&
            table_put(warned, failure->message, strlen(failure->message), count) == count)
            *ARRAY_PUSH(set->warnings) = failure;
        if (!texture_applies(decoded) || (slot == SLOT_HEIGHT && made->textures[SLOT_NORMAL]))
            made->textures[slot] = NULL;
        else
            made->reads_uv_set[made->descs[slot]->uv_set] = true;
    }
    return true;
}

typedef struct tangent_job {
    material_set *set;
    veneer_error *errors; /* for each part; the cause is zero if there is none */
} tangent_job;

static void make_tangents(void *shared, size_t number) {
    const tangent_job *job = shared;
    const placed_part *part = &job->set->parts[number];
    part_material *own = &job->set->of_parts[number];
    material_slot slot = own->material->textures[SLOT_NORMAL] ? SLOT_NORMAL : SLOT_HEIGHT;
    if (!own->material->textures[slot])
        return;
    veneer_error *error = &job->errors[number];
    mesh copy = {0};
    if (mesh_copy(part->triangles, &copy, error) &&
        mesh_make_tangents(&copy, TANGENTS_AUTO, own->material->descs[slot]->uv_set, error))
        own->tangents = memory_try(copy.index_count, sizeof *own->tangents, error);
    for (uint32_t i = 0; own->tangents && i < copy.index_count; i++) {
        const float *tangent = copy.tangents[copy.indices[i]];
        vector_store(part_tangent_to_world(part, tangent), own->tangents[i]);
        own->tangents[i][3] = part->mirrored ? -tangent[3] : tangent[3];
    }
    mesh_free(&copy);
}

static bool add_tangents(material_set *set, veneer_error *error) {
    size_t count = set->part_count;
    tangent_job job = {set, memory_try(count, sizeof(veneer_error), error)};
    bool made = job.errors != NULL;
    parallel_for(made ? count : 0, make_tangents, &job);
    for (size_t i = 0; made && i < count; i++) {
        set->bends_normals |= set->of_parts[i].tangents != NULL;
        made = !job.errors[i].cause;
        if (!made)
            *error = job.errors[i];
    }
    free(job.errors);
    return made;
}

material_set *materials_load(const model *high, const part_list *parts, unsigned wanted,
                             veneer_error *error) {
    material_set *set = memory_take(1, sizeof *set);
    *set = (material_set){.parts = parts->parts.items,
                          .part_count = parts->parts.count,
                          .materials = memory_take(high->material_count, sizeof(loaded_material)),
                          .of_parts = memory_take(parts->parts.count, sizeof(part_material)),
                          .emissive_scale = 1};
    for (size_t i = 0; i < parts->parts.count; i++) {
        const model_material *stated = parts->parts.items[i].material;
        loaded_material *made = &set->materials[stated - high->materials];
        set->of_parts[i].material = made;
        read_factors(stated, made);
        request_textures(set, stated, wanted, made);
        for (int channel = 0; channel < 3; channel++)
            set->emissive_scale = greater(set->emissive_scale, made->factors.emissive[channel]);
    }
    texture_cache_decode(&set->cache);
    table warned = {0};
    bool loaded = true;
    for (uint32_t i = 0; loaded && i < high->material_count; i++)
        loaded = check_textures(set, &set->materials[i], &warned, error);
    table_free(&warned);
    if (loaded && add_tangents(set, error))
        return set;
    materials_free(set);
    return NULL;
}

void materials_free(material_set *set) {
    if (!set)
        return;
    for (size_t i = 0; i < set->part_count; i++)
        free(set->of_parts[i].tangents);
    texture_cache_free(&set->cache);
    free((void *)set->warnings.items);
    free(set->of_parts);
    free(set->materials);
    free(set);
}

const char *materials_warning(const material_set *set, size_t index) {
    return index < set->warnings.count ? set->warnings.items[index]->message : NULL;
}

bool materials_bend_normals(const material_set *set) {
    return set->bends_normals;
}

double materials_emissive_scale(const material_set *set) {
    return set->emissive_scale;
}

const part_material *materials_of_part(const material_set *set, const placed_part *part) {
    return &set->of_parts[part - set->parts];
}
