#include "export/scene_source.h"

#include "base/sort.h"
#include "cli/session.h"
#include "export/carry.h"
#include "export/probe.h"
#include "input/input.h"

/* The points at which the brightest emission is looked for, in all and on each surface. */
enum { EMISSION_POINTS = 1 << 15, MIN_EMISSION_POINTS = 64 };

/* The model's nodes and parts are numbered as the list's surfaces are. */
struct scene_source {
    session *open;
    surface_list list;
    model flat;
    bool needs_shader;
    double brightest_emission;
};

bool scene_source_is_needed(const arguments *given, const char *path, const char *material) {
    return input_kind_of(path) != INPUT_MODEL || material || argument(given, "set") ||
           argument(given, "hide") || argument(given, "variant");
}

/* The baker reads `pbr` materials by itself, faster, but knows no height map's depth. */
static void list_materials(scene_source *source) {
    surface_list *list = &source->list;
    for (uint32_t i = 0; i < list->contents.material_count; i++)
        *ARRAY_PUSH(list->materials) = list->contents.materials[i].by_role;
    bool *is_used = memory_take(list->materials.count, sizeof *is_used);
    for (size_t i = 0; i < list->surfaces.count; i++)
        is_used[surface_scene_material(list, &list->surfaces.items[i])] = true;
    for (uint32_t i = 0; i < list->materials.count; i++) {
        const model_material *material = &list->materials.items[i];
        look_mode mode;
        source->needs_shader |= is_used[i] && (!carries_whole(list, i, material, &mode) ||
                                               material->roles[VENEER_ROLE_HEIGHT_MAP].stated);
    }
    for (uint32_t i = 0; source->needs_shader && i < list->materials.count; i++)
        memset(list->materials.items[i].roles, 0, sizeof list->materials.items[i].roles);
    free(is_used);
}

static bool add_surface(scene_source *source, uint32_t index, veneer_error *error) {
    surface_list *list = &source->list;
    surface *added = &list->surfaces.items[index];
    const node_contents *node = surface_node(list, added);
    if (!shape_prepare(list, added->drawn, error) ||
        !(added->written = apply_vertex_step(list, added, added->drawn->posed, NULL, error)))
        return false;
    const char *name =
        node->name
            ? node->name
            : arena_string(&list->memory, veneer_describe_object(list->scene, added->object).name);
    source->flat.parts[index] =
        (model_part){.triangles = *added->written, .material = surface_scene_material(list, added)};
    model_node *placed = &source->flat.nodes[index];
    *placed = (model_node){name, VENEER_NONE, node->world_from_local, index, .part_count = 1};
    const veneer_scene_info info = veneer_describe_scene(list->scene);
    for (int axis = 0; axis < 3; axis++)
        placed->parent_from_local.rows[axis][3] += info.origin[axis];
    return true;
}

static bool find_emission(scene_source *source, const surface *on, veneer_error *error) {
    const look_reader reader = {&source->list, .mode = LOOK_SURFACE};
    size_t count = EMISSION_POINTS / source->list.surfaces.count + MIN_EMISSION_POINTS;
    probe points;
    look *looks = probe_make(on->drawn->posed, count, &points, error)
                      ? looks_at_sites(&reader, on->object, points.sites, count, NULL, error)
                      : NULL;
    for (size_t i = 0; looks && i < count; i++)
        source->brightest_emission =
            fmax(source->brightest_emission, glm_vec3_max(looks[i].emissive));
    bool done = looks != NULL;
    free(looks);
    probe_free(&points);
    return done;
}

static bool fill(scene_source *source, veneer_scene *scene, const char *path, veneer_error *error) {
    surface_list *list = &source->list;
    if (!surfaces_list(scene, 0, false, list, error))
        return false;
    uint32_t count = (uint32_t)list->surfaces.count;
    if (!count)
        return fail(error, "%s: it shows no mesh", path);
    list_materials(source);
    source->flat = (model){.nodes = arena_take(&list->memory, count, sizeof(model_node)),
                           .parts = arena_take(&list->memory, count, sizeof(model_part)),
                           .materials = list->materials.items,
                           .node_count = count,
                           .part_count = count,
                           .material_count = (uint32_t)list->materials.count};
    bool done = !source->needs_shader || session_await_context(source->open, error);
    for (uint32_t i = 0; done && i < count; i++)
        done = add_surface(source, i, error) &&
               (!source->needs_shader || find_emission(source, &list->surfaces.items[i], error));
    return done;
}

