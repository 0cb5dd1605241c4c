/* The Veneer material ABI. Valid as C and C++. A plugin links nothing of Veneer's, and no GL.
 *
 * A plugin exports one symbol, `veneer_plugin_entry`:
 *
 *     VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {
 *         VENEER_PLUGIN_HEADER,
 *         .name = "flat",
 *         .fragment = "vec3 shade(Surface s) { return vec3(1.0, 0.5, 0.0); }",
 *     };
 *
 * Structs only grow at the end and zero means default, so a plugin loads in every later 1.x host.
 * All that the descriptor points to is the plugin's, and stays constant while it is loaded. */
#ifndef VENEER_PLUGIN_H
#define VENEER_PLUGIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define VENEER_ABI_MAJOR 1
#define VENEER_ABI_MINOR 2

#ifdef __cplusplus
#define VENEER_EXPORT extern "C" __attribute__((visibility("default")))
extern "C" {
#else
#define VENEER_EXPORT __attribute__((visibility("default")))
#endif

/* veneer_param.type, with the GLSL type that receives it. */
enum {
    VENEER_FLOAT = 0,       /* float */
    VENEER_INT = 1,         /* int */
    VENEER_BOOL = 2,        /* bool */
    VENEER_VEC2 = 3,        /* vec2 */
    VENEER_VEC3 = 4,        /* vec3 */
    VENEER_VEC4 = 5,        /* vec4 */
    VENEER_COLOR = 6,       /* vec3, linear */
    VENEER_TEXTURE = 7,     /* Texture, which the host declares under the parameter's name */
    VENEER_CHOICE = 8,      /* int, an index into `choices` */
    VENEER_TEXT = 9,        /* none: text is for `create` to read */
    VENEER_COLOR_ALPHA = 10 /* since 1.1: vec4, linear, with alpha not multiplied in */
};

/* veneer_param.content: what a texture holds, which settles how it is decoded and filtered. */
enum {
    VENEER_CONTENT_COLOR = 0,           /* sRGB in the file, linear in the shader */
    VENEER_CONTENT_DATA = 1,            /* used as stored */
    VENEER_CONTENT_TANGENT_NORMALS = 2, /* data; always OpenGL green, with Z, in the shader */
    VENEER_CONTENT_OBJECT_NORMALS = 3   /* data */
};

/* Since 1.1: veneer_param.sampler. The shader declares such a sampler itself, under the parameter's
 * name, and reads it with GLSL's own functions. */
enum {
    VENEER_SAMPLER_NONE = 0, /* a Texture */
    VENEER_SAMPLER_2D = 1,
    VENEER_SAMPLER_3D = 2,
    VENEER_SAMPLER_CUBE = 3,
    VENEER_SAMPLER_ARRAY = 4 /* sampler2DArray */
};

/* veneer_param.role. A parameter that the scene leaves unset takes what the model's file states
 * for its role. Roles that end in _MAP are textures; a role that the host does not know is none. */
enum {
    VENEER_ROLE_NONE = 0,
    VENEER_ROLE_BASE_COLOR = 1,          /* colour */
    VENEER_ROLE_BASE_COLOR_MAP = 2,      /* alpha is opacity */
    VENEER_ROLE_OPACITY = 3,             /* float */
    VENEER_ROLE_OPACITY_MAP = 4,         /* in red */
    VENEER_ROLE_NORMAL_MAP = 5,          /* tangent space */
    VENEER_ROLE_NORMAL_STRENGTH = 6,     /* float */
    VENEER_ROLE_HEIGHT_MAP = 7,          /* in red; white is high */
    VENEER_ROLE_METALLIC = 8,            /* float */
    VENEER_ROLE_METALLIC_MAP = 9,        /* in blue, so glTF's packed map or a grey one */
    VENEER_ROLE_ROUGHNESS = 10,          /* float */
    VENEER_ROLE_ROUGHNESS_MAP = 11,      /* in green, so glTF's packed map or a grey one */
    VENEER_ROLE_OCCLUSION_MAP = 12,      /* in red */
    VENEER_ROLE_OCCLUSION_STRENGTH = 13, /* float */
    VENEER_ROLE_EMISSIVE = 14,           /* colour, its strength multiplied in */
    VENEER_ROLE_EMISSIVE_MAP = 15,
    VENEER_ROLE_SPECULAR = 16,  /* colour */
    VENEER_ROLE_SHININESS = 17, /* float, a Blinn-Phong exponent */
    VENEER_ROLE_UNLIT = 18,     /* bool */
    /* As KHR_materials_specular and KHR_materials_sheen define them. */
    VENEER_ROLE_REFLECTANCE = 19,       /* float: specularFactor */
    VENEER_ROLE_REFLECTANCE_MAP = 20,   /* in alpha */
    VENEER_ROLE_REFLECTANCE_COLOR = 21, /* colour */
    VENEER_ROLE_REFLECTANCE_COLOR_MAP = 22,
    VENEER_ROLE_SHEEN = 23, /* colour */
    VENEER_ROLE_SHEEN_MAP = 24,
    VENEER_ROLE_SHEEN_ROUGHNESS = 25,     /* float */
    VENEER_ROLE_SHEEN_ROUGHNESS_MAP = 26, /* in alpha */
    /* Since 1.1, as the KHR_materials_* extensions of their names define them. */
    VENEER_ROLE_IOR = 27,            /* float; at 0, head-on reflectance is REFLECTANCE_COLOR */
    VENEER_ROLE_GLOSSINESS = 28,     /* float; stated in place of roughness if it has a map */
    VENEER_ROLE_GLOSSINESS_MAP = 29, /* in alpha */
    VENEER_ROLE_CLEARCOAT = 30,      /* float */
    VENEER_ROLE_CLEARCOAT_MAP = 31,  /* in red */
    VENEER_ROLE_CLEARCOAT_ROUGHNESS = 32,        /* float */
    VENEER_ROLE_CLEARCOAT_ROUGHNESS_MAP = 33,    /* in green */
    VENEER_ROLE_CLEARCOAT_NORMAL_MAP = 34,       /* tangent space */
    VENEER_ROLE_CLEARCOAT_NORMAL_STRENGTH = 35,  /* float */
    VENEER_ROLE_IRIDESCENCE = 36,                /* float */
    VENEER_ROLE_IRIDESCENCE_MAP = 37,            /* in red */
    VENEER_ROLE_IRIDESCENCE_IOR = 38,            /* float */
    VENEER_ROLE_IRIDESCENCE_THICKNESS = 39,      /* float, nanometres where the map is white */
    VENEER_ROLE_IRIDESCENCE_THICKNESS_MIN = 40,  /* float, and where it is black */
    VENEER_ROLE_IRIDESCENCE_THICKNESS_MAP = 41,  /* in green */
    VENEER_ROLE_ANISOTROPY = 42,                 /* float */
    VENEER_ROLE_ANISOTROPY_MAP = 43,             /* direction in red and green, strength in blue */
    VENEER_ROLE_ANISOTROPY_ROTATION = 44,        /* float, radians */
    VENEER_ROLE_TRANSMISSION = 45,               /* float */
    VENEER_ROLE_TRANSMISSION_MAP = 46,           /* in red */
    VENEER_ROLE_THICKNESS = 47,                  /* float, in the mesh's units */
    VENEER_ROLE_THICKNESS_MAP = 48,              /* in green */
    VENEER_ROLE_ATTENUATION_COLOR = 49,          /* colour */
    VENEER_ROLE_ATTENUATION_DISTANCE = 50,       /* float, in the world's units */
    VENEER_ROLE_DISPERSION = 51,                 /* float */
    VENEER_ROLE_DIFFUSE_TRANSMISSION = 52,       /* float */
    VENEER_ROLE_DIFFUSE_TRANSMISSION_MAP = 53,   /* in alpha */
    VENEER_ROLE_DIFFUSE_TRANSMISSION_COLOR = 54, /* colour */
    VENEER_ROLE_DIFFUSE_TRANSMISSION_COLOR_MAP = 55
};

/* veneer_param.flags */
enum {
    VENEER_PARAM_REQUIRED = 1, /* leaving it unset is an error */
    VENEER_PARAM_LOOKUP = 2,   /* both of the next two, in a way that 1.0 knows */
    VENEER_PARAM_NO_UVS = 4,   /* since 1.1: a texture not read by UVs, so meshes need none */
    VENEER_PARAM_CLAMP = 8, /* since 1.1: a texture that does not repeat, unless the scene says */
    /* Since 1.2: the array's items are the columns of square matrices. So VENEER_VEC3 with a
     * `count` of 3 is a mat3, and with a `count` of 6 it is a mat3[2]. */
    VENEER_PARAM_MATRIX = 16
};

/* veneer_plugin.alpha_mode */
enum { VENEER_ALPHA_OPAQUE = 0, VENEER_ALPHA_MASK = 1, VENEER_ALPHA_BLEND = 2 };

/* For a `minimum` (negated) or a `maximum` on one side only. */
#define VENEER_UNBOUNDED 3.0e38f

/* For a `displacement` of zero. */
#define VENEER_NO_DISPLACEMENT 1e-30f

typedef struct veneer_param {
    const char *name; /* a GLSL identifier */
    const char *description;
    uint32_t type;
    uint32_t role;
    uint32_t content; /* textures only */
    uint32_t flags;
    /* The value when unset. For a texture, the texel that stands in; all zeros there mean white,
     * or a flat normal. */
    float initial[4];
    float minimum, maximum;     /* of each component; both zero mean any value */
    const char *const *choices; /* VENEER_CHOICE: its names, ending with NULL */
    const char *initial_text;   /* VENEER_TEXT: the value when unset */
    const char *define;         /* int, bool, choice or array: a macro that gets the value */

    /* Since 1.1. */
    uint32_t sampler; /* textures only */
    /* Above zero, the uniform is an array of this many numbers, vectors or colours. A scene may
     * give fewer; the rest are zero, and `define` gets how many there are. */
    uint32_t count;
    /* Its items when unset, tightly packed. Zero means `count` of them, and NULL `initial` for
     * each. */
    const float *initial_array;
    uint32_t initial_count;
} veneer_param;

/* A shader source that `#include "name"` finds. This struct never grows. */
typedef struct veneer_file {
    const char *name;
    const char *text;
} veneer_file;

/* For `fragment` and `vertex`: the text of one of `files`. */
#define VENEER_FILE(name) "#include \"" name "\"\n"

/* Since 1.1: veneer_pass.cull. By default back faces are culled, unless the material is
 * double-sided. */
enum { VENEER_CULL_DEFAULT = 0, VENEER_CULL_BACK = 1, VENEER_CULL_FRONT = 2, VENEER_CULL_NONE = 3 };

/* veneer_pass.blend: what a pixel becomes, in linear light, from the shaded colour C, its alpha A
 * and what is behind it, B. */
enum {
    VENEER_BLEND_DEFAULT = 0,       /* as the material's alpha mode says */
    VENEER_BLEND_OPAQUE = 1,        /* C */
    VENEER_BLEND_ALPHA = 2,         /* C A + B (1 - A) */
    VENEER_BLEND_PREMULTIPLIED = 3, /* C + B (1 - A) */
    VENEER_BLEND_ADD = 4,           /* C A + B */
    VENEER_BLEND_MULTIPLY = 5       /* B (C A + 1 - A) */
};

/* veneer_pass.depth_test: where a surface is drawn, against what was drawn before it. */
enum {
    VENEER_DEPTH_NEARER = 0, /* or just as near */
    VENEER_DEPTH_FARTHER = 1,
    VENEER_DEPTH_EQUAL = 2,
    VENEER_DEPTH_ALWAYS = 3
};

/* veneer_pass.depth_write. By default a pass writes depth unless it blends. */
enum { VENEER_WRITE_DEFAULT = 0, VENEER_WRITE_ON = 1, VENEER_WRITE_OFF = 2 };

/* veneer_pass.reads: what the pass may read of the opaque scene behind it. Such a pass is drawn
 * after that scene, and is no part of it. */
enum { VENEER_READS_COLOR = 1, VENEER_READS_DEPTH = 2 };

/* Since 1.1: one drawing of a material's objects. Zero everywhere is the ordinary one. */
typedef struct veneer_pass {
    const char *name;     /* for messages */
    const char *fragment; /* NULL means the plugin's */
    const char *vertex;   /* NULL means the plugin's, and "" none */
    uint32_t cull;
    uint32_t blend;
    uint32_t depth_test;
    uint32_t depth_write;
    /* Moves depth toward the eye, in its smallest steps and in multiples of its slope. */
    float depth_offset, depth_offset_slope;
    uint32_t reads;
    uint32_t repeat; /* how many times it is drawn; zero means once */
    /* A parameter whose value is the count instead: an int with a range, or a bool. A float
     * counts as one where it is above zero. A count of zero skips the pass. */
    const char *repeat_param;
} veneer_pass;

/* The camera of the frame being drawn. Matrices are column-major. */
typedef struct veneer_view {
    uint32_t size; /* of the host's struct */
    uint32_t width, height;
    uint32_t orthographic;
    float position[3];
    float view_from_world[16];
    float clip_from_world[16]; /* depth runs from 1 (near) to 0 */
} veneer_view;

/* Since 1.1: texels for a sampler, tightly packed, from the lower left of the first slice. */
typedef struct veneer_texels {
    uint32_t size;                 /* sizeof(veneer_texels) */
    uint32_t width, height, depth; /* zero means 1; a cube has 6 slices: +X, -X, +Y, -Y, +Z, -Z */
    uint32_t channels;             /* 1 to 4, which read as GL's R, RG, RGB and RGBA */
    uint32_t flags;
    const uint8_t *bytes; /* one of these two */
    const float *floats;
} veneer_texels;

/* veneer_texels.flags */
enum {
    VENEER_TEXELS_SRGB = 1, /* bytes of 3 or 4 channels that the shader gets as linear */
    VENEER_TEXELS_CLAMP = 2,
    VENEER_TEXELS_NEAREST = 4,
    VENEER_TEXELS_MIPS = 8
};

/* One material that uses the plugin. The host's; valid from `create` until `destroy` returns. */
typedef struct veneer_material veneer_material;

/* The host's functions, to be called only from within a callback. `param` indexes the plugin's
 * `params`. What they return is the host's and valid until the callback returns; what they are
 * given is copied. A wrong index or a call at the wrong time fails the load or the frame. */
typedef struct veneer_host {
    uint32_t size; /* of the host's table: see VENEER_HOST_HAS */
    uint32_t abi_minor;

    /* Four numbers, of which the parameter's type uses the first one to four; or all of an array's.
     */
    const float *(*numbers)(veneer_material *material, uint32_t param);
    /* The value of a text, the name of a choice or the file of a texture; else "". */
    const char *(*text)(veneer_material *material, uint32_t param);
    /* Whether the scene or the model gave a value. */
    bool (*is_set)(veneer_material *material, uint32_t param);

    /* In `create`: defines a macro in this material's shaders. */
    void (*define)(veneer_material *material, const char *name, int32_t value);
    /* In `create`: promises that the vertex step moves no vertex further than `distance`, in the
     * mesh's units. Without it, objects that have a vertex step are never culled. */
    void (*limit_displacement)(veneer_material *material, float distance);
    /* In `create`: says what is wrong with a parameter's value, and returns false. */
    bool (*refuse)(veneer_material *material, uint32_t param, const char *reason);

    /* In `create` or `bind`: gives `uniforms[uniform]` its `count` components, which this material
     * keeps until they are set again. They are converted to the uniform's type: a float, int or
     * bool, a vector or square matrix (column-major), or an array of those. */
    void (*set_uniform)(veneer_material *material, uint32_t uniform, const float *values,
                        uint32_t count);
    /* In `bind`: the camera. */
    const veneer_view *(*view)(veneer_material *material);
    /* In `bind`: the time in seconds. Asking for it tells a viewer to keep drawing. */
    double (*time)(veneer_material *material);

    /* Since 1.1. */

    /* How many items an array parameter was given. */
    uint32_t (*item_count)(veneer_material *material, uint32_t param);
    /* In `create` or `bind`: gives `uniforms[uniform]`, which the shader declares as a sampler2D,
     * sampler3D, samplerCube or sampler2DArray, the texels that it keeps until they are set again.
     */
    void (*set_texture)(veneer_material *material, uint32_t uniform, const veneer_texels *texels);
} veneer_host;

/* Whether the host is new enough to have a function that was added after 1.0. */
#define VENEER_HOST_HAS(host, function) ((host)->size > offsetof(veneer_host, function))

typedef struct veneer_plugin {
    /* Filled by VENEER_PLUGIN_HEADER. */
    uint16_t abi_major, abi_minor;
    uint32_t size;
    uint32_t param_size;

    const char *name; /* for people; scenes name a plugin by its file's stem */
    const char *description;

    /* Each parameter goes to the uniform of its name, unless `uniforms` lists that name. */
    const veneer_param *params;
    uint32_t param_count;

    /* GLSL that defines `vec3 shade(Surface s)`, or the same with vec4, and, if wanted, `void
     * surface(inout Surface s)`. Since 1.2 it may define `vec4 effect(vec2 uv)` instead, which
     * makes the plugin an effect, and may hold `#pragma veneer buffer` lines. */
    const char *fragment;
    /* GLSL that defines `void vertex(inout Vertex v)`, or NULL. */
    const char *vertex;
    /* Sources for `#include`, ending with a zeroed entry, or NULL. */
    const veneer_file *files;
    /* The uniforms that the callbacks set, ending with NULL, or NULL. They start as zero. */
    const char *const *uniforms;

    /* Render state, where neither the scene nor the model gives it. */
    uint32_t double_sided;
    uint32_t alpha_mode;
    float alpha_cutoff; /* zero means 0.5 */

    /* Callbacks are optional. They run on the thread that called Veneer, never two at once for one
     * renderer, and must not call GL. */

    /* Runs for each material when a scene loads, before its shaders are compiled. When a parameter
     * changes it runs for a new material, and only then `destroy` for the old. May store a pointer
     * of the plugin's own in `*state`. On failure it frees what it made and returns false, and
     * `destroy` does not run. */
    bool (*create)(const veneer_host *host, veneer_material *material, void **state);
    /* Runs once a frame for each material in view, before its objects are drawn. `state` stays the
     * plugin's. */
    void (*bind)(const veneer_host *host, veneer_material *material, void *state);
    /* Runs once for each successful `create`, before the library is unloaded. Frees `state`. */
    void (*destroy)(const veneer_host *host, veneer_material *material, void *state);

    /* Since 1.1. */

    /* Filled by VENEER_PASSES, and drawn in order. None means one ordinary pass. */
    const veneer_pass *passes;
    uint32_t pass_count, pass_size;
    /* A host whose minor version is lower refuses the plugin. See VENEER_NEEDS_MINOR. */
    uint32_t needs_minor;
    /* As `limit_displacement`, for a plugin with no `create`: this distance plus the size of that
     * float parameter. Zero and NULL promise nothing, and VENEER_NO_DISPLACEMENT is zero. */
    float displacement;
    const char *displacement_param;
} veneer_plugin;

#define VENEER_PASSES(array)                                                                       \
    .passes = (array), .pass_count = sizeof(array) / sizeof((array)[0]),                           \
    .pass_size = sizeof(veneer_pass)

/* A 1.0 host does not know `needs_minor`. Begin `fragment` with this, and it refuses too. */
#define VENEER_NEEDS_MINOR(minor)                                                                  \
    "#if !defined(VN_ABI_MINOR) || VN_ABI_MINOR < " #minor "\n"                                    \
    "#error this plugin needs a newer Veneer, with plugin ABI 1." #minor "\n#endif\n"

#define VENEER_PLUGIN_HEADER                                                                       \
    .abi_major = VENEER_ABI_MAJOR, .abi_minor = VENEER_ABI_MINOR, .size = sizeof(veneer_plugin),   \
    .param_size = sizeof(veneer_param)

#ifdef __cplusplus
}
#endif

#endif
