// Runs a material at points that rays have hit, in a pass over a whole target. There is no vertex stage
// to feed it, so the varyings are plain variables, and this file fills them from the ray scene.
#include <host/rays/scene.glsl>

bool vn_hit_is_front;
vec3 vn_hit_face_normal; // on the side that is seen
float vn_hit_curvature;  // how far the normal turns over a unit of distance
vec2 vn_hit_uv_sizes;    // the width of the pixel, in the first set of UVs and in the second

// Where the attributes of the triangle's corners begin, and how many texels each corner has.
ivec3 vn_hit_corners;
int vn_hit_stride;
vec2 vn_hit_weights;

// The output defines this. It calls vn_load_hit.
void vn_find_hit();

vec4 vn_interpolate(vec4 a, vec4 b, vec4 c) { return a + (b - a) * vn_hit_weights.x + (c - a) * vn_hit_weights.y; }

mat3x4 vn_hit_attribute(int texel) {
    return mat3x4(vn_ray_numbers(vn_hit_corners.x + texel), vn_ray_numbers(vn_hit_corners.y + texel),
                  vn_ray_numbers(vn_hit_corners.z + texel));
}

vec4 vn_hit_varying(int texel, bool is_flat) {
    mat3x4 corners = vn_hit_attribute(texel);
    return texel >= vn_hit_stride ? vec4(0.0) : is_flat ? corners[2] : vn_interpolate(corners[0], corners[1], corners[2]);
}

// A corner's normal and tangent in world space, with the sign of the UV area and the handedness.
mat2x4 vn_hit_frame(int corner, bool is_in_world) {
    uvec4 words = uvec4(vn_ray_words(corner));
    vec4 normal = vec4(unpackSnorm2x16(words.x), unpackSnorm2x16(words.y));
    vec4 tangent = vec4(unpackSnorm2x16(words.z), unpackSnorm2x16(words.w));
    return is_in_world ? mat2x4(normal, tangent)
                       : mat2x4(vn_normal_to_world(normal.xyz), normal.w, vn_unit(vn_to_world(vec4(tangent.xyz, 0.0))),
                                sign(tangent.w) * vn_node_sign);
}

void vn_load_node(int record) {
    mat3x4 local_from_world = vn_local_from_world_of(record);
    mat4 rows = inverse(mat4(local_from_world));
    vn_node_row0 = rows[0];
    vn_node_row1 = rows[1];
    vn_node_row2 = rows[2];
    vn_node_sign = determinant(mat3(local_from_world)) < 0.0 ? -1.0 : 1.0;
}

// `arriving` is the ray's direction, and `width` that of its cone there. With a direction of zero, the
// surface is seen head-on, and the width is a share of the triangle's.
void vn_load_hit(VnHit hit, vec3 arriving, float width) {
    int record = vn_record_of(hit.object);
    VnShape shape = vn_shape_of(record);
    bool is_in_world = (shape.flags & vn_ray_captured) != 0;
    ivec3 vertices;
    vn_hit_corners = vn_corners_of(shape, hit.triangle, vertices);
    vn_hit_stride = shape.stride;
    vn_hit_weights = hit.barycentrics;
    vn_load_node(record);

    mat3 corners;
    mat2x4 frames[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = vn_ray_numbers(shape.vertices + vertices[i]).xyz;
        corners[i] = is_in_world ? corners[i] : vn_to_world(vec4(corners[i], 1.0));
        frames[i] = vn_hit_frame(vn_hit_corners[i], is_in_world);
    }
    vn_position = vn_interpolate(corners[0].xyzz, corners[1].xyzz, corners[2].xyzz).xyz;
    vn_normal = vn_interpolate(frames[0][0], frames[1][0], frames[2][0]).xyz;
    vn_tangent = vn_interpolate(frames[0][1], frames[1][1], frames[2][1]).xyz;
    vn_covered_normal = vn_normal;
    vn_covered_tangent = vn_tangent;
    vn_uv_sign = frames[2][0].w;
    vn_handedness = frames[2][1].w;
    mat3x4 uvs = vn_hit_attribute(1);
    vec4 uv = vn_interpolate(uvs[0], uvs[1], uvs[2]);
    vn_uv0 = uv.xy;
    vn_uv1 = uv.zw;
    vn_color = vn_hit_varying(2, false);
    vn_data = is_in_world ? vn_hit_varying(3, true) : vn_data_of(record);
#ifdef VN_BARYCENTRICS
    vn_corner = vec3(1.0 - hit.barycentrics.x - hit.barycentrics.y, hit.barycentrics);
#endif
#ifdef VN_REPEATS
    vn_repeat = 0;
#endif

    float size = max(distance(corners[0], corners[1]) + distance(corners[0], corners[2]), 1e-30);
    vec3 across = cross((corners[1] - corners[0]) / size, (corners[2] - corners[0]) / size);
    float side = sqrt(length(across)) * size; // of a square of twice the triangle's area
    vec3 front = vn_unit(across) * (is_in_world ? ((shape.flags & vn_ray_clockwise) != 0 ? -1.0 : 1.0) : vn_node_sign);
    vn_hit_curvature = (distance(frames[0][0].xyz, frames[1][0].xyz) + distance(frames[0][0].xyz, frames[2][0].xyz)) / size;
    bool is_head_on = arriving == vec3(0.0);
    vn_hit_is_front = dot(arriving, front) <= 0.0;
    vn_hit_face_normal = vn_hit_is_front ? front : -front;
    vn_own_eye = is_head_on ? vn_unit(vn_normal) : -arriving;
    vn_own_pixel_size = is_head_on ? width * side : width;
    // A slanted surface is filtered as if its footprint were round, and of the same area.
    vec4 b = uvs[1] - uvs[0], c = uvs[2] - uvs[0];
    float slant = is_head_on ? 1.0 : max(abs(dot(arriving, front)), 0.05);
    vn_hit_uv_sizes = sqrt(abs(b.xz * c.yw - b.yw * c.xz) / slant) * (vn_own_pixel_size / max(side, 1e-30));
}

#define VN_VARYING_VALUE(type, name, is_flat) name = type(vn_hit_varying(vn_next++, is_flat));
#define VN_VARYING_ARRAY(type, name, is_flat) for (int vn_i = 0; vn_i < name.length(); vn_i++) VN_VARYING_VALUE(type, name[vn_i], is_flat)