scene_source *scene_source_open(const arguments *given, const char *path, const char *material,
                                veneer_error *error) {
    scene_source *source = memory_take(1, sizeof *source);
    source->brightest_emission = 1;
    source->open = session_open(given, error);
    const veneer_scene_desc desc = {.path = path, .material = material, .no_clay = true};
    veneer_scene *scene = source->open ? session_read(source->open, &desc, error) : NULL;
    if (scene && fill(source, scene, path, error))
        return source;
    scene_source_close(source);
    return NULL;
}

const model *scene_source_model(const scene_source *source) {
    return &source->flat;
}

static site site_at(const surface *on, const node_space *space, const material_point *point) {
    float steps[2][3];
    for (int i = 0; i < 2; i++)
        glm_mat3_mulv((vec3 *)space->inverse, (float *)point->steps[i], steps[i]);
    return site_on_triangle(on->drawn->posed, on->written, point->triangle, point->weights,
                            (const float(*)[3])steps);
}

static material_value value_at(const look_reader *reader, const field_values *fields, size_t index,
                               const node_space *space, const site *at) {
    const tangent_frame unused = {0};
    look found = look_read(reader, fields, index, &unused);
    material_value value = {.alpha = found.alpha,
                            .occlusion = found.orm[0],
                            .roughness = found.orm[1],
                            .metallic = found.orm[2]};
    glm_vec3_copy(found.color, value.color);
    glm_vec3_copy(found.emissive, value.emissive);
    glm_vec3_copy(fields->of[VENEER_FIELD_NORMAL][index], value.normal);
    /* Where the material discards the point, or gives no direction. */
    if (!(glm_vec3_norm2(value.normal) > 0.5f))
        glm_mat3_mulv((vec3 *)space->for_normals, (float *)at->at.normal, value.normal);
    return value;
}

/* `order` lists the points that lie on one surface. */
static bool evaluate_surface(scene_source *source, const material_point *points,
                             const sort_item *order, size_t count, material_value *values,
                             veneer_error *error) {
    const surface *on = &source->list.surfaces.items[points[order->value].node];
    const node_space space = node_space_of(&surface_node(&source->list, on)->world_from_local);
    const render_state *state =
        &source->list.materials.items[surface_scene_material(&source->list, on)].state;
    const look_reader reader = {&source->list, LOOK_SURFACE,
                                .uses_alpha = state->alpha_mode != VENEER_ALPHA_OPAQUE};
    site *sites = memory_try(count, sizeof *sites, error);
    for (size_t i = 0; sites && i < count; i++)
        sites[i] = site_at(on, &space, &points[order[i].value]);
    field_values fields = {0};
    bool done = sites && sites_evaluate(&source->list, on->object, sites, count,
                                        look_fields(&reader), &fields, error);
    for (size_t i = 0; done && i < count; i++)
        values[order[i].value] = value_at(&reader, &fields, i, &space, &sites[i]);
    field_values_free(&fields);
    free(sites);
    return done;
}

static bool evaluate(void *user, const material_point *points, size_t count, material_value *values,
                     veneer_error *error) {
    sort_item *order = memory_try(2 * count, sizeof *order, error);
    if (!order)
        return false;
    for (uint32_t i = 0; i < count; i++)
        order[i] = (sort_item){points[i].node, i};
    sort_items(order, order + count, (uint32_t)count);
    bool done = true;
    for (size_t first = 0, end = 0; done && first < count; first = end) {
        while (end < count && order[end].key == order[first].key)
            end++;
        done = evaluate_surface(user, points, order + first, end - first, values, error);
    }
    free(order);
    return done;
}

material_shader scene_source_shader(scene_source *source) {
    return (material_shader){source->needs_shader ? evaluate : NULL, source,
                             source->brightest_emission};
}

void scene_source_close(scene_source *source) {
    if (!source)
        return;
    veneer_scene *scene = source->list.scene;
    surfaces_free(&source->list);
    veneer_unload(scene);
    session_close(source->open);
    free(source);
}
