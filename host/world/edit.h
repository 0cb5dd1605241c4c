/* The one way in which a scene gains or changes meshes and materials, for a load and for any later
 * edit. Ask for all that is needed; `edit_end` makes it in parallel, and then keeps all or none.
 *
 * Functions that return a bool say whether to carry on. The edit has failed if the loader's
 * `errors` has any. */
#pragma once

#include "world/world.h"

typedef struct pending_primitive {
    uint32_t index;
    bool wanted; /* by this edit, even if no object has it yet */
    source_location where;
    asset *old_geometry;
} pending_primitive;

typedef struct pending_material {
    uint32_t index;
    material_instance *old; /* NULL for a new one */
} pending_material;

typedef struct edit {
    veneer_scene *scene;
    asset_loader loader;
    table plugins; /* from a name to the source that holds it */
    size_t old_mesh_count, old_source_count, old_material_count, old_primitive_count;
    ARRAY(pending_material) materials;
    ARRAY(pending_primitive) primitives;
} edit;

edit edit_begin(veneer_scene *scene, faults errors);
/* Whether it all worked. If not, the scene is as it was. */
bool edit_end(edit *self);
bool edit_failed(const edit *self);
/* Records an error that has no place in the scene's file, and is false. */
bool edit_refuse(edit *self, veneer_error *error);

/* ---- First, the files ---- */

/* The mesh of a name as a scene gives it. `path` is that name resolved as a file, or NULL. */
uint32_t edit_mesh(edit *self, const char *name, const char *path, source_location where);
uint32_t edit_add_source(edit *self, const scene_material *given, bool in_scene);
/* A material that the caller names. */
uint32_t edit_source_named(edit *self, const char *name);
/* Has a source's plugin opened. VENEER_NONE stands for the default material, here and below. */
bool edit_want_source(edit *self, uint32_t source);
bool edit_read_files(edit *self);

/* ---- Then, what is made of them ---- */

typedef struct primitive_request {
    uint32_t mesh, part;
    tangent_source tangents;
    uint32_t source;
    uint32_t replacement; /* a source that the caller puts in its place, or VENEER_NONE */
    source_location where;
    uint32_t variant; /* of the model, or VENEER_NONE */
    bool deformed;
} primitive_request;

/* VENEER_NONE after an error. */
uint32_t edit_primitive(edit *self, const primitive_request *wanted);
/* The primitive with the same mesh, part, material, tangents and deformation. */
uint32_t edit_primitive_like(edit *self, const primitive *wanted, source_location where);
/* The material that runs a source as an effect, or VENEER_NONE after an error. */
uint32_t edit_effect(edit *self, uint32_t source);
/* Makes a source that no object has, only to report its faults. */
void edit_check_source(edit *self, uint32_t source);
/* Makes a material again, from this recipe. */
void edit_remake_material(edit *self, uint32_t index, const material_recipe *recipe);
/* Makes a primitive's geometry again, and checks it against its material. */
void edit_remake_primitive(edit *self, uint32_t index);

/* The UDIM set that a texture stands for, or zero. `triangles` are some that have it, or NULL. */
udim_set edit_find_tiles(edit *self, const texture_desc *texture, const mesh *triangles);
