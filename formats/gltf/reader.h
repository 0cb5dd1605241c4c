/* The reader's state. Each file below calls only those before it.
 *
 * The first error is kept. After it, every function returns a harmless default and leaves the
 * message alone, so callers need to test `failed` only before they rely on what they read. */
#pragma once

#include "base/json.h"
#include "model/rig.h"

typedef enum gltf_list {
    GLTF_ACCESSORS,
    GLTF_BUFFERS,
    GLTF_VIEWS,
    GLTF_CAMERAS,
    GLTF_IMAGES,
    GLTF_MATERIALS,
    GLTF_MESHES,
    GLTF_NODES,
    GLTF_SAMPLERS,
    GLTF_SCENES,
    GLTF_SKINS,
    GLTF_TEXTURES,
    GLTF_LIGHTS,
    GLTF_VARIANTS,
    GLTF_LIST_COUNT
} gltf_list;

typedef struct span {
    const uint8_t *bytes;
    size_t size;
} span;

/* An entry of a top-level array, with what was made of it when it was first needed. */
typedef struct gltf_item {
    const cJSON *json;
    bool done;
    union {
        struct {
            span data;         /* of buffers, views and images */
            const char *label; /* an image's file */
            const void *kept;  /* a view's copy in the model's memory */
            span draco;        /* what the worker made of a view */
        };
        struct {
            uint32_t index;      /* a material's, in the model */
            uint32_t uv_sets[2]; /* the file's sets that serve as its two */
        };
        struct {
            uint32_t first_part, part_count; /* a mesh's, unposed */
        };
        struct {
            uint32_t first_joint, joint_count; /* a skin's, in the model */
        };
        const float *keys; /* an accessor's, in the model's memory */
    };
} gltf_item;

/* A node's place in the hierarchy, whichever scene it is in. */
typedef struct gltf_link {
    uint32_t parent;
    uint32_t placed;                     /* its index in the model, or VENEER_NONE */
    uint32_t first_weight, weight_count; /* in the model */
    bool is_shown_root;
    bool is_hidden; /* by KHR_node_visibility, on this node or one above it */
    affine parent_from_local, world_from_local;
} gltf_link;

typedef struct gltf {
    builder *build;
    veneer_error *error;
    bool failed;
    json_document *document;
    const cJSON *root;
    span binary_chunk;
    struct {
        gltf_item *items;
        uint32_t count;
    } lists[GLTF_LIST_COUNT];
    gltf_item default_material;
    gltf_link *links;
    /* `work` counts the values read. It is limited in proportion to `real_bytes`, the bytes that
     * were read or decompressed, so that a small file cannot expand without bound. */
    uint64_t real_bytes, work;
    table buffer_files; /* from a file's stamp to the buffer that read it */
    bool draco_done;
    uint32_t *vertex_numbers; /* all zero between primitives */
    size_t vertex_number_count;
    arena scratch;
    ARRAY(void *) owned; /* freed at the end */
} gltf;

/* ---- json.c: typed members. A NULL object has none, and a null is as if absent. ---- */

/* Both record the first error and return false. */
PRINTF_LIKE(3) bool gltf_fail(gltf *g, const cJSON *where, const char *format, ...);
/* Adds the location to an error that another function has just set. Call such functions only while
 * `failed` is false. */
bool gltf_fail_at(gltf *g, const cJSON *where);

/* Adds to `work`, and fails if that is more than a valid file of this size could need. */
bool gltf_spend(gltf *g, const cJSON *where, uint64_t work);
bool gltf_has_work_left(const gltf *g);
/* Zeroed memory that is freed with the reader, or NULL. */
void *gltf_scratch(gltf *g, size_t count, size_t size);
/* The same for the caller to free. */
void *gltf_allocate(gltf *g, size_t count, size_t size);

/* `type` is of cJSON's flags. */
const cJSON *gltf_member(gltf *g, const cJSON *object, const char *key, int type);
/* Fails unless the member is there. */
bool gltf_require(gltf *g, const cJSON *object, const char *key);
const cJSON *gltf_extension(gltf *g, const cJSON *object, const char *name);
/* The first element of an array or member of an object, or NULL. */
const cJSON *gltf_first(gltf *g, const cJSON *object, const char *key, int type);
const char *gltf_string(gltf *g, const cJSON *object, const char *key, const char *fallback);
bool gltf_bool(gltf *g, const cJSON *object, const char *key);
float gltf_float(gltf *g, const cJSON *value);
float gltf_number(gltf *g, const cJSON *object, const char *key, float fallback);
/* Returns whether the member is there. */
bool gltf_numbers(gltf *g, const cJSON *object, const char *key, float *numbers, int count);
/* A whole number that fits 32 bits. */
size_t gltf_size(gltf *g, const cJSON *object, const char *key, size_t fallback);

