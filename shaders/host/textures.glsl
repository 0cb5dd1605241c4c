// A texture is a constant, so each of these functions compiles to one fetch, or to none.
struct Texture {
    int vn_unit;        // negative if it is unset
    int vn_spread_unit; // negative unless it is a normal map
    int vn_transform;   // its first row in vn_map_rows, or negative
    bool vn_second_uv;
    bool vn_tangent_space;
    bool vn_plain_mips; // it takes the usual mip level, and not a sharper one
    vec4 vn_stand_in;
    // Of a UDIM set. The low 100 bits say which tiles it has. If some tiles share a layer, the other
    // bits hold 1 + the first row of their cells in vn_map_rows.
    uvec4 vn_tiles;
};

#ifndef VN_MAP_COUNT
#define VN_MAP_COUNT 1
#define VN_MAP_ROW_COUNT 3
#endif
layout(binding = 0) uniform sampler2D vn_maps[VN_MAP_COUNT];
// A transform has three rows: those of image_from_uv, then the rotation in it as a mat2. A tile's
// cell has one: its corner and its side as shares of a layer, then the layer.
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

// How many tiles of the set come before this one. Negative where the set has no tile.
int vn_tile_index(Texture t, vec2 tile) {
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
    int index = vn_tile_index(t, tile);
    for (int i = 0; i < 4 && index < 0; i++) {
        tile = floor(at + min(reach, 0.25) * vec2(i % 2 * 2 - 1, i / 2 * 2 - 1));
        index = vn_tile_index(t, tile);
    }
    return vec3(vn_stored(at - tile), float(index));
}

bool vn_shares_layers(Texture t) { return t.vn_tiles.w >> 4 != 0u; }

vec4 vn_cell_of(Texture t, vec3 place) {
    return vn_map_rows[clamp(int(t.vn_tiles.w >> 4) - 1 + int(place.z), 0, VN_MAP_ROW_COUNT - 1)];
}

// The widest filter, in texels, whose mip levels hold nothing but this cell.
float vn_widest_filter(vec4 cell, vec2 layer_size) {
    return cell.z < 1.0 ? cell.z * min(layer_size.x, layer_size.y) * 0.5 : 1e9;
}

// Clamps a place to the edges of its tile, as a sampler would, so that a filter of this width does
// not reach the next cell. The result is in the layer's coordinates.
vec3 vn_place_in_cell(vec3 place, vec4 cell, vec2 layer_size, float filter_texels) {
    float coarsest_texel = cell.z < 1.0 ? exp2(ceil(log2(max(filter_texels, 1.0)))) : 0.0;
    vec2 inset = 0.5 * coarsest_texel / layer_size;
    return vec3(cell.xy + min(max(place.xy * cell.z, inset), cell.z - inset), cell.w);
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
        bool missing = place.z < 0.0;
        if (vn_shares_layers(t)) {
            vec4 cell = vn_cell_of(t, place);
            vec2 size = vn_texture_size(t);
            level = min(level + log2(cell.z), log2(vn_widest_filter(cell, size)));
            place = vn_place_in_cell(place, cell, size, exp2(level));
        }
        return missing ? t.vn_stand_in : textureLod(VN_TILES_OF(t), place, level);
    }
#endif
    return t.vn_unit < 0 ? t.vn_stand_in
                         : textureLod(vn_maps[vn_plain_unit(t)], vn_stored(at), level);
}

// The share of a pixel's footprint in a texture that its filter covers. See render/uniform_blocks.c.
float vn_filter_width(Texture t, vec2 dx, vec2 dy) {
#ifdef VN_EVALUATION
    return 1.0;
#else
    vec2 size = vn_texture_size(t), across = dx * size, up = dy * size;
    float area = abs(across.x * up.y - across.y * up.x);
    float short_over_long = area / max(max(dot(across, across), dot(up, up)), 1e-30);
    VnFilters filters = vn_frame.filters;
    float width = max(filters.texture_width * short_over_long, filters.slanted_texture_width);
    return t.vn_plain_mips && vn_frame.filter_width == 1.0 ? 1.0 : width;
#endif
}

vec4 vn_sample_grad(Texture t, vec2 at, vec2 dx, vec2 dy) {
    vec2 flip = vec2(1.0, -1.0) * vn_filter_width(t, dx, dy);
#ifdef VN_TILED_COUNT
    if (t.vn_unit >= VN_MAP_COUNT) {
        vec3 place = vn_find_tile(t, at, (abs(dx) + abs(dy)) * 0.5);
        bool missing = place.z < 0.0;
        if (vn_shares_layers(t)) {
            vec4 cell = vn_cell_of(t, place);
            vec2 size = vn_texture_size(t), scale = flip * cell.z * size;
            float wanted = max(max(length(dx * scale), length(dy * scale)), 1.0);
            float allowed = min(wanted, vn_widest_filter(cell, size));
            flip *= cell.z * allowed / wanted;
            place = vn_place_in_cell(place, cell, size, allowed);
        }
        vec4 texel = textureGrad(VN_TILES_OF(t), place, dx * flip, dy * flip);
        return missing ? t.vn_stand_in : texel;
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
    float mip_bias = log2(vn_filter_width(t, dFdx(at), dFdy(at)));
    return t.vn_unit < 0 ? t.vn_stand_in : texture(vn_maps[vn_plain_unit(t)], vn_stored(at), mip_bias);
#else
    return t.vn_unit < 0 ? t.vn_stand_in : texture(vn_maps[vn_plain_unit(t)], vn_stored(at));
#endif
}
