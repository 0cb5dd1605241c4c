// The share of a pixel's width that is filtered.
struct VnFilters {
    float texture_width;
    float slanted_texture_width; // the least, on the most slanted surfaces
    float highlight_width;       // for specular antialiasing
};

// What every program knows about the frame, and about the view that it draws. Both layouts match
// render/uniform_blocks.c.
layout(std140, binding = VN_BLOCK_FRAME) uniform VnFrame {
    mat3 environment_from_world;
    vec3 ambient;
    float environment_intensity;
    vec3 grid_origin;       // of the light grid
    float background_blur;
    vec3 grid_cells_per_unit;
    float filter_width; // the part of a pixel's width that one set of samples stands for
    vec3 grid_cell_counts;
    VnFilters filters;
    float nearest_depth, farthest_depth; // of the scene's bounds, along the camera's axis
    float noise_offset;                  // differs for each set of samples
    float set_number;                    // of the set of samples, from 0
    uvec2 debug_choice;                  // veneer_frame's debug_call and debug_run
    float debug_offset, debug_scale;     // from its debug_range
    float exposure;                      // as a factor
    float is_refining;                   // 1 in the later sets of the best quality, and otherwise 0
    float max_traced_roughness;          // of reflections
} vn_frame;

// The camera's view or, in a shadow map, the light's.
layout(std140, binding = VN_BLOCK_VIEW) uniform VnView {
    mat4 clip_from_world;
    mat4 view_from_world;
    mat4 view_from_clip;
    vec3 eye;          // its position or, if the view is orthographic, the direction toward it
    float perspective; // 1, or 0 if the view is orthographic
    vec2 size;         // in pixels
    vec2 half_extent;  // half its width and height at distance 1
} vn_view;

// This is no part of a block, so that the linked program shows whether it depends on the camera.
uniform vec3 vn_camera;

vec3 vn_camera_position() { return vn_camera; }
mat4 vn_view_from_world() { return vn_view.view_from_world; }
mat4 vn_clip_from_world() { return vn_view.clip_from_world; }
vec2 vn_viewport() { return vn_view.size; }

float vn_view_depth(vec3 position) { return -(vn_view.view_from_world * vec4(position, 1.0)).z; }

// The point in view space that lies at a depth behind a place on the screen, from -1 to 1.
vec3 vn_view_point(vec2 screen, float depth) {
    mat4 m = vn_view.view_from_clip;
    vec2 across = vec2(m[0].x, m[1].y) * screen + m[3].xy;
    return vec3(across * (vn_view.perspective > 0.0 ? -depth / m[3].z : 1.0 / m[3].w), -depth);
}

vec3 vn_world_point(vec2 screen, float depth) {
    return (vn_view_point(screen, depth) - vn_view.view_from_world[3].xyz) * mat3(vn_view.view_from_world);
}

const float vn_largest_half_float = 6e4; // with room for rounding

// Light as the target takes it.
#ifdef VN_UNCLAMPED
vec3 vn_expose(vec3 light) { return light * vn_frame.exposure; }
#else
vec3 vn_expose(vec3 light) { return clamp(light * vn_frame.exposure, 0.0, vn_largest_half_float); }
#endif

// Records a value for `veneer inspect` and the debug channel, and gives it back. Only their programs
// record anything: see outputs/debug_calls.glsl.
#define vn_debug(value) (value)

// Zero for zero, where normalize gives NaN.
vec3 vn_unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-37)); }

float vn_view_pixel_size(vec3 position) {
    mat4 rows = transpose(vn_view.clip_from_world);
    return 2.0 * abs(dot(rows[3], vec4(position, 1.0))) / (length(rows[1].xyz) * vn_view.size.y);
}

// An evaluated surface is seen head-on, and a hit along its ray. Their programs set these first.
#if defined(VN_EVALUATION) || defined(VN_HITS)
vec3 vn_own_eye;
vec3 vn_toward_eye(vec3 position) { return vn_own_eye; }
#else
vec3 vn_toward_eye(vec3 position) { return vn_unit(vn_view.eye - position * vn_view.perspective); }
#endif

#if (defined(VN_EVALUATION) || defined(VN_HITS)) && defined(VN_FRAGMENT)
float vn_own_pixel_size; // in world units
float vn_pixel_size(vec3 position) { return vn_own_pixel_size; }
#else
float vn_pixel_size(vec3 position) { return vn_view_pixel_size(position); }
#endif

// From 0 to 1. A pass over hits may have a smaller target than the view.
#ifdef VN_HITS
vec2 vn_hits_size;
vec2 vn_place_in_target(vec2 pixel) { return pixel / vn_hits_size; }
#else
vec2 vn_place_in_target(vec2 pixel) { return pixel / vn_view.size; }
#endif
