// A texture is a constant, so each of these functions compiles to one fetch, or to none.
struct Texture {
    int vn_unit;        // negative if it is unset
    int vn_spread_unit; // negative unless it is a normal map
    int vn_transform;   // its first row in vn_map_rows, or negative
    bool vn_second_uv;
    bool vn_tangent_space;
    vec4 vn_stand_in;
    uvec4 vn_tiles; // of a UDIM set, a bit for each that it has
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

int vn_plain_unit(Texture t) { return clamp(t.vn_unit, 0, VN_MAP_COUNT - 1); }

#ifdef VN_TILED_COUNT
layout(binding = VN_MAP_COUNT) uniform sampler2DArray vn_tiled_maps[VN_TILED_COUNT];
#define VN_TILES_OF(t) vn_tiled_maps[max(t.vn_unit - VN_MAP_COUNT, 0)]

// Negative where the set has no tile.
int vn_layer_of(Texture t, vec2 tile) {
    if (any(lessThan(tile, vec2(0.0))) || any(greaterThan(tile, vec2(9.0))))
        return -1;
    ivec4 bit = int(tile.x) + 10 * int(tile.y) - ivec4(0, 32, 64, 96);
    uvec4 one = uvec4(1u) << uvec4(bit & 31);
    uvec4 earlier = uvec4(greaterThan(bit, ivec4(31))), own = uvec4(equal(bit >> 5, ivec4(0)));
    ivec4 counts = bitCount(t.vn_tiles & (earlier * 0xffffffffu | own * (one - 1u)));
    return (t.vn_tiles & own * one) == uvec4(0u) ? -1 : counts.x + counts.y + counts.z + counts.w;
}

// A pixel on the edge of a triangle can lie outside its tile, by up to `reach`.
vec3 vn_find_tile(Texture t, vec2 at, vec2 reach) {
    vec2 tile = floor(at);
    int layer = vn_layer_of(t, tile);
    for (int i = 0; i < 4 && layer < 0; i++) {
        tile = floor(at + min(reach, 0.25) * vec2(i % 2 * 2 - 1, i / 2 * 2 - 1));
        layer = vn_layer_of(t, tile);
    }
    return vec3(vn_stored(at - tile), float(layer));
}
#endif

vec2 vn_texture_size(Texture t) {
#ifdef VN_TILED_COUNT
    if (t.vn_unit >= VN_MAP_COUNT)
        return vec2(textureSize(VN_TILES_OF(t), 0).xy);
#endif
    return t.vn_unit < 0 ? vec2(1.0) : vec2(textureSize(vn_maps[vn_plain_unit(t)], 0));
}

vec4 vn_sample_lod(Texture t, vec2 at, float level) {
#ifdef VN_TILED_COUNT
    if (t.vn_unit >= VN_MAP_COUNT) {
        vec3 place = vn_find_tile(t, at, vec2(1e-4));
        return place.z < 0.0 ? t.vn_stand_in : textureLod(VN_TILES_OF(t), place, level);
    }
#endif
    return t.vn_unit < 0 ? t.vn_stand_in
                         : textureLod(vn_maps[vn_plain_unit(t)], vn_stored(at), level);
}

vec4 vn_sample_grad(Texture t, vec2 at, vec2 dx, vec2 dy) {
    vec2 flip = vec2(1.0, -1.0) * vn_frame_sampling.x;
#ifdef VN_TILED_COUNT
    if (t.vn_unit >= VN_MAP_COUNT) {
        vec3 place = vn_find_tile(t, at, (abs(dx) + abs(dy)) * 0.5);
        vec4 texel = textureGrad(VN_TILES_OF(t), place, dx * flip, dy * flip);
        return place.z < 0.0 ? t.vn_stand_in : texel;
    }
#endif
    return t.vn_unit < 0
               ? t.vn_stand_in
               : textureGrad(vn_maps[vn_plain_unit(t)], vn_stored(at), dx * flip, dy * flip);
}

vec4 vn_sample_at(Texture t, vec2 at) {
#if defined(VN_TILED_COUNT) && defined(VN_FRAGMENT)
    if (t.vn_unit >= VN_MAP_COUNT)
        return vn_sample_grad(t, at, dFdx(at), dFdy(at));
#elif defined(VN_TILED_COUNT)
    if (t.vn_unit >= VN_MAP_COUNT)
        return vn_sample_lod(t, at, 0.0);
#endif
#ifdef VN_FRAGMENT
    return t.vn_unit < 0 ? t.vn_stand_in : texture(vn_maps[vn_plain_unit(t)], vn_stored(at), vn_frame_sampling.y);
#else
    return t.vn_unit < 0 ? t.vn_stand_in : texture(vn_maps[vn_plain_unit(t)], vn_stored(at));
#endif
}
