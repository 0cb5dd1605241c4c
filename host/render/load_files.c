/* Reading the files that a scene names, or finding them among the renderer's assets. */
#include "render/loader.h"

#include <string.h>

/* The key of a file whose result also depends on the path that it was read by. */
static asset *hold_by_path(asset_holder *holder, const char *path, void (*destroy)(void *data)) {
    file_key version = assets_file_key(holder, path);
    text key = {0};
    text_add_bytes(&key, &version, sizeof version);
    text_add(&key, "%s", path);
    asset *held = assets_hold(holder, key.bytes, key.size, destroy);
    text_free(&key);
    return held;
}

static void destroy_graph(void *graph) {
    scene_free(graph);
}

static scene_graph *read_graph(const char *path, faults *errors) {
    if (model_has_extension(path))
        return scene_for_model(path);
    veneer_error error;
    size_t size;
    char *bytes = file_read(path, LIMIT_SCENE_BYTES, &size, &error);
    if (!bytes)
        faults_add(errors, &error);
    scene_graph *graph = bytes ? scene_parse(bytes, size, path, errors) : NULL;
    free(bytes);
    return graph;
}

bool load_graph(loader *load) {
    veneer_scene *scene = load->scene;
    const veneer_scene_desc *desc = load->desc;
    asset *held;
    if (desc->text) {
        held = assets_hold(&scene->assets, (const void *)&scene, sizeof(void *), destroy_graph);
        held->data = scene_parse(desc->text, strlen(desc->text), desc->path ? desc->path : "scene",
                                 &load->errors);
    } else {
        renderer_note_file(scene->renderer, desc->path);
        held = hold_by_path(&scene->assets, desc->path, destroy_graph);
        if (!held->data)
            held->data = read_graph(desc->path, &load->errors);
    }
    scene->graph = held->data;
    return scene->graph != NULL;
}

typedef struct model_asset {
    model *loaded;
    file_key *versions; /* of the other files that it was read from */
    bool warned;
} model_asset;

static void destroy_model(void *data) {
    model_asset *held = data;
    model_free(held->loaded);
    free(held->versions);
    free(held);
}

typedef struct model_request {
    const asset_holder *holder;
    const char *path;
    int shape;
} model_request;

static bool read_model(const task *self, veneer_error *error) {
    const model_request *request = self->input;
    model *loaded =
        request->path ? model_load(request->path, error) : model_from_shape(request->shape, error);
    if (!loaded)
        return false;
    model_asset *made = memory_take(1, sizeof *made);
    *made = (model_asset){.loaded = loaded,
                          .versions = memory_take(loaded->file_count, sizeof(file_key))};
    for (size_t i = 0; i < loaded->file_count; i++)
        made->versions[i] = assets_file_key(request->holder, loaded->files[i]);
    self->target->data = made;
    return true;
}

static bool is_stale(const asset_holder *holder, const model_asset *held) {
    for (size_t i = 0; held && i < held->loaded->file_count; i++) {
        file_key now = assets_file_key(holder, held->loaded->files[i]);
        if (memcmp(&now, &held->versions[i], sizeof now) != 0)
            return true;
    }
    return false;
}

/* A mesh's name is a shape's, or else a file's, which has an extension. */
static bool identify(const scene_mesh *named, model_request *request, veneer_error *error) {
    for (request->shape = 0; request->shape < MESH_SHAPE_COUNT; request->shape++)
        if (text_same_letters(named->name, mesh_shape_names[request->shape]))
            return true;
    request->path = named->path;
    char hint[512];
    return strchr(named->name, '.') ||
           fail(error, "\"%s\" is neither a shape nor a model file; %s", named->name,
                text_suggest(hint, named->name, mesh_shape_names, MESH_SHAPE_COUNT));
}

static asset *request_model(loader *load, model_request *request, blame where, table *requested) {
    asset_holder *holder = &load->scene->assets;
    /* The folder counts, since textures are found from it; the path's spelling does not. */
    struct {
        file_key file;
        uint64_t folder, shape;
    } key = {.shape = (uint64_t)request->shape};
    if (request->path) {
        renderer_note_file(load->scene->renderer, request->path);
        key.file = assets_file_key(holder, request->path);
        key.folder = file_stamp_of(path_beside(&load->memory, request->path, ".")).inode;
    }
    asset *held = assets_hold(holder, &key, sizeof key, destroy_model);
    if (is_stale(holder, held->data))
        held = assets_replace(holder, held);
    size_t known = requested->count;
    if (table_put(requested, &key, sizeof key, known) < known)
        return held;
    if (held->data)
        ((model_asset *)held->data)->warned = false;
    else
        *ARRAY_PUSH(load->work.tasks) =
            (task){read_model, held, request, key.file.stamp.size, where, NULL};
    return held;
}

