/* What the user has asked to see: an input, and whatever is being tried on it. */
#pragma once

#include "input/adjustments.h"

/* Identifies an object, so that it can be found again after the scene has been edited. */
typedef struct object_mark {
    uint32_t object;       /* its number when it was marked, or VENEER_NONE */
    uint32_t object_count; /* of the scene at that time */
    uint32_t part;         /* how many objects of the same name come just before it */
    char name[sizeof((veneer_object_info){0}.name)];
} object_mark;

object_mark mark_object(veneer_scene *scene, uint32_t object);
/* The marked object's number in this scene, or VENEER_NONE. */
uint32_t mark_find(const object_mark *mark, veneer_scene *scene);

/* A material that is being tried on one object. */
typedef struct swap {
    object_mark target;
    char *material; /* NULL exempts the object from the material that is being tried on all */
} swap;

/* A zeroed struct is no request. It owns its strings. */
typedef struct request {
    char *path;
    char *camera;   /* a node's name, "fit" or NULL */
    char *material; /* tried on all objects; or NULL */
    bool no_clay;   /* as in veneer_scene_desc */
    ARRAY(swap) swaps;
    adjustments asked; /* from the command line; its arrays and strings are borrowed */
} request;

request request_make(const char *path, const char *camera, const char *material);
request request_copy(const request *original);
void request_free(request *wanted);

/* The swap for one object, or NULL. */
const swap *request_swap(const request *wanted, uint32_t object);
/* The material that is being tried on an object, or with VENEER_NONE on all. NULL if none is. */
const char *request_material(const request *wanted, uint32_t object);
/* Tries a material on one object or, if the mark has none, on all, which ends all swaps. NULL goes
 * back to the scene's own material. */
void request_set_material(request *wanted, const object_mark *target, const char *material);
/* Finds the swapped objects in a newly loaded scene. Returns whether any has a new number. */
bool request_follow_objects(request *wanted, veneer_scene *scene);
