/* Making assets in parallel. A request gives an asset at once, and `loader_run` fills it. */
#pragma once

#include "asset/cache.h"
#include "asset/client.h"
#include "base/file.h"
#include "plugin/plugin.h"
#include "scene/scene.h"

/* What a renderer's scenes share, but for what is on the GPU. */
typedef struct asset_store {
    client caller;
    asset_cache cache;
    plugin_folders folders;
} asset_store;

/* Where in the scene's file a fault is to be reported, if anywhere. */
typedef struct source_location {
    bool in_scene;
    json_place place;
    const char *model; /* the path of the model that named the file, or NULL */
} source_location;

typedef struct task {
    /* Runs on any thread. */
    bool (*run)(const struct task *self, veneer_error *error);
    asset *target; /* if it makes just one; it is not run if another load has made that */
    const void *input;
    size_t cost; /* roughly, in bytes of memory; the dearest start first */
    source_location where;
    veneer_error *failure;
} task;

/* One load's or one edit's requests. */
typedef struct asset_loader {
    asset_store *store;
    const scene_graph *graph; /* that locations are in; NULL to leave them out of messages */
    faults errors;
    const veneer_overlap *overlap; /* or NULL */
    uint64_t serial, since_ns;
    ARRAY(task) tasks;
    size_t tasks_done;
    table decodes; /* from an image to its task, so that it is decoded once */
    arena memory;
} asset_loader;

asset_loader loader_begin(asset_store *store, faults errors);
void loader_free(asset_loader *loader);

/* True only the first time that this loader is given the asset. */
bool loader_first_request(const asset_loader *loader, asset *wanted);
/* Runs the tasks. Failures are reported in the order of the requests. Returns whether to carry
 * on. */
bool loader_run(asset_loader *loader);
/* Says where, and records the error. Returns whether to carry on. */
bool loader_report(asset_loader *loader, source_location where, veneer_error *error);

/* The part of a key that stands for a file's contents. It has no padding. */
typedef struct file_key {
    file_stamp stamp;
    uint64_t only_for_loader;
} file_key;
file_key loader_file_key(const asset_loader *loader, const char *path);
