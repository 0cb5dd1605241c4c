/* What is only being tried: materials chosen with M, a drop or --material, and the other options
 * of the command line. A trial shows in the picture, but it is part of the request and not of the
 * document, so it is not saved. The functions here move parts of it into the document. */
#pragma once

#include "viewer/viewer.h"

/* Names what is being tried, such as "toon, --exposure". NULL if nothing is. */
const char *trial_describe(viewer *view);

/* The functions below need an edit: see editor_begin. */

/* For the start of every edit. A new scene takes over the command line's options, since they can
 * overwrite nothing there. Every scene takes --up, on which a kept camera or light depends. */
void trial_keep_harmless(viewer *view);
/* Keeps the tried material and the --set values that this object shows, because the user is about
 * to change one of that material's values. */
void trial_keep_material(viewer *view, uint32_t object);
/* Keeps the effects of --effect and the --set values of all effects, because the user is about to
 * change the effects. */
void trial_keep_effects(viewer *view);
/* Keeps everything, because the user asked for that. */
void trial_keep_all(viewer *view);

/* Gives an object another material in the document, and ends any trial on it. If a material was
 * being tried on this object alone, no other object changes. */
void trial_replace_material(viewer *view, uint32_t object, const char *name);
/* Stops --hide from hiding nodes of this name, which may be NULL. */
void trial_end_hiding(viewer *view, const char *name);
