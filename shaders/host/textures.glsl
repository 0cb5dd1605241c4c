// A texture is a constant, so each of these functions compiles to one fetch, or to none.
struct Texture {
    int vn_unit;        // negative if it is unset
    int vn_spread_unit; // negative unless it is a normal map
    int vn_transform;   // its first row in vn_map_rows, or negative
    bool vn_second_uv;
    bool vn_tangent_space;
    vec4 vn_stand_in;
};

#ifndef VN_MAP_COUNT
#define VN_MAP_COUNT 1
#define VN_MAP_ROW_COUNT 3
#endif
layout(binding = 0) uniform sampler2D vn_maps[VN_MAP_COUNT];
// Three for each transform: the rows of image_from_uv, then the rotation in it as a mat2.
uniform vec4 vn_map_rows[VN_MAP_ROW_COUNT];

bool vn_has(Texture t) { return t.vn_unit >= 0; }

vec2 vn_transform_uv(Texture t, vec2 uv) {
    if (t.vn_transform < 0)
        return uv;
    int row = max(t.vn_transform, 0);
    vec3 point = vec3(uv, 1.0);
    return vec2(dot(vn_map_rows[row].xyz, point), dot(vn_map_rows[row + 1].xyz, point));
}

// Images are stored top row first.
vec2 vn_stored(vec2 at) { return vec2(at.x, 1.0 - at.y); }

vec2 vn_texture_size(Texture t) {
    return t.vn_unit < 0 ? vec2(1.0) : vec2(textureSize(vn_maps[max(t.vn_unit, 0)], 0));
}

vec4 vn_sample_at(Texture t, vec2 at) {
    return t.vn_unit < 0 ? t.vn_stand_in : texture(vn_maps[max(t.vn_unit, 0)], vn_stored(at));
}

vec4 vn_sample_lod(Texture t, vec2 at, float level) {
    return t.vn_unit < 0 ? t.vn_stand_in
                         : textureLod(vn_maps[max(t.vn_unit, 0)], vn_stored(at), level);
}

vec4 vn_sample_grad(Texture t, vec2 at, vec2 dx, vec2 dy) {
    const vec2 flip = vec2(1.0, -1.0);
    return t.vn_unit < 0
               ? t.vn_stand_in
               : textureGrad(vn_maps[max(t.vn_unit, 0)], vn_stored(at), dx * flip, dy * flip);
}
