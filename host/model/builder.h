/* A model that is being built. The reader of each format adds nodes, parts and materials here. */
#pragma once

#include "base/table.h"
#include "model/origin.h"

typedef struct builder {
    model *made;
    const char *path;
    veneer_error *error;
    uint64_t triangle_count;
    size_t node_capacity, part_capacity, material_capacity, warning_capacity, file_capacity;
    table known_warnings;
    table found_files; /* from a name as the model gives it to an index into `found_paths` */
    ARRAY(const char *) found_paths;
    ARRAY(exact_translation) exact_translations;
    ARRAY(affine) posed_joints; /* in the file's own pose */
    arena scratch;              /* lasts until builder_end */
} builder;

builder builder_begin(const char *path, veneer_error *error);
/* Call this once all nodes are added. It checks the model, and recentres it if it lies far from the
 * origin. Its errors name the file. */
bool builder_place(builder *build);
/* Returns the model if `read` is true, and otherwise NULL. Frees everything else. */
model *builder_end(builder *build, bool read);

/* The errors of these three do not say where in the file they arose. The caller adds that. */
bool builder_add_node(builder *build, const model_node *node);
/* Takes ownership of the mesh, even on failure. Missing normals are filled by mesh_make_normals. */
bool builder_add_part(builder *build, mesh *triangles, uint32_t material, bool smooth);
/* Adds a root node that shows the last part. The name may be "". */
bool builder_show_last_part(builder *build, const char *name, const double translation[3]);
/* Keeps a node's translation in doubles, in case the model must be recentred. Call it in the order
 * of the nodes. */
void builder_refine_node(builder *build, uint32_t node, const double translation[3]);
/* The same for the whole transform. Far from the origin, a rounded rotation moves things too. */
void builder_refine_transform(builder *build, uint32_t node, const double rows[3][4]);

/* Adds a material with no values. The pointer is valid until the next call. */
model_material *builder_add_material(builder *build, const char *name);
/* Adds a warning, with the path before it. A repeated warning is dropped. */
PRINTF_LIKE(2) void builder_warn(builder *build, const char *format, ...);
void builder_note_file(builder *build, const char *path);

/* Finds a file that is named in the file `beside`. The name may have backslashes, the wrong letter
 * case, or the folders of another computer. If no file is found, returns the path as it was named.
 * The result lasts as long as the model. */
const char *builder_find_file(builder *build, const char *beside, const char *name);

/* To "state" a role is to record the value that the file gives for it. Numbers are clamped to the
 * role's range. */
void material_state_number(model_material *material, int role, double number);
void material_state_color(model_material *material, int role, const float rgb[3]);
void material_state_texture(model_material *material, int role, const texture_desc *texture);
/* States a Blinn-Phong exponent, and the roughness whose highlight is equally wide. */
void material_state_shininess(model_material *material, double exponent);
/* States a bump map. Its pixels later decide whether it is a normal map or a height map. */
void material_state_bump(model_material *material, const texture_desc *texture);
/* States an opacity map, for a format that does not say which channel holds the opacity. */
void material_state_opacity_map(model_material *material, const texture_desc *texture);
/* States a map that replaces the value that it is connected to, as in FBX and Collada. Give
 * VENEER_ROLE_HEIGHT_MAP for any bump map. Returns false for a role that those formats lack. */
bool material_connect_texture(model_material *material, uint32_t role, const texture_desc *texture);
/* Makes the texture be sampled at uv * scale + offset. */
void texture_set_tiling(texture_desc *texture, const float scale[2], const float offset[2]);
/* For formats that have no alpha mode. Turns on alpha blending if the opacity is below 1 or has a
 * map. */
void material_infer_alpha_mode(model_material *material);

bool all_finite(const float *numbers, size_t count);
