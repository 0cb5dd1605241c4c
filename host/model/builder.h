/* A model being put together by the reader of some format. */
#pragma once

#include "base/table.h"
#include "model/origin.h"

typedef struct builder {
    model *made;
    const char *path;
    veneer_error *error;
    uint64_t triangle_count;
    size_t node_capacity, part_capacity, material_capacity, warning_capacity, file_capacity;
    table warnings_said;
    table found_files; /* from a name as the model gives it to an index into `found_paths` */
    ARRAY(const char *) found_paths;
    ARRAY(exact_translation) exact_translations;
    ARRAY(affine) posed_joints; /* in the file's own pose */
    arena scratch;              /* lasts until builder_end */
} builder;

builder builder_begin(const char *path, veneer_error *error);
/* Checks a model that has all its nodes, and recentres it if need be. Errors name the file. */
bool builder_place(builder *build);
/* The model if it was `read`, else NULL. Frees the rest. */
model *builder_end(builder *build, bool read);

/* These three leave it to the caller to say where an error lies. */
bool builder_add_node(builder *build, const model_node *node);
/* Takes the mesh, even on failure, and completes its normals as mesh_make_normals does. */
bool builder_add_part(builder *build, mesh *triangles, uint32_t material, bool smooth);
/* Adds a root node for it. The name may be "". */
bool builder_show_last_part(builder *build, const char *name, const double translation[3]);
/* Keeps a node's translation in doubles, in case it lies far away. Call it in the nodes' order. */
void builder_refine_node(builder *build, uint32_t node, const double translation[3]);
/* The same for the whole transform. Far from the origin, a rounded rotation moves things too. */
void builder_refine_transform(builder *build, uint32_t node, const double rows[3][4]);

/* The new material, which states nothing, is the last. The pointer lasts until the next call. */
model_material *builder_add_material(builder *build, const char *name);
/* Says it once, after the path. */
PRINTF_LIKE(2) void builder_warn(builder *build, const char *format, ...);
void builder_note_file(builder *build, const char *path);

/* The path of a file that `beside` names, despite backslashes, another letter case or the folders
 * of another computer. If there is none, where the name points. It lasts as long as the model. */
const char *builder_find_file(builder *build, const char *beside, const char *name);

/* Stating a role. Numbers are brought into the role's range. */
void material_state_number(model_material *material, int role, double number);
void material_state_color(model_material *material, int role, const float rgb[3]);
void material_state_texture(model_material *material, int role, const texture_desc *texture);
/* States a Blinn-Phong exponent and the roughness that gives as wide a highlight. */
void material_state_shininess(model_material *material, double exponent);
/* States a bump map that may hold normals or heights. */
void material_state_bump(model_material *material, const texture_desc *texture);
/* States an opacity map of a format that does not say which channel holds it. */
void material_state_opacity_map(model_material *material, const texture_desc *texture);
/* States a map that replaces the value that it is connected to, as in FBX and Collada. Give
 * VENEER_ROLE_HEIGHT_MAP for any bump map. Returns false for a role that those formats lack. */
bool material_connect_texture(model_material *material, uint32_t role, const texture_desc *texture);
/* Has the texture read at uv * scale + offset. */
void texture_set_tiling(texture_desc *texture, const float scale[2], const float offset[2]);
/* For formats with no alpha mode: blends a material whose opacity is below 1 or has a map. */
void material_infer_alpha_mode(model_material *material);

bool all_finite(const float *numbers, size_t count);
