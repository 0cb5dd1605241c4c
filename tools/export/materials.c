#include "export/materials.h"

#include "export/carry.h"
#include "export/meshes.h"
#include "gltf_write/maps.h"
#include "gltf_write/pack.h"

/* The report lists no more sheets of one material than this. */
enum { MAX_REPORTED_SHEETS = 8 };

/* The surfaces that have one material on one UDIM tile. */
typedef struct material_job {
    surface_list *list;
    const export_options *options;
    surface **surfaces;
    size_t count;
    uint32_t scene_material;
    int tile;
    model_material carried;
    material_outcome *outcome;
    bool wears_maps; /* the glTF material is needed, to be written or compared */
} material_job;

static const char *const fault_phrases[] = {
    [LAYOUT_MISSING] = "it has no UVs",
    [LAYOUT_COLLAPSED] = "some of its faces have no area in its UVs",
    [LAYOUT_TILING] = "its UVs tile",
    [LAYOUT_OVERLAPPING] = "its UVs overlap",
};

static bool carry_surfaces(const material_job *job, veneer_error *error) {
    for (size_t i = 0; i < job->count; i++) {
        surface *each = job->surfaces[i];
        /* The writer itself makes the usual tangents. */
        if ((each->drawn->tangents != TANGENTS_AUTO || job->tile) &&
            !shape_prepare(job->list, each->drawn, error))
            return false;
        each->written = each->drawn->bind;
        each->material = (uint32_t)job->list->materials.count;
    }
    *ARRAY_PUSH(job->list->materials) = job->carried;
    return true;
}

static const char *object_name(const material_job *job, const material_plan *plan,
                               const sheet *of) {
    uint32_t object = plan->variants.items[of->first_variant].first->object;
    return arena_string(&job->list->memory, veneer_describe_object(job->list->scene, object).name);
}

static bool refuse_layout(const material_job *job, const char *object, layout_fault fault,
                          veneer_error *error) {
    const char *remedy =
        job->outcome->was_baked
            ? "Export to a .glb, which gives the mesh new UVs, and then export that file to the "
              "folder"
            : "Export to a .gltf, which keeps each of its textures as a file beside it";
    return fail(error,
                "material \"%s\" cannot be baked onto \"%s\": %s, and the material does not "
                "repeat with its UVs. %s",
                job->carried.name, object, fault_phrases[fault], remedy);
}

static bool unwrap_sheets(const material_job *job, material_plan *plan, veneer_error *error) {
    const int *size = job->options->size;
    int side = !size[0] ? sheet_default_side(plan) : size[0] < size[1] ? size[0] : size[1];
    for (uint32_t i = 0; i < plan->sheets.count; i++) {
        const sheet *each = &plan->sheets.items[i];
        if (each->kind != SHEET_UNWRAPPED)
            continue;
        if (job->options->folder)
            return refuse_layout(job, object_name(job, plan, each), each->fault, error);
        if (!meshes_unwrap(plan, i, side, material_has_textures(&job->carried, 0), error))
            return false;
    }
    return true;
}

/* The textures that were kept follow the old UVs to the second set, whose own textures are lost. */
static void follow_old_uvs(model_material *material) {
    if (!material_has_textures(material, 0))
        return;
    for (int role = 0; role < ROLE_COUNT; role++) {
        if (material->roles[role].texture.uv_set)
            material->roles[role] = (role_value){0};
        else if (material->roles[role].texture.file)
            material->roles[role].texture.uv_set = 1;
    }
}

static const image *map_or_null(const baked_sheet *baked, map_kind kind) {
    return baked->maps.of[kind].pixels ? &baked->maps.of[kind] : NULL;
}

