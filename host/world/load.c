#include "world/load.h"

#include "base/udim.h"
#include "world/camera.h"
#include "world/clips.h"
#include "world/framing.h"
#include "world/lamps.h"
#include "world/nodes.h"
#include "world/objects.h"
#include "world/players.h"
#include "world/settings.h"
#include "world/shell.h"

#include <string.h>

/* The only plugin that the host knows by name: for what no one gave a material. */
#define DEFAULT_PLUGIN "pbr"

/* Beyond this, squared distances overflow a float. */
static const float FARTHEST = 1e18f;

static void add_sources(edit *change) {
    veneer_scene *scene = change->scene;
    for (size_t i = 0; i < scene->graph->material_count; i++) {
        const scene_material *given = &scene->graph->materials[i];
        edit_add_source(change, given, true);
        if (given->name)
            *ARRAY_PUSH(scene->material_keys) = given->name;
    }
    scene->default_source =
        edit_add_source(change, &(scene_material){.plugin = DEFAULT_PLUGIN}, false);
}

static bool want_sources(edit *change, const veneer_scene_desc *desc, node_plan *plan) {
    bool carry_on = true;
    /* A check looks at every material; a render opens only the plugins that it uses. */
    for (uint32_t i = 0; carry_on && desc->on_error && i < change->scene->graph->material_count;
         i++)
        carry_on = edit_want_source(change, i);
    for (size_t i = 0; carry_on && i < change->scene->graph->effect_count; i++)
        carry_on = edit_want_source(change, change->scene->graph->effects[i]);
    if (carry_on && desc->material)
        carry_on =
            edit_want_source(change, plan->replacement = edit_source_named(change, desc->material));
    for (size_t i = 0; carry_on && i < desc->override_count; i++) {
        const char *name = desc->overrides[i].material;
        uint32_t source = name ? edit_source_named(change, name) : VENEER_NONE;
        table_put(&plan->replacements, &desc->overrides[i].object, sizeof(uint32_t), source);
        carry_on = edit_want_source(change, source);
    }
    return carry_on && nodes_want_sources(change, plan);
}

static void check_unused_sources(edit *change) {
    const veneer_scene *scene = change->scene;
    bool *used = arena_take(&change->loader.memory, scene->sources.count, sizeof *used);
    for (size_t i = 0; i < scene->materials.count; i++) {
        const material_recipe *recipe = &scene->materials.items[i]->recipe;
        used[recipe->source] =
            used[recipe->replaced_owner ? recipe->replaced_source : recipe->source] = true;
    }
    for (uint32_t i = 0; i < scene->graph->material_count; i++)
        if (!used[i])
            edit_check_source(change, i);
}

static void note_unless_absent(asset_loader *loader, const char *path) {
    if (path && (file_stamp_of(path).inode || udim_path(&loader->memory, path, UDIM_FIRST)))
        client_note_file(&loader->store->caller, path);
}

/* Any text may be the name of a texture. */
static void note_value(asset_loader *loader, const scene_value *value) {
    if (value->kind == VALUE_TEXTURE)
        note_unless_absent(loader, value->texture.file);
    else if (value->kind == VALUE_TEXT && *value->text && *value->text != '#')
        note_unless_absent(loader, scene_path(loader->graph, &loader->memory, value->text));
    for (size_t i = 0; value->kind == VALUE_LIST && i < value->count; i++)
        note_value(loader, &value->items[i]);
}

/* Also those that nothing will read. */
static void note_named_images(asset_loader *loader) {
    const scene_graph *graph = loader->graph;
    for (size_t i = 0; i < graph->material_count; i++)
        for (size_t v = 0; v < graph->materials[i].value_count; v++)
            note_value(loader, &graph->materials[i].values[v]);
    note_unless_absent(loader, graph->settings.environment);
}

static bool read_graph(edit *change, const veneer_scene_desc *desc) {
    veneer_scene *scene = change->scene;
    change->loader.overlap = desc->overlap;
    scene->graph_asset = files_read_scene(&change->loader, desc->path, desc->text);
    change->loader.graph = scene->graph = scene->graph_asset->data;
    if (scene->graph)
        note_named_images(&change->loader);
    return scene->graph != NULL;
}

static void request_meshes(edit *change) {
    const scene_graph *graph = change->scene->graph;
    for (size_t i = 0; i < graph->mesh_count; i++) {
        const scene_mesh *each = &graph->meshes[i];
        edit_mesh(change, each->name, each->path, (source_location){true, each->place, NULL});
    }
}

