#include "asset/files.h"

#include "base/limits.h"
#include "base/text.h"
#include "image/image.h"

#include <string.h>

/* For a file whose result also depends on the path that it was read by. */
static asset *hold_by_path(asset_loader *loader, const char *path, void (*destroy)(void *data)) {
    client_note_file(&loader->store->caller, path);
    file_key version = loader_file_key(loader, path);
    text key = {0};
    text_add_bytes(&key, &version, sizeof version);
    text_add(&key, "%s", path);
    asset *held = assets_hold(&loader->store->cache, key.bytes, key.size, destroy);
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

asset *files_read_scene(asset_loader *loader, const char *path, const char *json) {
    if (json)
        return assets_add(&loader->store->cache,
                          scene_parse(json, strlen(json), path ? path : "scene", &loader->errors),
                          destroy_graph);
    asset *held = hold_by_path(loader, path, destroy_graph);
    /* One that nothing else holds may be what was left of a faulty file. */
    if (held->data && held->holders == 1)
        held = asset_renew(held);
    if (!held->data)
        held->data = read_graph(path, &loader->errors);
    return held;
}

static void destroy_plugin(void *opened) {
    plugin_close(opened);
}

typedef struct plugin_request {
    client *caller;
    const char *path;
} plugin_request;

static void note_include(void *caller, const char *path) {
    client_note_file(caller, path);
}

static bool open_plugin(const task *self, veneer_error *error) {
    const plugin_request *request = self->input;
    self->target->data = plugin_open_noting(request->path, note_include, request->caller, error);
    return self->target->data != NULL;
}

asset *files_request_plugin(asset_loader *loader, const char *path, source_location where) {
    asset *held = hold_by_path(loader, path, destroy_plugin);
    if (!loader_first_request(loader, held))
        return held;
    /* Reading GLSL again is quicker than keeping track of what it includes. */
    if (held->data && ((const plugin *)held->data)->includes.count) {
        held = asset_renew(held);
        loader_first_request(loader, held);
    }
    if (!held->data) {
        plugin_request *request = arena_take(&loader->memory, 1, sizeof *request);
        *request = (plugin_request){&loader->store->caller, path};
        *ARRAY_PUSH(loader->tasks) = (task){open_plugin, held, request, 1 << 16, where, NULL};
    }
    return held;
}

static void destroy_environment(void *light) {
    environment_destroy(light);
}

static bool read_environment(const task *self, veneer_error *error) {
    self->target->data = environment_load(self->input, error);
    return self->target->data != NULL;
}

asset *files_request_environment(asset_loader *loader, const char *name, source_location where) {
    const char *path = strcmp(name, SCENE_STUDIO) == 0 ? NULL : name;
    file_key key = {0};
    if (path) {
        client_note_file(&loader->store->caller, path);
        key = loader_file_key(loader, path);
    }
    asset *held = assets_hold(&loader->store->cache, &key, sizeof key, destroy_environment);
    if (!held->data)
        *ARRAY_PUSH(loader->tasks) = (task){read_environment,
                                            held,
                                            path,
                                            path ? image_estimate_bytes(path, NULL, 0) : 0,
                                            where,
                                            NULL};
    return held;
}

typedef struct model_asset {
    model *loaded;
    file_key *versions; /* of the other files that it was read from */
    uint64_t announced_by;
} model_asset;

static void destroy_model(void *data) {
    model_asset *held = data;
    model_free(held->loaded);
    free(held->versions);
    free(held);
}

static model_asset *wrap_model(model *loaded) {
    model_asset *made = memory_take(1, sizeof *made);
    *made = (model_asset){.loaded = loaded,
                          .versions = memory_take(loaded->source_count, sizeof(file_key))};
    return made;
}

typedef struct model_request {
    const asset_loader *loader;
    const char *path;
    int shape;
} model_request;

static bool read_model(const task *self, veneer_error *error) {
    const model_request *request = self->input;
    model *loaded =
        request->path ? model_load(request->path, error) : model_from_shape(request->shape, error);
    if (!loaded)
        return false;
    model_asset *made = wrap_model(loaded);
    for (size_t i = 0; i < loaded->source_count; i++)
        made->versions[i] = loader_file_key(request->loader, loaded->files[i]);
    self->target->data = made;
    return true;
}

static bool is_stale(const asset_loader *loader, const model_asset *held) {
    for (size_t i = 0; held && i < held->loaded->source_count; i++) {
        file_key now = loader_file_key(loader, held->loaded->files[i]);
        if (memcmp(&now, &held->versions[i], sizeof now) != 0)
            return true;
    }
    return false;
}

asset *files_request_model(asset_loader *loader, const char *path, int shape,
                           source_location where) {
    /* The folder counts, since textures are found from it; the path's spelling does not. */
    struct {
        file_key file;
        uint64_t folder, shape;
    } key = {.shape = (uint64_t)shape};
    if (path) {
        client_note_file(&loader->store->caller, path);
        key.file = loader_file_key(loader, path);
        key.folder = file_stamp_of(path_beside(&loader->memory, path, ".")).inode;
    }
    asset *held = assets_hold(&loader->store->cache, &key, sizeof key, destroy_model);
    if (is_stale(loader, held->data))
        held = asset_renew(held);
    if (loader_first_request(loader, held) && !held->data) {
        model_request *request = arena_take(&loader->memory, 1, sizeof *request);
        *request = (model_request){loader, path, shape};
        *ARRAY_PUSH(loader->tasks) =
            (task){read_model, held, request, key.file.stamp.size * 2, where, NULL};
    }
    return held;
}

asset *files_add_model(asset_cache *cache, model *made) {
    return assets_add(cache, wrap_model(made), destroy_model);
}

const model *files_model(const asset *held) {
    return held && held->data ? ((const model_asset *)held->data)->loaded : NULL;
}

void files_announce_model(asset_loader *loader, const asset *held) {
    model_asset *read = held ? held->data : NULL;
    if (!read || read->announced_by == loader->serial)
        return;
    read->announced_by = loader->serial;
    for (size_t i = 0; i < read->loaded->file_count; i++)
        client_note_file(&loader->store->caller, read->loaded->files[i]);
    for (size_t i = 0; i < read->loaded->warning_count; i++)
        client_warn(&loader->store->caller, "%s", read->loaded->warnings[i]);
}
