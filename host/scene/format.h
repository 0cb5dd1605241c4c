/* The scene format as data: the parser checks values against these tables, and `veneer schema`
 * prints them. The keys that are settings have a table of their own, in settings.h. */
#pragma once

#include <float.h>
#include <stdbool.h>
#include <stddef.h>

/* The forms that a key's value may take. */
enum {
    FORM_NUMBER = 1 << 0,  /* within `range` */
    FORM_WHOLE = 1 << 1,   /* with FORM_NUMBER: no fraction */
    FORM_NUMBERS = 1 << 2, /* a list of `fewest` to `most`, each within `range` */
    FORM_BOOL = 1 << 3,
    FORM_TEXT = 1 << 4,    /* any but "" */
    FORM_BLANK = 1 << 5,   /* with FORM_TEXT: "" too */
    FORM_HEX = 1 << 6,     /* "#rrggbb" */
    FORM_CHOICE = 1 << 7,  /* one of `choices` */
    FORM_CHOICES = 1 << 8, /* a list of `fewest` to `most` of them */
    FORM_OBJECT = 1 << 9,  /* with the keys of `object` */
    FORM_LIST = 1 << 10,   /* of `item` */
    FORM_MAP = 1 << 11,    /* from names of the author's choosing to `item` */
    FORM_NULL = 1 << 12
};

/* Both ends zero mean any number that a float can hold. */
typedef struct scene_range {
    double least, most;
    bool open; /* the ends themselves are left out */
} scene_range;

typedef struct scene_key {
    const char *name;
    const char *help;
    unsigned forms;
    bool required;
    scene_range range;
    int fewest, most;
    const char *const *choices; /* ending with NULL */
    const struct scene_object *object;
    const struct scene_key *item;
} scene_key;

/* Shorthand for the members of a scene_key. */
#define KEY_CHOICES(...)                                                                           \
    .choices = (const char *const[]) {                                                             \
        __VA_ARGS__, NULL                                                                          \
    }
#define KEY_COUNT(count) .fewest = (count), .most = (count)
#define KEY_BETWEEN(low, high) .range = {.least = (low), .most = (high)}
#define KEY_NOT_NEGATIVE KEY_BETWEEN(0, FLT_MAX)
#define KEY_POSITIVE .range = {0, FLT_MAX, .open = true}
#define KEY_COLOR .forms = FORM_NUMBER | FORM_NUMBERS | FORM_HEX, KEY_COUNT(3), KEY_NOT_NEGATIVE

typedef struct scene_object {
    const char *name;
    const scene_key *keys;
    size_t key_count;
} scene_object;

enum { SCENE_VERSION = 1 };

/* Each enumeration indexes the keys of the object declared after it. */

enum {
    ROOT_SCHEMA,
    ROOT_VERSION,
    ROOT_CAMERA,
    ROOT_ENVIRONMENT,
    ROOT_LIGHTS,
    ROOT_MATERIALS,
    ROOT_EFFECTS,
    ROOT_PREVIEW,
    ROOT_NODES,
    ROOT_KEYS
};
extern const scene_object scene_root_object;

enum {
    NODE_NAME,
    NODE_MESH,
    NODE_MATERIAL,
    NODE_TRANSLATION,
    NODE_ROTATION,
    NODE_SCALE,
    NODE_MATRIX,
    NODE_CHILDREN,
    NODE_DATA,
    NODE_PARTS,
    NODE_VARIANT,
    NODE_ANIMATION,
    NODE_TANGENTS,
    NODE_LIGHT,
    NODE_CAMERA,
    NODE_VISIBLE,
    NODE_HIDE,
    NODE_SHADOWS,
    NODE_KEYS
};
extern const scene_object scene_node_object;

enum { CAMERA_POSITION, CAMERA_TARGET, CAMERA_UP, CAMERA_FOV, CAMERA_ORTHO_HEIGHT, CAMERA_KEYS };
extern const scene_object scene_camera_object;

enum {
    LIGHT_TYPE,
    LIGHT_POSITION,
    LIGHT_DIRECTION,
    LIGHT_COLOR,
    LIGHT_INTENSITY,
    LIGHT_FALLOFF,
    LIGHT_RANGE,
    LIGHT_INNER_ANGLE,
    LIGHT_OUTER_ANGLE,
    LIGHT_SHADOWS,
    LIGHT_SHADOW_SOFTNESS,
    LIGHT_KEYS
};
extern const scene_object scene_light_object;

enum { FALLOFF_LINEAR, FALLOFF_QUADRATIC, FALLOFF_KEYS };
extern const scene_object scene_falloff_object;

extern const scene_object scene_environment_object;

enum {
    MATERIAL_PLUGIN,
    MATERIAL_PARAMS,
    MATERIAL_DOUBLE_SIDED,
    MATERIAL_ALPHA_MODE,
    MATERIAL_ALPHA_CUTOFF,
    MATERIAL_KEYS
};
extern const scene_object scene_material_object;

enum {
    TEXTURE_FILE,
    TEXTURE_WRAP,
    TEXTURE_FILTER,
    TEXTURE_ANISOTROPY,
    TEXTURE_REPEAT,
    TEXTURE_OFFSET,
    TEXTURE_ROTATION,
    TEXTURE_GREEN,
    TEXTURE_UV_SET,
    TEXTURE_CHANNEL,
    TEXTURE_INVERT,
    TEXTURE_KEYS
};
enum { FILTER_TRILINEAR, FILTER_LINEAR, FILTER_NEAREST };
enum { GREEN_OPENGL, GREEN_DIRECTX };
extern const scene_object scene_texture_object;

/* All of the above, the root first, ending with NULL. */
extern const scene_object *const scene_objects[];
/* What a parameter of the type VENEER_COLOR or VENEER_TEXTURE takes. */
extern const scene_key scene_color_value, scene_texture_value;
