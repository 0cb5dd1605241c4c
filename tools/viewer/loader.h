/* Loading scenes on a thread, so that the window stays alive, and watching the files they read. */
#pragma once

#include "document/document.h"
#include "plugin/plugin.h"
#include "viewer/errand.h"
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

/* Loads a second scene on this thread, for the split view. With no `json`, it loads the file at
 * `path`. */
veneer_scene *loader_load_aside(loader *source, const char *path, const char *json,
                                const request *wanted, veneer_error *error);

/* Whether loader_retire will destroy the renderer on screen, with all of its scenes. */
bool loader_has_new_renderer(const loader *source);
/* GL. Call it once the last load has replaced `old`. It unloads that scene and stops watching its
 * files. */
void loader_retire(loader *source, veneer_scene *old);
/* The renderer of the scene that is on screen. */
veneer_renderer *loader_renderer(const loader *source);
/* Says that the viewer has just saved the scene on screen to this file, which is no reason to load
 * it again. */
void loader_note_saved(loader *source, const char *path);
/* Whether a file has changed since this was last asked. */
bool loader_take_change(loader *source);

/* GL. Puts a plugin's file before all the folders, for the loads that follow. */
bool loader_add_plugin(loader *source, const char *path, veneer_error *error);
/* Opens a plugin by name. NULL if that fails. */
plugin *loader_open_plugin(const loader *source, const char *name);
/* The names of the plugins that are effects, or of those that are materials, ending with NULL. They
 * last until the next load. */
const char *const *loader_plugin_names(loader *source, bool effects);
/* Adds the options with which a command finds the same plugins and, if it takes them, shaders. */
void loader_add_options(const loader *source, bool with_shaders, word_list *words);
