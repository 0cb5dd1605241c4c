/* Assets that are a file's whole contents. Each function holds the asset that it returns, which
 * has its data once the loader has run. Paths must last until then. */
#pragma once

#include "asset/loader.h"
#include "environment/environment.h"
#include "model/model.h"

/* A `scene_graph`, read at once: of `json` if that is given, else of the file. */
asset *files_read_scene(asset_loader *loader, const char *path, const char *json);
/* A `plugin`. */
asset *files_request_plugin(asset_loader *loader, const char *path, source_location where);
/* An `environment`, by the name that veneer_settings has for it. */
asset *files_request_environment(asset_loader *loader, const char *name, source_location where);

/* A model, for files_model: of a file or, without a path, of a shape. */
asset *files_request_model(asset_loader *loader, const char *path, int shape,
                           source_location where);
/* The same for a model that is made already, which it takes. */
asset *files_add_model(asset_cache *cache, model *made);
/* NULL if it could not be read. */
const model *files_model(const asset *held);
/* Tells the client of the model's other files and of its warnings, once for each loader. */
void files_announce_model(asset_loader *loader, const asset *held);