static bool wear_sheet(const material_job *job, const baked_sheet *baked, model_material *material,
                       veneer_error *error) {
    const gltf_maps maps = {.base_color = map_or_null(baked, MAP_BASE_COLOR),
                            .opacity = map_or_null(baked, MAP_OPACITY),
                            .normal = map_or_null(baked, MAP_NORMAL),
                            .occlusion = map_or_null(baked, MAP_OCCLUSION),
                            .roughness = map_or_null(baked, MAP_ROUGHNESS),
                            .metallic = map_or_null(baked, MAP_METALLIC),
                            .emissive = map_or_null(baked, MAP_EMISSIVE),
                            .placement = baked->placement};
    /* An opaque material has an opacity only where it discards. */
    float opacity;
    render_state *state = &material->state;
    if (state->alpha_mode == VENEER_ALPHA_OPAQUE && maps.opacity &&
        (!pack_is_constant(maps.opacity, 0, &opacity) || opacity < 1)) {
        state->alpha_mode = VENEER_ALPHA_MASK;
        state->alpha_cutoff = 0.5f;
    }
    state->has_alpha_mode = true;
    return gltf_wear_maps(material, &maps, &job->list->memory, error);
}

static void report_accuracy(look_mode mode, const accuracy *measured, text *report) {
    text_add(report, "  mean error of the maps:");
    if (mode != LOOK_LIT)
        text_add(report, " normal %.2f degrees%s", measured->normal_degrees,
                 mode == LOOK_SURFACE ? "," : "");
    if (mode != LOOK_NORMAL_ONLY)
        text_add(report, " colour %.1f steps of 255", measured->color_steps);
    if (!accuracy_is_good(measured))
        text_add(report, "; a larger --size keeps finer detail");
    text_add(report, "\n");
}

static void report_sheet(const material_job *job, const material_plan *plan, uint32_t index,
                         const baked_sheet *baked) {
    static const char *const names[MAP_KIND_COUNT] = {
        "base colour", "opacity", "normal", "occlusion", "roughness", "metallic", "emission"};
    const sheet *of = &plan->sheets.items[index];
    text *report = &job->outcome->report, varying = {0};
    if (index >= MAX_REPORTED_SHEETS && !job->options->folder) {
        if (index + 1 == plan->sheets.count)
            text_add(report, "  and %u more\n", index + 1 - MAX_REPORTED_SHEETS);
        return;
    }
    for (int kind = 0; kind < MAP_KIND_COUNT; kind++)
        if (baked->maps.of[kind].pixels && !map_is_constant(&baked->maps.of[kind]))
            text_add(&varying, "%s%s", varying.size ? ", " : "", names[kind]);
    text_add(report, "  ");
    if (plan->sheets.count > 1 || of->kind == SHEET_UNWRAPPED)
        text_add(report, "on \"%s\": ", object_name(job, plan, of));
    if (job->tile)
        text_add(report, "tile %d: ", job->tile);
    if (varying.size)
        text_add(report, "baked at %dx%d: %s", baked->size.width, baked->size.height,
                 varying.bytes);
    else
        text_add(report, "the same everywhere, so it needs no maps");
    if (of->kind == SHEET_UNWRAPPED)
        text_add(report, "; the mesh has new UVs, because %s", fault_phrases[of->fault]);
    text_add(report, "\n");
    if (varying.size)
        report_accuracy(plan->reader.mode, &baked->measured, report);
    text_free(&varying);
}

static bool export_sheet(const material_job *job, const material_plan *plan, uint32_t index,
                         veneer_error *error) {
    const sheet *of = &plan->sheets.items[index];
    arena *pool = &job->list->memory;
    model_material *material = ARRAY_PUSH(job->list->materials);
    *material = job->carried;
    if (plan->sheets.count > 1)
        material->name = arena_format(pool, "%s_%s", material->name, object_name(job, plan, of));
    if (of->kind == SHEET_UNWRAPPED)
        follow_old_uvs(material);
    baked_sheet baked;
    bool done = sheet_bake(plan, index, job->options->size, &baked, error);
    if (done)
        report_sheet(job, plan, index, &baked);
    if (done && job->options->folder)
        done = map_folder_stage(job->options->folder, material->name, job->tile, &baked,
                                &job->outcome->report, error);
    done = done && (!job->wears_maps || wear_sheet(job, &baked, material, error));
    baked_maps_free(&baked.maps);
    return done;
}

