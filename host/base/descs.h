/* Plain descriptions that scenes and model files share. They hold validated values. */
#pragma once

#include <veneer/plugin.h>
#include <veneer/veneer.h>

enum { ROLE_COUNT = VENEER_ROLE_DIFFUSE_TRANSMISSION_COLOR_MAP + 1 };

typedef enum light_type { LIGHT_DIRECTIONAL, LIGHT_POINT, LIGHT_SPOT } light_type;
typedef enum light_falloff {
    FALLOFF_INVERSE_SQUARE,
    FALLOFF_CLAMPED,
    FALLOFF_POLYNOMIAL
} light_falloff;

/* The tangent of a light's angular radius: about four times the sun's. */
#define LIGHT_SOFTNESS 0.02f

/* In the space of the node that carries it. */
typedef struct light_desc {
    light_type type;
    float position[3];
    float direction[3]; /* where its light travels; not zero */
    float color[3];
    float intensity; /* 1 lights a facing white surface to 1: glTF's figure over pi */
    light_falloff falloff;
    float linear, quadratic;
    float range; /* where it has faded to nothing; zero for never */
    float inner_radians, outer_radians;
    bool no_shadow;
    float softness; /* of its shadow; zero means LIGHT_SOFTNESS */
} light_desc;

/* What a model's camera states beyond a veneer_camera. Zero means not stated. */
typedef struct camera_frustum {
    float near, far;
    float aspect; /* width over height of what must stay in view */
} camera_frustum;

typedef enum texture_wrap { WRAP_DEFAULT, WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR } texture_wrap;
typedef enum texture_mips { MIPS_LINEAR, MIPS_NEAREST, MIPS_NONE } texture_mips;
/* Some formats do not say what a bump map holds, so its pixels settle whether it is used. */
typedef enum texture_condition { USE_ALWAYS, USE_IF_NORMALS, USE_IF_GREY } texture_condition;

/* Where a map of one quantity has it, if not where its role says. */
typedef enum texture_channel {
    CHANNEL_OF_ROLE,
    CHANNEL_RED,
    CHANNEL_GREEN,
    CHANNEL_BLUE,
    CHANNEL_ALPHA,
    CHANNEL_LUMINANCE,
    CHANNEL_ALPHA_IF_ANY /* alpha, unless the image is opaque */
} texture_channel;

/* What is done to an image's pixels before it is used. Zero leaves them alone. */
typedef struct texture_remap {
    texture_channel channel;   /* is copied to red, green and blue */
    float base, gain_over_one; /* which become base + (1 + gain_over_one) * value */
} texture_remap;

/* Zero means default. */
typedef struct texture_desc {
    const char *file;  /* a path to open; with `bytes`, a label such as "sofa.glb: images[2]" */
    const void *bytes; /* an encoded image inside a model; the same pointer at each use */
    size_t size;
    texture_wrap wrap[2];
    bool magnify_nearest, minify_nearest;
    texture_mips mips;
    float anisotropy;
    int uv_set;
    /* If `transformed`: the rows of a matrix on (u, v, 1). V points up on both sides. */
    bool transformed;
    float image_from_uv[2][3];
    bool directx_green;
    bool cutout; /* its alpha cuts holes, whose colour must not tint its mip levels */
    texture_condition condition;
    texture_remap remap;
} texture_desc;

/* Each part is used only where its flag is set. */
typedef struct render_state {
    bool has_double_sided, has_alpha_mode, has_alpha_cutoff;
    bool double_sided;
    uint32_t alpha_mode;
    float alpha_cutoff;
} render_state;

/* The fixed-function state of a draw, in the words of veneer_pass. Zero draws both faces, opaque,
 * where they are nearest, and leaves depth alone. It has no padding. */
typedef struct raster_state {
    uint8_t cull, blend, depth_test; /* VENEER_CULL_*, VENEER_BLEND_* and VENEER_DEPTH_* */
    bool depth_write;
    bool clockwise; /* is the front */
    bool edges;     /* of triangles, in place of their insides */
    bool no_color, depth_clamp;
    float depth_offset, depth_offset_slope;
} raster_state;

/* What a file states for one VENEER_ROLE_*. */
typedef struct role_value {
    bool stated;
    float numbers[4];
    texture_desc texture;
} role_value;

typedef enum tangent_source {
    TANGENTS_AUTO, /* the file's where it has them, else MikkTSpace */
    TANGENTS_MIKKTSPACE,
    TANGENTS_LENGYEL
} tangent_source;
