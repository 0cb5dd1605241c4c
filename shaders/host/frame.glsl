// What every program knows about the frame. The layout matches frame_block in render/frame.c.
layout(std140, binding = VN_BLOCK_FRAME) uniform VnFrame {
    mat4 vn_frame_clip_from_world;
    mat4 vn_frame_view_from_world;
    mat4 vn_frame_view_from_clip;
    vec4 vn_frame_position;
    vec4 vn_frame_eye;  // the position with w 1, or for an orthographic camera its +Z with w 0
    vec4 vn_frame_view; // the viewport's size, then half the view's width and height at distance 1
    vec4 vn_frame_ambient; // w: the environment's intensity
    vec4 vn_frame_picture; // exposure as a factor, the background's blur, the scene's nearest and farthest depth
    vec4 vn_frame_sampling; // the part of a pixel's width that a filter should cover, and its log2;
                            // an offset for noise
    mat3 vn_frame_environment_from_world;
    vec4 vn_frame_grid_origin; // of the light grid
    vec4 vn_frame_grid_scale;  // cells in a unit
    vec4 vn_frame_grid_cells;
};

vec3 vn_camera_position() { return vn_frame_position.xyz; }
mat4 vn_view_from_world() { return vn_frame_view_from_world; }
mat4 vn_clip_from_world() { return vn_frame_clip_from_world; }
vec2 vn_viewport() { return vn_frame_view.xy; }

float vn_view_depth(vec3 position) { return -(vn_frame_view_from_world * vec4(position, 1.0)).z; }

// In the camera's space: the point at a place on the screen, from -1 to 1, and a depth.
vec3 vn_view_point(vec2 screen, float depth) {
    mat4 m = vn_frame_view_from_clip;
    vec2 across = vec2(m[0].x, m[1].y) * screen + m[3].xy;
    return vec3(across * (vn_frame_eye.w > 0.0 ? -depth / m[3].z : 1.0 / m[3].w), -depth);
}

// Light as a target takes it. Half floats cannot hold more.
vec3 vn_expose(vec3 light) { return clamp(light * vn_frame_picture.x, 0.0, 6e4); }

float vn_pixel_size(vec3 position) {
    mat4 rows = transpose(vn_frame_clip_from_world);
    return 2.0 * abs(dot(rows[3], vec4(position, 1.0))) / (length(rows[1].xyz) * vn_frame_view.y);
}

// Zero for zero, where normalize gives NaN.
vec3 vn_unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-37)); }

#if defined(VN_CHANNEL_CASTERS) || defined(VN_CHANNEL_OCCLUDERS) || defined(VN_CHANNEL_BOUNCE)
#define VN_CASTS
uniform mat4 vn_light_clip_from_world;
#endif

#ifdef VN_CHANNEL_BOUNCE
vec3 vn_toward_eye(vec3 position) { return -vn_unit(transpose(vn_light_clip_from_world)[2].xyz); }
#else
vec3 vn_toward_eye(vec3 position) { return vn_unit(vn_frame_eye.xyz - position * vn_frame_eye.w); }
#endif