void gltf_read_lists(gltf *g);
/* The item that a value or a member refers to, or NULL. */
gltf_item *gltf_item_at(gltf *g, const cJSON *value, gltf_list list);
gltf_item *gltf_follow(gltf *g, const cJSON *object, const char *key, gltf_list list);
uint32_t gltf_index_of(const gltf *g, const gltf_item *item, gltf_list list);

/* ---- buffer.c ---- */

span gltf_view_bytes(gltf *g, gltf_item *view);
/* Fills the texture's file or bytes. */
void gltf_read_image(gltf *g, gltf_item *picture, texture_desc *texture);
/* Adds the images that nothing has used to the files that the model names. */
void gltf_name_unused_images(gltf *g);

/* ---- accessor.c ---- */

enum {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE = 5121,
    GLTF_SHORT = 5122,
    GLTF_UNSIGNED_SHORT = 5123,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126
};

/* Checked to lie within its buffer. */
typedef struct gltf_accessor {
    const cJSON *json;
    const uint8_t *bytes; /* NULL for zeros */
    size_t count, stride;
    int component, width;
    float divisor; /* of normalised integers, else 0 */
    size_t sparse_count;
    const uint8_t *sparse_indices, *sparse_values;
    int sparse_component;
} gltf_accessor;

/* Opens the accessor that `reference` names, which has `least_width` to `most_width` components.
 * False if there is no reference, too. */
bool gltf_open_accessor(gltf *g, const cJSON *reference, int least_width, int most_width,
                        gltf_accessor *accessor);
/* Reads the `picked` elements, or with NULL the first `count`, `pitch` floats apart. */
void gltf_read_floats(const gltf_accessor *accessor, const uint32_t *picked, size_t count,
                      float *values, size_t pitch);
uint32_t gltf_read_index(const gltf_accessor *accessor, size_t element);

/* ---- draco.c: for a primitive that has the extension, these replace the data. ---- */

void gltf_draco_indices(gltf *g, const cJSON *extension, gltf_accessor *accessor);
void gltf_draco_attribute(gltf *g, const cJSON *extension, const char *name,
                          gltf_accessor *accessor);

/* ---- texture.c ---- */

/* States the role, with the file's number of the UV set. Returns the reference, if it is used. */
const cJSON *gltf_read_texture(gltf *g, const cJSON *holder, const char *key, int role,
                               model_material *material);

/* ---- layers.c ---- */

void gltf_read_layers(gltf *g, const cJSON *json, model_material *material);

/* ---- material.c ---- */

const gltf_item *gltf_read_material(gltf *g, const cJSON *primitive);
/* KHR_materials_variants: the file's names, and a primitive's mappings. */
void gltf_read_variant_names(gltf *g);
void gltf_read_variants(gltf *g, const cJSON *primitive, model_part *part);

/* ---- attribute.c ---- */

typedef struct gltf_primitive {
    const cJSON *json, *attributes, *draco;
    const float *weights; /* of morph targets, or NULL if it has none */
    size_t element_count; /* of each attribute */
    uint32_t *picked;     /* the element of each vertex of `made` */
    mesh made;
    deformation by; /* with a row for each vertex */
} gltf_primitive;

/* False if the primitive lacks the attribute. */
bool gltf_open_attribute(gltf *g, const gltf_primitive *primitive, const char *name,
                         int least_width, int width, gltf_accessor *accessor);
/* Returns `width` floats for each vertex, to be freed, or NULL. A missing last component is set to
 * `rest`. */
float *gltf_read_vertices(gltf *g, const gltf_primitive *primitive, const gltf_accessor *accessor,
                          int width, float rest);
/* The same by name. Colours and UVs come with their morph targets' default weights applied. */
float *gltf_read_attribute(gltf *g, const gltf_primitive *primitive, const char *name,
                           int least_width, int width);

/* Reads the attributes that have no standard use. `uv_sets` are the two sets of UVs that have. */
void gltf_read_custom_attributes(gltf *g, gltf_primitive *primitive, const uint32_t uv_sets[2]);

/* ---- skin.c ---- */

void gltf_read_skin(gltf *g, gltf_item *skin, gltf_primitive *primitive);
/* After all nodes are placed. */
void gltf_place_joints(gltf *g);

/* ---- morph.c ---- */

/* The most that any primitive of a mesh has. */
uint32_t gltf_count_targets(gltf *g, const gltf_item *item);
void gltf_read_morphs(gltf *g, gltf_primitive *primitive);

/* ---- mesh.c ---- */

/* Adds the parts of a mesh, posed as `node` says if there is one, and points `target` to them.
 * Returns whether they are skinned, and so lie in the scene's space. */
bool gltf_read_mesh(gltf *g, gltf_item *item, const cJSON *node, model_node *target);

/* ---- node.c ---- */

void gltf_read_scene(gltf *g);

/* ---- animation.c ---- */

void gltf_read_animations(gltf *g);
