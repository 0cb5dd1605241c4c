/* What the user has asked to see: an input, and what is to differ from it. */
#pragma once

#include "input/adjustments.h"

/* Names an object in a way that outlasts edits to the scene. */
typedef struct object_mark {
    uint32_t object; /* where it was last seen, or VENEER_NONE */
    uint32_t part;   /* how many objects of the same name come just before it */
    char name[sizeof((veneer_object_info){0}.name)];
} object_mark;

object_mark mark_object(veneer_scene *scene, uint32_t object);
/* The marked object's number in this scene, or VENEER_NONE. */
uint32_t mark_find(const object_mark *mark, veneer_scene *scene);

typedef struct swap {
    object_mark target;
    char *material;
} swap;

/* Zero is no request. It owns its strings. */
typedef struct request {
    char *path;
    char *camera;   /* or NULL */
    char *material; /* for all objects, or NULL */
    ARRAY(swap) swaps;
    adjustments asked; /* borrowed */
} request;

request request_make(const char *path, const char *camera, const char *material);
request request_copy(const request *original);
void request_free(request *wanted);

/* What was asked for an object, or with VENEER_NONE for all; NULL if nothing was. */
const char *request_material(const request *wanted, uint32_t object);
/* Sets that. NULL gives back the scene's own, and a choice for all replaces those for each. */
void request_set_material(request *wanted, const object_mark *target, const char *material);
/* Finds the swapped objects in a newly loaded scene. Returns whether any has another number. */
bool request_follow_objects(request *wanted, veneer_scene *scene);