static void destroy_environment(void *light) {
    environment_destroy(light);
}

static bool read_environment(const task *self, veneer_error *error) {
    self->target->data = environment_load(self->input, error);
    return self->target->data != NULL;
}

static const asset *request_environment(loader *load) {
    const scene_environment *wanted = &load->scene->graph->environment;
    if (!wanted->present)
        return NULL;
    file_key key = {0};
    if (wanted->file) {
        renderer_note_file(load->scene->renderer, wanted->file);
        key = assets_file_key(&load->scene->assets, wanted->file);
    }
    asset *held = assets_hold(&load->scene->assets, &key, sizeof key, destroy_environment);
    if (!held->data)
        *ARRAY_PUSH(load->work.tasks) = (task){read_environment,
                                               held,
                                               wanted->file,
                                               key.stamp.size * 8,
                                               {true, wanted->place, NULL},
                                               NULL};
    return held;
}

static void take_model(veneer_scene *scene, size_t index, model_asset *held) {
    const model *loaded = scene->models[index].loaded = held->loaded;
    for (size_t i = 0; !held->warned && i < loaded->file_count; i++)
        renderer_note_file(scene->renderer, loaded->files[i]);
    for (size_t i = 0; !held->warned && i < loaded->warning_count; i++)
        renderer_warn(scene->renderer, "%s", loaded->warnings[i]);
    held->warned = true;
}

bool load_models(loader *load) {
    veneer_scene *scene = load->scene;
    const scene_graph *graph = scene->graph;
    scene->models = arena_take(&scene->memory, graph->mesh_count, sizeof *scene->models);
    asset **held = arena_take(&load->memory, graph->mesh_count, sizeof(asset *));
    table requested = {0};
    bool carry_on = true;
    for (size_t i = 0; carry_on && i < graph->mesh_count; i++) {
        model_request *request = arena_take(&load->memory, 1, sizeof *request);
        request->holder = &scene->assets;
        blame where = {true, graph->meshes[i].place, NULL};
        veneer_error error;
        if (identify(&graph->meshes[i], request, &error))
            held[i] = request_model(load, request, where, &requested);
        else
            carry_on = loader_report(load, where, &error);
        scene->models[i].path = request->path;
    }
    table_free(&requested);
    const asset *surroundings = request_environment(load);
    if (!carry_on || !tasks_run(&load->work, scene->renderer, graph, &load->errors))
        return false;
    scene->surroundings = surroundings ? surroundings->data : NULL;
    for (size_t i = 0; i < graph->mesh_count; i++)
        if (held[i] && held[i]->data)
            take_model(scene, i, held[i]->data);
    return true;
}

static void destroy_plugin(void *opened) {
    plugin_close(opened);
}

static bool open_plugin(const task *self, veneer_error *error) {
    self->target->data = plugin_open(self->input, error);
    return self->target->data != NULL;
}

/* A bare name that is no plugin's may have been meant for one of the scene's materials. */
static void suggest_material(const veneer_scene *scene, const char *typed, veneer_error *error) {
    char hint[512];
    text_suggest(hint, typed, scene->material_names, scene->material_name_count);
    if (strncmp(hint, "did you mean", 12) == 0)
        fail(error, "unknown material \"%s\"; %s", typed, hint);
    else if (scene->material_name_count)
        error_prefix(error, "not in \"materials\"");
}

bool load_want_plugin(loader *load, uint32_t index) {
    choice *wanted = &load->choices.items[index];
    if (wanted->wanted)
        return true;
    wanted->wanted = true;
    veneer_scene *scene = load->scene;
    const char *name = wanted->given.plugin;
    const size_t *known = table_find(&load->plugins_by_name, name, strlen(name));
    if (known) {
        wanted->opened = load->plugins.items[*known];
        return true;
    }
    blame where = {wanted->in_scene, wanted->given.place, NULL};
    veneer_error error;
    const char *path = plugin_find(&load->memory, &scene->renderer->folders, name, &error);
    if (!path && wanted->given.by_name)
        suggest_material(scene, name, &error);
    if (!path)
        return loader_report(load, where, &error);
    renderer_note_file(scene->renderer, path);
    asset *held = hold_by_path(&scene->assets, path, destroy_plugin);
    bool requested = false; /* under another spelling of its name */
    for (size_t i = 0; i < load->plugins.count; i++)
        requested |= load->plugins.items[i] == held;
    if (!held->data && !requested)
        *ARRAY_PUSH(load->work.tasks) = (task){open_plugin, held, path, 1 << 16, where, NULL};
    table_put(&load->plugins_by_name, name, strlen(name), load->plugins.count);
    wanted->opened = *ARRAY_PUSH(load->plugins) = held;
    return true;
}
