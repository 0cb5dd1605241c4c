#include "bake/commands/write_model.h"

#include "export/gltf_output.h"
#include "gltf_write/maps.h"

/* The roles of a material that each map takes the place of, ending with VENEER_ROLE_NONE. */
static const int replaced_roles[BAKE_MAP_COUNT][5] = {
    [BAKE_NORMAL] = {VENEER_ROLE_NORMAL_MAP, VENEER_ROLE_NORMAL_STRENGTH, VENEER_ROLE_HEIGHT_MAP},
    [BAKE_OCCLUSION] = {VENEER_ROLE_OCCLUSION_MAP, VENEER_ROLE_OCCLUSION_STRENGTH},
    [BAKE_COLOR] = {VENEER_ROLE_BASE_COLOR, VENEER_ROLE_BASE_COLOR_MAP},
    [BAKE_ROUGHNESS] = {VENEER_ROLE_ROUGHNESS, VENEER_ROLE_ROUGHNESS_MAP, VENEER_ROLE_GLOSSINESS,
                        VENEER_ROLE_GLOSSINESS_MAP},
    [BAKE_METALLIC] = {VENEER_ROLE_METALLIC, VENEER_ROLE_METALLIC_MAP},
    [BAKE_EMISSIVE] = {VENEER_ROLE_EMISSIVE, VENEER_ROLE_EMISSIVE_MAP},
    [BAKE_OPACITY] = {VENEER_ROLE_OPACITY, VENEER_ROLE_OPACITY_MAP},
};

/* Whether the high-poly says anything about its look, as a bare sculpt does not. */
static bool has_materials(const bake_job *job) {
    const part_list *highs = &job->rig.highs;
    bool any = job->request.bake.shader.evaluate != NULL;
    for (const placed_part *part = highs->parts.items;
         part < highs->parts.items + highs->parts.count; part++)
        any |= part->triangles->colors || *part->material->name ||
               part->material->roles[VENEER_ROLE_BASE_COLOR_MAP].stated;
    return any;
}

bool bake_model_plan(bake_job *job, veneer_error *error) {
    bake_request *request = &job->request;
    bool *wanted = request->bake.wanted, carries = !request->lists_maps && has_materials(job);
    wanted[BAKE_OCCLUSION] |= wanted[BAKE_ORM] || !request->lists_maps;
    wanted[BAKE_ROUGHNESS] |= wanted[BAKE_ORM] || carries;
    wanted[BAKE_METALLIC] |= wanted[BAKE_ORM] || carries;
    wanted[BAKE_EMISSIVE] |= carries;
    wanted[BAKE_OPACITY] |= carries;
    wanted[BAKE_COLOR] |= wanted[BAKE_OPACITY]; /* glTF keeps the two in one image */
    wanted[BAKE_ORM] = false;
    if (job->found.sets.items[job->found.sets.count - 1].udim)
        return fail(error, "%s: its UVs use UDIM tiles, which glTF cannot hold; bake it to images",
                    request->low);
    return gltf_output_plan(request->output, error);
}

static const image *if_baked(const bake_result *result, bake_map map) {
    return result->maps[map].pixels ? &result->maps[map] : NULL;
}

/* A map repeats only if the UVs need that. Otherwise filtering would mix its opposite borders. */
static texture_wrap wrap_of(const bake_job *job, const texture_set *set, int axis) {
    const float overhang = 0.001f;
    for (size_t i = 0; i < set->part_count; i++) {
        const mesh *triangles = job->rig.lows.parts.items[set->parts[i]].triangles;
        float(*uvs)[2] = triangles->uvs[job->request.uv_set];
        for (uint32_t vertex = 0; uvs && vertex < triangles->vertex_count; vertex++)
            if (uvs[vertex][axis] < -overhang || uvs[vertex][axis] > 1 + overhang)
                return WRAP_REPEAT;
    }
    return WRAP_CLAMP;
}

bool bake_model_keep_maps(const bake_job *job, size_t number, const bake_result *result,
                          veneer_error *error) {
    set_job *set = &job->sets[number];
    const texture_set *laid = &job->found.sets.items[number];
    set->worn.name = laid->material ? laid->material->name : "baked";
    gltf_maps maps = {.base_color = if_baked(result, BAKE_COLOR),
                      .opacity = if_baked(result, BAKE_OPACITY),
                      .normal = if_baked(result, BAKE_NORMAL),
                      .occlusion = if_baked(result, BAKE_OCCLUSION),
                      .roughness = if_baked(result, BAKE_ROUGHNESS),
                      .metallic = if_baked(result, BAKE_METALLIC),
                      .emissive = if_baked(result, BAKE_EMISSIVE),
                      .emissive_strength = (float)result->emissive_scale,
                      .placement = {.uv_set = job->request.uv_set,
                                    .wrap = {wrap_of(job, laid, 0), wrap_of(job, laid, 1)}}};
    return gltf_wear_maps(&set->worn, &maps, &set->memory, error);
}

/* The material keeps all that was not baked. */
static void dress_material(const bool wanted[BAKE_MAP_COUNT], const model_material *worn,
                           model_material *material) {
    for (bake_map map = 0; map < BAKE_MAP_COUNT; map++)
        for (const int *role = replaced_roles[map]; wanted[map] && *role != VENEER_ROLE_NONE;
             role++)
            material->roles[*role] = worn->roles[*role];
    bool is_see_through =
        material->state.has_alpha_mode && material->state.alpha_mode != VENEER_ALPHA_OPAQUE;
    if (wanted[BAKE_OPACITY] && !is_see_through) {
        material->state.has_alpha_mode = true;
        material->state.alpha_mode =
            worn->state.has_alpha_mode ? worn->state.alpha_mode : VENEER_ALPHA_OPAQUE;
    }
}

static void drop_vertex_colors(mesh *triangles) {
    free(triangles->colors);
    triangles->colors = NULL;
}

/* A file may hold both models, and only the low-poly is written. */
static void hide_other_nodes(model *low, const part_list *lows) {
    bool *is_low = memory_take(low->node_count, sizeof *is_low);
    for (size_t i = 0; i < lows->parts.count; i++)
        is_low[lows->parts.items[i].node] = true;
    for (uint32_t i = 0; i < low->node_count; i++)
        low->nodes[i].part_count = is_low[i] ? low->nodes[i].part_count : 0;
    free(is_low);
}

bool bake_model_stage(bake_job *job, veneer_error *error) {
    const bool *wanted = job->request.bake.wanted;
    model *low = job->models[MODEL_LOW];
    for (size_t i = 0; i < job->found.sets.count; i++) {
        const texture_set *set = &job->found.sets.items[i];
        for (size_t j = 0; j < set->part_count; j++) {
            model_part *part = &low->parts[job->rig.lows.parts.items[set->parts[j]].number];
            model_material *material = &low->materials[part->material];
            dress_material(wanted, &job->sets[i].worn, material);
            if (!gltf_material_fits(material))
                return fail(error,
                            "%s: glTF cannot hold the textures of material \"%s\" together with "
                            "the baked maps; "
                            "bake those textures too, or bake to images",
                            job->request.low, material->name);
            /* A variant's material has no baked maps, and vertex colours would tint the baked
             * colour. */
            part->mapping_count = 0;
            if (wanted[BAKE_COLOR])
                drop_vertex_colors(part->deformed ? &part->deformed->bind : &part->triangles);
        }
    }
    hide_other_nodes(low, &job->rig.lows);
    gltf_files files = {0};
    bool staged =
        gltf_write(low, job->request.output, &files, error) && gltf_output_stage(&files, error);
    gltf_files_free(&files);
    return staged;
}
