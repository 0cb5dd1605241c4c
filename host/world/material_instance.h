/* A material that objects can have: a plugin at work on one complete set of values. One entry of a
 * scene's `materials` gives several if it takes different values from different models. */
#pragma once

#include "asset/texture.h"
#include "world/material_looks.h"

/* What an instance is made from, whether by a load or by an edit. Pointers outlast the instance,
 * but for those within `given`, which it copies. */
typedef struct material_recipe {
    const plugin *owner;
    scene_material given;
    const model_material *stated; /* or NULL */
    bool both_sides;              /* unless `stated` says which to show */
    bool may_be_clay;             /* unless its own values say what it is made of */
    /* The material whose values a bare plugin takes over, or NULL. */
    const plugin *replaced_owner;
    scene_material replaced;
    uint32_t source, replaced_source; /* the scene's numbers for the two */

    /* Where to report faults, and what to say that a normal map is used on. */
    source_location own_location, user_location;
    const char *model;
} material_recipe;

typedef struct material_instance {
    material_recipe recipe;
    veneer_material running;
    render_state state;
    bool is_clay;
    asset **textures; /* for each parameter; NULL but for a texture that is set */

    /* The scene's. */
    const char *name, *numbered_name;
    uint64_t serial;

    /* From material_instance_start. */
    material_passes passes;
    material_looks looks;

    arena memory;
} material_instance;

/* Checks the values and completes them by role. NULL if any is wrong; each such is reported. */
material_instance *material_instance_make(const scene_graph *graph, const material_recipe *recipe,
                                          faults *errors);
/* Accepts NULL. */
void material_instance_free(material_instance *self);

/* Adds all that tells its values from another's, without a struct's padding. */
void material_instance_add_key(const material_instance *self, text *key);
/* Whether the parameter is a texture that is set. */
bool material_instance_has_texture(const material_instance *self, uint32_t param);
/* The UV set that tangents should follow. */
int material_instance_tangent_uv_set(const material_instance *self);
/* Fails if it reads a UV set that the mesh lacks. */
bool material_instance_check_uvs(const material_instance *self, const mesh *triangles,
                                 veneer_error *error);

/* Runs the plugin's `create` and settles the passes, once the textures are decoded. Returns whether
 * to carry on. */
bool material_instance_start(material_instance *self, shader_sources *shaders,
                             asset_loader *loader);

/* A copy of a material in `pool`, with `change` in place of its value of that name if not NULL. */
scene_material scene_material_copy(arena *pool, const scene_material *given,
                                   const scene_value *change);
