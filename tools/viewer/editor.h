/* Editing. The scene's text is the source of truth. A control changes a draft of that text, and the
 * result is loaded when the control is released. To give feedback during a drag, the control may
 * make the same change to the live scene. */
#pragma once

#include "viewer/viewer.h"

/* Starts an edit, or joins the one under way, and returns the draft's root. If the scene cannot be
 * edited, it tells the user why and returns NULL. Call editor_end after changing the draft. */
cJSON *editor_begin(viewer *view);
/* The same, but returns the current object's material. One that was only being tried is kept. */
cJSON *editor_begin_material(viewer *view);
/* `is_shown` says that the live scene has had the same change, so it need not be loaded yet. */
void editor_end(viewer *view, bool is_shown);

/* Each of these is a whole edit. */

/* Sets a parameter of the current object's material, and takes ownership of the value. NULL goes
 * back to the model's value or, if that is already in use, to the plugin's default. */
void editor_set_param(viewer *view, const char *param, cJSON *value);
void editor_set_setting(viewer *view, const scene_setting *setting, setting_value value);
void editor_set_environment(viewer *view, const char *file);
/* Makes all that is being tried part of the scene. */
void editor_keep_trial(viewer *view);

/* These may replace the scene, so do not call them while the panels are being laid out. */

/* Commits the edit and loads the result, if that is due. An edit that fails to load is undone. */
void editor_settle(viewer *view, bool control_is_held);
void editor_undo(viewer *view, bool redo);
bool editor_save(viewer *view);
/* Restores the edits that were left unsaved when this input was last open. */
void editor_recover(viewer *view);
