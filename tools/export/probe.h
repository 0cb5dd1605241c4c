/* Finding out what a material depends on, by evaluating it at points spread over a mesh. Its source
 * cannot tell: a plugin may read the position and not use it, or use it only for some parameters.
 */
#pragma once

#include "export/look.h"

/* Points that are spread evenly over a mesh's area. Each stands for a very small sample, so that
 * textures are read at full resolution. */
typedef struct probe {
    site *sites;
    uint32_t *triangles;
    float (*weights)[3];
    size_t count;
    float site_size; /* in the mesh's space */
} probe;

/* Free the probe either way. */
bool probe_make(const mesh *triangles, size_t count, probe *made, veneer_error *error);
void probe_free(probe *points);
/* A site of the probe's size on any triangle of its mesh. */
site probe_site(const probe *points, const mesh *triangles, uint32_t triangle,
                const float weights[3]);

/* The looks of an object's material at the sites, to free; or NULL. `world_normals` is NULL, or
 * gets each site's shading normal in the world. */
look *looks_at_sites(const look_reader *reader, uint32_t object, const site *sites, size_t count,
                     float (*world_normals)[3], veneer_error *error);

/* Whether they differ by more than `steps` of an 8-bit map. */
bool looks_differ(const look *a, const look *b, float steps);
/* Whether two lists are equal, but for the rare point that rounding puts across a sharp edge. */
bool looks_match(const look *a, const look *b, size_t count);
/* Whether all are equal and leave the normal alone, so that they need no map. */
bool looks_are_constant(const look *looks, size_t count);

/* Whether the material only multiplies its colour and alpha by the vertex colours, as glTF does. */
bool probe_vertex_colors(const look_reader *reader, uint32_t object, const probe *points,
                         bool *multiplies, veneer_error *error);

/* A flat square with a material on it: one repeat of a texture that is placed so. */
typedef struct uv_square {
    uint32_t object;        /* gives the material */
    texture_desc placement; /* its transform only scales, by positive factors, and moves */
    float tile_origin[2];   /* the corner of the UDIM tile that it stands for */
} uv_square;

/* Two triangles. Their first UV set runs from 0 to 1 if `as_layout`, and else is what the material
 * must be given there. */
bool uv_square_mesh(const uv_square *square, bool as_layout, mesh *made, veneer_error *error);
/* Whether maps that are baked on the square would give these looks at the probe's points. */
bool probe_square(const look_reader *reader, const uv_square *square, const probe *points,
                  const look *looks, bool *matches, veneer_error *error);