/* Ends the edit. */
static bool add_contents(edit *change, const veneer_scene_desc *desc) {
    veneer_scene *scene = change->scene;
    const scene_graph *graph = scene->graph;
    scene->allows_clay = graph->is_preview && !desc->no_clay;
    for (size_t i = 0; i < graph->light_count; i++)
        *ARRAY_PUSH(scene->lights) = (world_light){graph->lights[i], VENEER_NONE};
    add_sources(change);
    node_plan plan = {.nodes = graph->nodes,
                      .count = graph->node_count,
                      .replacement = VENEER_NONE,
                      .variant = desc->variant};
    bool carry_on = want_sources(change, desc, &plan);
    if (carry_on)
        request_meshes(change);
    veneer_settings settings = graph->settings;
    if (desc->on_settings)
        desc->on_settings(desc->user, &settings);
    source_location where = {settings.environment == graph->settings.environment,
                             graph->environment_place, NULL};
    settings_apply(scene, &settings, carry_on ? settings_request(change, &settings, where) : NULL);
    if (edit_read_files(change)) {
        nodes_plan(change, &plan);
        for (size_t i = 0; i < graph->effect_count; i++)
            *ARRAY_PUSH(scene->effects) = edit_effect(change, graph->effects[i]);
        if (desc->on_error)
            check_unused_sources(change);
    }
    bool worked = edit_end(change);
    if (worked) {
        nodes_add(scene, VENEER_NONE, &plan);
        const veneer_settings as_added = settings_default(false);
        settings_update_nodes(scene, &as_added);
    }
    node_plan_free(&plan);
    return worked;
}

static bool check_extent(const veneer_scene *scene, veneer_error *error) {
    for (uint32_t i = 0; i < scene->objects.count; i++) {
        box bounds = object_bounds(scene, i);
        for (int axis = 0; axis < 3; axis++) {
            if (bounds.low[axis] > -FARTHEST && bounds.high[axis] < FARTHEST)
                continue;
            const world_node *node = &scene->nodes.items[scene->objects.items[i].node];
            fail(error, "the mesh reaches over the limit of %g units from the origin", FARTHEST);
            if (scene->meshes.items[node->mesh].path)
                error_prefix(error, "%s", scene->meshes.items[node->mesh].path);
            scene_locate(scene->graph, scene->graph->nodes[node->scene_node].place, error);
            return false;
        }
    }
    return true;
}

/* A model's own lights and cameras speak for the whole only when it is shown bare. */
static bool speaks_for_scene(const veneer_scene *scene, uint32_t node) {
    return scene->graph->bare_model || scene->nodes.items[node].model_node == VENEER_NONE;
}

static bool choose_camera(veneer_scene *scene, const char *wanted, veneer_error *error) {
    scene->camera = wanted ? NULL : scene->graph->camera;
    ARRAY(const char *) names = {0};
    *ARRAY_PUSH(names) = "fit";
    bool done = scene->camera || (wanted && text_same_letters(wanted, "fit"));
    for (uint32_t i = 0; !done && i < scene->nodes.count; i++) {
        const veneer_camera *camera = nodes_camera_at(scene, i);
        const char *name = camera ? scene->nodes.items[i].name : NULL;
        if (name)
            *ARRAY_PUSH(names) = name;
        done = wanted ? name && strcmp(name, wanted) == 0 : camera && speaks_for_scene(scene, i);
        scene->camera = done ? camera : NULL;
        scene->camera_node = done ? i : VENEER_NONE;
    }
    char hint[512];
    if (wanted && !done)
        fail(error, "no camera \"%s\"; %s", wanted,
             text_suggest(hint, wanted, names.items, names.count));
    free(names.items);
    return done || !wanted;
}

static bool wants_rig(const veneer_scene *scene) {
    bool wanted = !scene->graph->has_lights;
    for (size_t i = 0; wanted && i < scene->lights.count; i++)
        wanted = !speaks_for_scene(scene, scene->lights.items[i].node);
    return wanted;
}

