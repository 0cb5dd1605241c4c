/* Editing. The scene's text is the truth: a control changes a draft of it, and the result is loaded
 * once the control is let go. Meanwhile the live scene is changed too, where it can be. */
#pragma once

#include "viewer/viewer.h"

/* The draft, or NULL after telling the user why there is none. Follow it with editor_end. */
cJSON *editor_begin(viewer *view);
/* `is_shown` says that the live scene has had the same change. */
void editor_end(viewer *view, bool is_shown);
/* Loads what must be loaded; an edit that fails is taken back. Not during a frame of the panels. */
void editor_settle(viewer *view, bool control_is_held);

/* Of the subject's material. It takes over the value. NULL goes back to the model's value or, if
 * that is the one in use, to the plugin's. */
void editor_set_param(viewer *view, const char *param, cJSON *value);
void editor_set_setting(viewer *view, const scene_setting *setting, setting_value value);
void editor_set_environment(viewer *view, const char *file);

/* As editor_settle, these are not for a frame of the panels. */
void editor_undo(viewer *view, bool redo);
bool editor_save(viewer *view);
/* Brings back what was left unsaved the last time that this input was open. */
void editor_recover(viewer *view);
