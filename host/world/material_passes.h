/* How a material is drawn: its passes, with no defaults left, and its traits. Both are worked out
 * once, when the material starts. Drawing asks these, and never looks at a shader's text. */
#pragma once

#include "asset/shader_traits.h"
#include "material/material.h"
#include "world/attributes.h"

/* One of the plugin's passes, as this material draws it. */
typedef struct material_pass {
    uint32_t index; /* among the plugin's passes */
    uint32_t repeats;
    raster_state raster;
    bool masked; /* alpha below the cutoff is cut out */
    bool reads_scene, reads_normals;
    bool transparent; /* its fragments are sorted, and laid over the opaque scene */
    /* Of a transparent pass: */
    bool hides_own_object;         /* the plugin itself has asked for depth to be written */
    bool solid_texels_write_depth; /* although it blends */
    bool lies_under;               /* it has no depth test, and later passes go over it */
    bool moves_vertices, discards, writes_depth;
    bool moves_position; /* its surface step may move each fragment */
    bool casts_shadow;
    bool tessellates;
    bool draws_patches;  /* its vertex step runs in the tessellation stage, which sees a triangle */
    unsigned traits;     /* the shader_trait bits of both its stages */
    unsigned attributes; /* a bit for each of the material's attributes that it declares */
    bool shape_follows_light; /* moving a light may move its vertices or its holes */
    bool shape_follows_view;  /* so may moving the view */
    /* For running it where rays hit: see world/varyings.h. */
    const char *varyings; /* or NULL if it has none of its own */
    bool needs_rasteriser;
} material_pass;

/* Whether its mesh's triangles only stand in for the surface that it draws. */
static inline bool material_pass_stands_in(const material_pass *pass) {
    return pass->moves_position || pass->writes_depth || pass->tessellates;
}

typedef struct material_passes {
    material_pass *items; /* in order, without those that are repeated zero times */
    uint32_t count;
    unsigned traits; /* the shader_trait bits of all of them */
    attribute_list attributes;
    /* The pass that debug channels draw, or NULL if there are no passes. The traits below describe
     * it, together with the passes that cast shadows. */
    const material_pass *surface;
    bool blocks_light; /* it hides what is behind it, and receives ambient occlusion */
    /* It moves vertices, cuts holes or writes its own depth. So its shadow cannot be drawn from a
     * simplified mesh. */
    bool needs_whole_mesh;
    /* Its own shaders settle where it stops light. Materials that lack this trait share one program
     * in shadow maps. */
    bool has_own_shape;
} material_passes;

/* For a material whose `create` has run. The passes are allocated from `memory`. */
material_passes material_passes_settle(const veneer_material *material, const render_state *state,
                                       shader_sources *shaders, arena *memory);
