/* Loading scenes on a thread, so that the window stays alive, and watching the files they read. */
#pragma once

#include "document/document.h"
#include "plugin/plugin.h"
#include "viewer/request.h"

typedef struct loader loader;

/* Reads OPTION_PLUGINS and OPTION_SHADERS, which it borrows. A change to a file calls
 * window_wake. */
loader *loader_create(const arguments *given, veneer_error *error);
/* GL. Unloads its scenes. Accepts NULL. */
void loader_destroy(loader *source);

/* Starts a load. Until loader_end, only loader_wait may use the loader, its scenes, the document or
 * the request. */
void loader_begin(loader *source, const document *subject, request *wanted);
/* Whether the load ended within `seconds`. If not, `fraction` says how far it has got. */
bool loader_wait(loader *source, double seconds, float *fraction);
/* GL. Waits for the scene and prepares it. */
veneer_scene *loader_end(loader *source, veneer_error *error);
/* The last load's warnings, one a line, if they differ from those before; else NULL. */
const char *loader_new_warnings(const loader *source);

/* Loads a second scene on this thread, for the split view. Unload it before loader_retire. */
veneer_scene *loader_load_aside(loader *source, const document *subject, const request *wanted,
                                veneer_error *error);

/* GL. Call it once the last load has replaced `old`. It unloads that scene and stops watching its
 * files. */
void loader_retire(loader *source, veneer_scene *old);
/* The renderer of the scene that is on screen. */
veneer_renderer *loader_renderer(const loader *source);
/* Whether a file has changed since this was last asked. */
bool loader_take_change(loader *source);

/* GL. Puts a plugin's file before all the folders, for the loads that follow. */
bool loader_add_plugin(loader *source, const char *path, veneer_error *error);
/* Opens a plugin by name. NULL if that fails. */
plugin *loader_open_plugin(const loader *source, const char *name);
const char **loader_plugin_names(const loader *source, arena *pool, size_t *count);