static void report_losses(const material_job *job) {
    const material_contents *given = &job->list->contents.materials[job->scene_material];
    text *report = &job->outcome->report;
    if (job->options->folder && material_has_layers(&job->carried))
        text_add(report, "  its layers, such as clearcoat or sheen, are not in these maps\n");
    for (size_t i = 0; job->options->folder && i < job->count; i++) {
        if (given->has_vertex_step && job->surfaces[i]->written != job->surfaces[i]->drawn->bind) {
            text_add(report, "  it moves vertices, which only a .glb or .gltf can carry\n");
            break;
        }
    }
    if (given->pass_count > 1)
        text_add(report, "  it draws each object %u times, and only its main surface is exported\n",
                 given->pass_count);
    if (given->blend == VENEER_BLEND_ADD || given->blend == VENEER_BLEND_MULTIPLY)
        text_add(report, "  it %s the scene behind it, but glTF can only blend by alpha\n",
                 given->blend == VENEER_BLEND_ADD ? "adds to" : "multiplies");
}

static bool bake_surfaces(material_job *job, look_mode mode, veneer_error *error) {
    surface_list *list = job->list;
    if (!session_await_context(job->options->open, error))
        return false;
    carry_only_the_rest(&job->carried, mode);
    material_plan plan = {.reader = {list, mode,
                                     job->carried.state.alpha_mode != VENEER_ALPHA_OPAQUE,
                                     .exposure = exp2f(veneer_get_settings(list->scene).exposure)},
                          .surfaces = job->surfaces,
                          .surface_count = job->count,
                          .prefers_plain_uvs = job->options->folder != NULL};
    uint32_t first_material = (uint32_t)list->materials.count;
    bool done =
        plan_make(&plan, error) && unwrap_sheets(job, &plan, error) && meshes_write(&plan, error);
    for (uint32_t i = 0; done && i < plan.sheets.count; i++)
        done = export_sheet(job, &plan, i, error);
    for (size_t i = 0; done && i < job->count; i++)
        job->surfaces[i]->material = first_material + plan.variants.items[plan.variant_of[i]].sheet;
    if (done)
        report_losses(job);
    plan_free(&plan);
    return done;
}

static bool export_material(material_job *job, veneer_error *error) {
    const export_options *options = job->options;
    look_mode mode;
    job->carried = carry_material(job->list, job->scene_material, job->tile);
    if (job->tile && !options->folder)
        job->carried.name = arena_format(&job->list->memory, "%s_%d", job->carried.name, job->tile);
    bool fits =
        carries_whole(job->list, job->scene_material, &job->carried, &mode) && !options->lit;
    if (fits && !options->folder)
        return carry_surfaces(job, error);
    job->outcome->was_baked = !fits;
    job->wears_maps = !fits;
    for (size_t i = 0; i < job->count; i++)
        job->list->contents.objects[job->surfaces[i]->object].keeps_variants = false;
    return bake_surfaces(job,
                         options->lit      ? LOOK_LIT
                         : options->folder ? LOOK_SURFACE
                                           : mode,
                         error);
}

bool export_materials(surface_list *list, const export_options *options, material_outcome *outcomes,
                      veneer_error *error) {
    typedef ARRAY(surface *) surface_group;
    ARRAY(surface_group) groups = {0};
    table by_key = {0};
    for (surface *each = list->surfaces.items; each < list->surfaces.items + list->surfaces.count;
         each++) {
        const uint32_t key[] = {surface_scene_material(list, each), (uint32_t)each->drawn->tile};
        size_t index = table_put(&by_key, key, sizeof key, groups.count);
        surface_group *group = index < groups.count ? &groups.items[index] : ARRAY_PUSH(groups);
        *ARRAY_PUSH(*group) = each;
    }
    bool done = true;
    for (size_t i = 0; i < groups.count; i++) {
        surface **surfaces = groups.items[i].items;
        uint32_t material = surface_scene_material(list, surfaces[0]);
        material_job job = {list,
                            options,
                            surfaces,
                            groups.items[i].count,
                            material,
                            surfaces[0]->drawn->tile,
                            .outcome = &outcomes[material]};
        done = done && export_material(&job, error);
        free((void *)surfaces);
    }
    free(groups.items);
    table_free(&by_key);
    return done;
}
