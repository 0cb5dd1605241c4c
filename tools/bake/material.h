/* The high-poly's material at the points that rays hit. */
#pragma once

#include "bake/rays.h"
#include "bake/textures.h"

/* Colours are linear. */
typedef struct material_value {
    float color[3], alpha;
    float normal[3]; /* in the world, with any normal map applied; of any length above zero */
    float roughness, metallic, occlusion;
    float emissive[3];
} material_value;

/* ---- Materials that the caller evaluates, such as plugins. ---- */

typedef struct material_point {
    uint32_t node, part; /* in the high-poly model */
    uint32_t triangle;   /* of that part's mesh */
    float weights[3];    /* of the triangle's corners */
    float steps[2][3];   /* in the world: the sides of the area that this point stands for */
} material_point;

typedef struct material_shader {
    /* Fills one value for each point. It is called on the thread that called the baker, with up to
     * about 260,000 points at a time, so it may use OpenGL. */
    bool (*evaluate)(void *user, const material_point *points, size_t count, material_value *values,
                     veneer_error *error);
    void *user;
    double emissive_scale; /* the brightest emission to expect; zero means 1 */
} material_shader;

/* ---- A model's own materials, read as the `pbr` plugin reads them. ---- */

typedef struct material_set material_set;

/* The fields of a material_value that are wanted. The textures of the others are not read. */
enum {
    MATERIAL_NORMAL = 1,
    MATERIAL_COLOR = 2,
    MATERIAL_ALPHA = 4,
    MATERIAL_ROUGHNESS = 8,
    MATERIAL_METALLIC = 16,
    MATERIAL_OCCLUSION = 32,
    MATERIAL_EMISSIVE = 64
};

/* Decodes the textures that the parts need for the `wanted` fields. The parts must outlive the
 * result. */
material_set *materials_load(const model *high, const part_list *parts, unsigned wanted,
                             veneer_error *error);
void materials_free(material_set *set);
/* A normal, bump or occlusion map that cannot be read is left out, since the geometry still gives a
 * bake. This says why for each of them in turn, and then returns NULL. */
const char *materials_warning(const material_set *set, size_t index);
/* Whether any part has a normal map or a bump map. */
bool materials_bend_normals(const material_set *set);
/* The brightest emission of any material, or 1 if that is greater. */
double materials_emissive_scale(const material_set *set);

/* ---- For patches.h. ---- */

typedef enum material_slot {
    SLOT_NORMAL,
    SLOT_HEIGHT,
    SLOT_COLOR,
    SLOT_OPACITY,
    SLOT_OCCLUSION,
    SLOT_ROUGHNESS,
    SLOT_METALLIC,
    SLOT_GLOSSINESS,
    SLOT_EMISSIVE,
    SLOT_COUNT
} material_slot;

typedef struct loaded_material {
    material_value factors; /* which multiply the textures; `occlusion` is that map's strength */
    float normal_strength, glossiness;
    bool is_opaque, by_glossiness;
    bool reads_uv_set[2];
    const texture *textures[SLOT_COUNT]; /* NULL where there is none */
    const texture_desc *descs[SLOT_COUNT];
} loaded_material;

typedef struct part_material {
    const loaded_material *material;
    /* For each corner of each triangle, in the world; NULL if it has no normal map or bump map. */
    float (*tangents)[4];
} part_material;

const part_material *materials_of_part(const material_set *set, const placed_part *part);
