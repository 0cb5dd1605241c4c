/* Editing. The scene's text is the source of truth. A control changes a draft of that text, and the
 * result is loaded when the control is released. To give feedback during a drag, the control may
 * make the same change to the live scene. A large scene is not loaded again: see catch_up.h. */
#pragma once

#include "viewer/viewer.h"

/* The scene's JSON, with the edit under way, only to be read. It lasts for one frame of the panels.
 * NULL if the text has an error. */
scene_json *editor_read(viewer *view);

/* Starts an edit, or joins the one under way, and returns the draft's root. If the scene cannot be
 * edited, it tells the user why and returns NULL. Call editor_end after changing the draft. */
cJSON *editor_begin(viewer *view);
/* The same, but returns an object's or an effect's material. One that was only being tried is kept.
 */
cJSON *editor_begin_material(viewer *view, material_user user);
/* The same, but returns the scene's "effects". */
cJSON *editor_begin_effects(viewer *view);
/* `is_shown` says that the live scene has had the same change, so it need not be loaded yet. */
void editor_end(viewer *view, bool is_shown);

/* ---- Each of these is a whole edit. ---- */

/* Takes ownership of the value. NULL goes back to the model's value or, if that is already in use,
 * to the plugin's default. */
void editor_set_param(viewer *view, material_user user, const char *param, cJSON *value);
void editor_set_setting(viewer *view, const scene_setting *setting, setting_value value);
void editor_set_environment(viewer *view, const char *file);
/* Makes the current view the scene's camera. */
void editor_keep_view(viewer *view);
/* Makes all that is being tried part of the scene. */
void editor_keep_trial(viewer *view);

/* ---- These may replace the scene or its JSON, so do not call them while the panels are being laid
 * out. Use action_call there. ---- */

/* Commits the edit and loads the result, if that is due. An edit that fails to load is undone, and
 * then this returns false. */
bool editor_settle(viewer *view, bool control_is_held);
/* Takes back all that the control which is being held has done. */
void editor_cancel(viewer *view);
void editor_undo(viewer *view, bool redo);
/* Writes the unsaved edits to disk, if `recovery_due_at` says that they are not there yet. */
void editor_write_recovery(viewer *view);
/* Restores the edits that were left unsaved when this input was last open. */
void editor_recover(viewer *view);

/* Starts an edit of a copy of the scene as it is shown, with all that is being tried. The document
 * does not change. editor_end_copy gives the copy's text, to be freed with free(). */
bool editor_begin_copy(viewer *view);
char *editor_end_copy(viewer *view);
/* The text of such a copy with no changes, or NULL. */
char *editor_shown_text(viewer *view);
