/* A loaded scene with its camera and its selection. A reload replaces all of it or none. */
#pragma once

#include "base/affine.h"
#include "viewer/orbit.h"
#include "viewer/request.h"

/* A "node" is a number in the loaded scene, and a "place" is a node's number in the scene's text
 * (see scene_json.h). The nodes inside a model have no place of their own: they share that of their
 * "holder", the node that names the model. */
typedef struct stage {
    veneer_scene *scene;
    request source; /* what it was loaded with */
    orbit orbit;
    ARRAY(uint32_t) places; /* for each node that is not inside a model */
    uint32_t entry_count;   /* how many of the scene's material names are in its text */
    bool is_renumbered; /* nodes have come or gone since the load, so a new load would number them
                           otherwise */

    /* Each of the three may be VENEER_NONE. */
    object_mark selected;
    uint32_t selected_node;  /* never one inside a model; the selected object is at or below it */
    uint32_t selected_light; /* counted among the lights that are on no node */

    bool has_pivot; /* the next member is up to date */
    float pivot[3]; /* of the selected node, in its own space */
} stage;

/* With nothing selected. It copies the request, and does not own the scene. */
stage stage_make(veneer_scene *scene, const request *source);
void stage_free(stage *self);

uint32_t stage_holder(const stage *self, uint32_t node);
uint32_t stage_place_of(const stage *self, uint32_t node);
/* VENEER_NONE if the scene has no such place. */
uint32_t stage_node_at(const stage *self, uint32_t place);
/* Whether the node is the ancestor or lies below it. */
bool stage_is_within(const stage *self, uint32_t node, uint32_t ancestor);
/* With VENEER_NONE, this is the transform of the space that top-level nodes are placed in. */
affine stage_world_from_node(const stage *self, uint32_t node);
/* The same for the space that a node's JSON is stated in, which the scene's up axis may turn. */
affine stage_world_from_parent(const stage *self, uint32_t node);
/* Gives a node the transform that its JSON would give it with this matrix. */
void stage_place_node(const stage *self, uint32_t node, const affine *stated);
/* The bounds of the objects that are within the node or, if `outside` is set, of all the others.
 * Returns whether there are any. */
bool stage_bounds(const stage *self, uint32_t node, bool outside, float bounds[2][3]);

/* ---- The selection. Each of these replaces all of it, and accepts VENEER_NONE. ---- */

void stage_select_object(stage *self, uint32_t object);
/* Also selects the node's first object or, if one of its objects was selected, the next one. */
void stage_select_node(stage *self, uint32_t node);
/* `index` is as for veneer_describe_light. A light on a node selects that node's holder. */
void stage_select_light(stage *self, uint32_t index);
/* Selects what was selected in an earlier load of the same scene. */
void stage_follow_selection(stage *self, const stage *earlier);

/* The index of the selected light or of the selected node's own light, or VENEER_NONE. */
uint32_t stage_light(const stage *self);
/* For a light that is on no node: its place in the scene's "lights". */
uint32_t stage_light_place(const stage *self, uint32_t index);
/* The object whose material the panels show: the selected one, else the first. VENEER_NONE if the
 * scene has no objects. */
uint32_t stage_current_object(const stage *self);
