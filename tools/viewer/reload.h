/* Replacing the scene on screen, but only by one that loads, compiles and draws. */
#pragma once

#include "viewer/viewer.h"

/* Starts loading the document that `wanted` names. It opens that document if it is not the open
 * one. */
document *reload_begin(viewer *view, request *wanted, veneer_error *error);
/* Waits for the load and shows the scene, keeping a copy of the request. A newly opened document
 * replaces the old one, or is closed if the load failed. */
bool reload_finish(viewer *view, document *subject, request *wanted, veneer_error *error);
/* reload_begin and then reload_finish. */
bool reload_now(viewer *view, request *wanted, veneer_error *error);

/* Shows what the user chose, or reports why not. Takes over the request. */
bool reload_choose(viewer *view, request wanted);
/* Fills the window with a progress bar for a load. */
void reload_show_progress(viewer *view, const char *input, float fraction);
/* Reloads after a watched file has changed. */
void reload_changes(viewer *view);
/* Merges changes to the document's file, and tells the user if they overrule an edit. */
bool reload_refresh_document(viewer *view, veneer_error *error);