static bool settle_view(veneer_scene *scene, const char *camera_name, veneer_error *error) {
    const scene_graph *graph = scene->graph;
    if (!choose_camera(scene, camera_name ? camera_name : graph->camera_name, error)) {
        if (camera_name)
            error_prefix(error, "%s", graph->path);
        else
            scene_locate(graph, graph->camera_place, error);
        return false;
    }
    scene->has_rig = wants_rig(scene);
    scene->framing_stale = true;
    framing_update(scene);
    if (scene->graph->bare_model && !scene->has_rig && scene->objects.count) {
        const veneer_settings old = scene->settings;
        scene->settings.model_light_exposure += lamps_automatic_exposure(scene);
        settings_update_nodes(scene, &old);
    }
    if (graph->is_preview)
        shell_open(scene);
    veneer_camera camera = framing_facing(scene);
    return check_extent(scene, error) &&
           (camera_check(&camera, error) || fail_within(error, "%s", scene->graph->path));
}

static bool fill(veneer_scene *scene, const veneer_scene_desc *desc, veneer_error *error) {
    faults errors = {error, desc->on_error, desc->user, 0};
    edit change = edit_begin(scene, errors);
    if (!read_graph(&change, desc))
        return edit_end(&change);
    if (!add_contents(&change, desc) || !clips_start(scene, desc, errors))
        return false;
    veneer_error late;
    if ((!desc->on_loaded || desc->on_loaded(desc->user, scene, &late)) &&
        settle_view(scene, desc->camera, &late))
        return true;
    faults_add(&errors, &late);
    return false;
}

static veneer_scene *empty_scene(asset_store *store) {
    veneer_scene *scene = memory_take(1, sizeof *scene);
    scene->store = store;
    scene->tree = HIERARCHY_EMPTY;
    scene->camera_node = VENEER_NONE;
    return scene;
}

static void ignore_error(void *user, const char *message) {
    (void)user;
    (void)message;
}

void world_list_files(asset_store *store, const veneer_scene_desc *desc) {
    veneer_scene *scene = empty_scene(store);
    edit change = edit_begin(scene, (faults){&(veneer_error){0}, .report = ignore_error});
    if ((desc->path || desc->text) && read_graph(&change, desc)) {
        request_meshes(&change);
        edit_read_files(&change);
    }
    edit_end(&change);
    world_free(scene);
    assets_collect(&store->cache, false);
}

veneer_scene *world_load(asset_store *store, const veneer_scene_desc *desc, veneer_error *error) {
    if (!desc->path && !desc->text) {
        fail(error, "veneer_load needs a path or a text");
        return NULL;
    }
    veneer_scene *scene = empty_scene(store);
    scene->loading = desc;
    bool filled = fill(scene, desc, error);
    scene->loading = NULL;
    if (filled)
        return scene;
    world_free(scene);
    assets_collect(&store->cache, false);
    return NULL;
}

static void release_assets(veneer_scene *scene) {
    for (size_t i = 0; i < scene->materials.count; i++)
        material_instance_free(scene->materials.items[i]);
    for (size_t i = 0; i < scene->primitives.count; i++)
        asset_release(scene->primitives.items[i].packed);
    for (size_t i = 0; i < scene->sources.count; i++) {
        asset_release(scene->sources.items[i].opened);
        arena_free(&scene->sources.items[i].memory);
    }
    for (size_t i = 0; i < scene->meshes.count; i++)
        asset_release(scene->meshes.items[i].held);
    for (size_t i = 0; i < scene->images.count; i++)
        asset_release(scene->images.items[i]);
    asset_release(scene->surroundings);
    asset_release(scene->graph_asset);
}

void world_free(veneer_scene *scene) {
    release_assets(scene);
    for (size_t i = 0; i < scene->nodes.count; i++)
        nodes_free_name(&scene->nodes.items[i]);
    table *tables[] = {&scene->meshes_by_name,      &scene->images_by_path,
                       &scene->sources_by_name,     &scene->materials_by_use,
                       &scene->materials_by_values, &scene->primitives_by_parts,
                       &scene->name_counts};
    name_index_free(&scene->node_names);
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        table_free(tables[i]);
    void *lists[] = {scene->meshes.items,    scene->images.items,     scene->sources.items,
                     scene->materials.items, scene->primitives.items, scene->material_keys.items,
                     scene->nodes.items,     scene->objects.items,    scene->unused_objects.items,
                     scene->lights.items,    scene->effects.items};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        free(lists[i]);
    players_free(&scene->playing);
    hierarchy_free(&scene->tree);
    batches_free(&scene->batched);
    arena_free(&scene->memory);
    free(scene);
}
