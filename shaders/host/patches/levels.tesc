// Chooses how many parts each edge of a patch is cut into.
#include <host/attributes.glsl>
#include <host/frame.glsl>
#include <host/patches/piece.glsl>

#ifdef VN_SPLITS_PATCHES
layout(vertices = 12) out; // PATCH_SIZE
#else
layout(vertices = 3) out;
#endif
out VnPoint vn_patch_points[];

uniform float vn_displacement; // the material's bound in the mesh's units, or zero if it has none

const float vn_pixels_per_part = 4.0, vn_max_level = 64.0;
// Outside the view, parts grow by this share of their distance from it.
const float vn_growth_out_of_view = 0.05;

float vn_distance_outside(vec4 plane, vec3 position) {
    precise float outside = -dot(plane, vec4(position, 1.0)) / length(plane.xyz);
    return outside;
}

// It depends on the two ends alone, in either order, so the patches that share an edge agree.
float vn_edge_level(vec3 a, vec3 b) {
    mat4 rows = transpose(vn_view.clip_from_world);
    precise vec3 middle = 0.5 * (a + b);
    precise float span = distance(a, b);
    precise float away = vn_view.perspective > 0.0 ? distance(middle, vn_view.eye) : 1.0;
    precise float pixel = 2.0 * away / (length(rows[1].xyz) * vn_view.size.y);
    float outside = max(max(vn_distance_outside(rows[3] + rows[0], middle), vn_distance_outside(rows[3] - rows[0], middle)),
                        max(vn_distance_outside(rows[3] + rows[1], middle), vn_distance_outside(rows[3] - rows[1], middle)));
    float scale = max(length(vn_row0.xyz), max(length(vn_row1.xyz), length(vn_row2.xyz)));
    precise float beyond_reach = max(outside - 0.5 * span - vn_displacement * scale, 0.0);
    precise float level = span / max(vn_pixels_per_part * pixel + vn_growth_out_of_view * beyond_reach, 1e-30);
    return clamp(level, 1.0, vn_max_level);
}

void main() {
    vn_patch_points[gl_InvocationID] = vn_points[gl_InvocationID];
    vec3 levels = vec3(1.0);
#ifdef VN_SPLITS_PATCHES
    precise mat3 corners = vn_piece_corners();
    for (int i = 0; i < 3; i++) {
        vec4 local = vec4(vn_weigh(vn_points[0].position, vn_points[1].position, vn_points[2].position, corners[i]), 1.0);
        corners[i] = vec3(dot(vn_row0, local), dot(vn_row1, local), dot(vn_row2, local));
    }
    levels = vec3(vn_edge_level(corners[1], corners[2]), vn_edge_level(corners[2], corners[0]),
                  vn_edge_level(corners[0], corners[1]));
#endif
    if (gl_InvocationID == 0) {
        gl_TessLevelOuter[0] = levels.x;
        gl_TessLevelOuter[1] = levels.y;
        gl_TessLevelOuter[2] = levels.z;
        gl_TessLevelInner[0] = max(levels.x, max(levels.y, levels.z));
    }
}
