// Soft shadows of lights (Fernando, "Percentage-closer soft shadows", 2005). Each texel is compared
// with the receiver's own plane, so a flat surface needs almost no bias. render/shadow_maps.c has
// the block's layout.
#ifdef VN_SHADOWS
#include <host/quads.glsl>
#include <host/texels.glsl>

struct VnSun {
    vec4 right;       // w: the softness
    vec4 toward;      // w: where the middle of the depth lies along it
    vec4 cascades[4]; // the centre, the size and the range of depth
};

struct VnLamp {
    mat3x4 from_world;
    vec4 facts; // the first tile, the radius, the near plane, and the size, negated for a cube
};

layout(std140, binding = VN_BLOCK_SHADOWS) uniform VnShadows {
    VnSun vn_suns[4];
    VnLamp vn_lamps[8];
    vec4 vn_lamp_lights[2];
    float vn_shadow_tile_size, vn_shadow_taps;
    int vn_cascade_count;
    bool vn_shadow_has_patterns; // of 2 by 2 texels, from what can be seen through
};
layout(binding = VN_UNIT_SHADOW_MAPS) uniform sampler2D vn_shadow_maps;
layout(binding = VN_UNIT_SHADOW_PEAKS) uniform sampler2D vn_shadow_peaks; // see shadow_peaks.frag

vec3 vn_face_normal, vn_shading_normal;
vec2 vn_pixels_a_unit = vec2(1e18, 0.0); // along the surface: the most, and the least
// The same for all of a quad, and a direction from it that is another for each pixel.
float vn_shadow_noise = 0.0;
vec2 vn_shadow_way = vec2(1.0, 0.0);

// A point in one tile, in texels and in depth.
struct VnShadowPoint {
    float tile; // negative if there is none
    vec3 at;
    vec2 slope;   // of its surface's depth
    float spread; // the penumbra's radius, for each unit of depth to what casts it
    float bias;
    vec2 pixels; // that a texel spans: the most, and the least
};

// How far along the face's normal a point is clear of its own surface, by enough for a texel and for
// rounding. It moves to the light's side, so that a leaf can be lit from behind.
float vn_lift(vec3 position, vec3 toward_light, float texel) {
    float side = max(dot(vn_shading_normal, toward_light), dot(vn_face_normal, toward_light)) > 0.0 ? 1.0 : -1.0;
    vec3 size = abs(position);
    return side * (0.7 * texel + 1e-6 * max(size.x, max(size.y, size.z)));
}

// Keeps the slope finite where the light grazes.
float vn_at_least(float value, float least) { return value < 0.0 ? min(value, -least) : max(value, least); }

VnShadowPoint vn_sun_point(vec3 position, int i) {
    vec4 right = vn_suns[i].right, toward = vn_suns[i].toward, cascade;
    mat3 axes = mat3(right.xyz, cross(toward.xyz, right.xyz), toward.xyz);
    vec3 at = position * axes, normal = vn_face_normal * axes;
    // Toward a cascade's edge, more and more pixels take the next, so no seam shows.
    float reach = 0.47 - 0.03 * vn_shadow_noise;
    int k = -1, count = vn_cascade_count;
    do {
        cascade = vn_suns[i].cascades[++k];
    } while (k + 1 < count && max(abs(at.x - cascade.x), abs(at.y - cascade.y)) >= reach * cascade.z);
    float texel = max(cascade.z, 1e-20) / vn_shadow_tile_size, depth_scale = texel / max(cascade.w, 1e-30);
    at = (at - vec3(cascade.xy, toward.w) + normal * vn_lift(position, toward.xyz, texel)) * (1.0 / texel);
    bool inside = cascade.z > 0.0 && max(abs(at.x), abs(at.y)) < 0.5 * vn_shadow_tile_size;
    return VnShadowPoint(inside ? float(i * count + k) : -1.0,
                         vec3(at.xy + 0.5 * vn_shadow_tile_size, at.z * depth_scale + 0.5),
                         -normal.xy * (depth_scale / vn_at_least(normal.z, 0.1)), right.w / depth_scale,
                         0.5 * depth_scale + 3e-7, texel * vn_pixels_a_unit);
}

VnShadowPoint vn_lamp_point(vec3 position, Light light, int i) {
    vec4 first = vec4(equal(vn_lamp_lights[0], vec4(i + 1))), second = vec4(equal(vn_lamp_lights[1], vec4(i + 1)));
    int number = int(dot(first, vec4(1, 2, 3, 4)) + dot(second, vec4(5, 6, 7, 8))) - 1;
    mat3x4 from_world = vn_lamps[max(number, 0)].from_world;
    vec4 facts = vn_lamps[max(number, 0)].facts;
    float scale = vn_shadow_tile_size / max(abs(facts.w), 1e-9);
    position += vn_face_normal * vn_lift(position, light.direction, distance(position, light.position.xyz) / scale);
    vec3 at = vec4(position, 1.0) * from_world, normal = vn_face_normal * mat3(from_world), size = abs(at);
    if (facts.w < 0.0) {
        float axis = size.z >= max(size.x, size.y) ? 0.0 : size.y >= size.x ? 1.0 : 2.0;
        at = axis == 0.0 ? at : axis == 1.0 ? at.zxy : at.yzx;
        normal = axis == 0.0 ? normal : axis == 1.0 ? normal.zxy : normal.yzx;
        facts.x += 2.0 * axis + float(at.z > 0.0);
        normal.z *= at.z > 0.0 ? -1.0 : 1.0;
        at.z = -abs(at.z);
    }
    float ahead = max(-at.z, 1e-30), depth = facts.z / ahead;
    vec2 texels = at.xy / ahead * scale;
    bool inside = number >= 0 && max(abs(texels.x), abs(texels.y)) < 0.5 * vn_shadow_tile_size;
    return VnShadowPoint(inside ? facts.x : -1.0, vec3(texels + 0.5 * vn_shadow_tile_size, depth),
                         normal.xy * facts.z / (vn_at_least(dot(normal, at), 0.1 * length(at)) * scale),
                         facts.y * scale / max(facts.z, 1e-30), depth * (0.5 / scale + 1e-6),
                         ahead / scale * vn_pixels_a_unit);
}

// What the taps around a point share. Places are in texels of the atlas.
struct VnShadowTaps {
    vec2 low, high; // of the tile
    vec3 plane;     // the surface's depth, with its bias, is this times (place, 1)
    vec2 cone;      // only what lies within the cone toward the light can hide it: its slope, and its tip
    vec2 centre;
};

// The depth that a texel's must exceed, at an offset from the point.
float vn_shadow_floor(VnShadowTaps taps, float reach) {
    return max(max(reach - 1.5, 0.0) * taps.cone.x + taps.cone.y, 0.0);
}

// Whether one texel lies above the surface, and at what depth. Four of them, each with another
// `parity`, see all of the pattern that glass casts.
vec2 vn_shadow_probe(VnShadowTaps taps, vec2 way, float reach, vec2 parity) {
    vec2 place = floor(clamp(taps.centre + way * reach, taps.low, taps.high) * 0.5) * 2.0 + (parity + 0.5);
    float depth = vn_texel_at(vn_shadow_maps, place).r;
    float surface = dot(taps.plane, vec3(place - taps.centre, 1.0));
    return depth > max(surface, vn_shadow_floor(taps, reach)) ? vec2(1.0, depth) : vec2(0.0);
}

// The share of the four texels around a place that lies above the surface.
float vn_shadow_tap(VnShadowTaps taps, vec2 way, float reach) {
    vec2 at = clamp(taps.centre + way * reach, taps.low, taps.high) - 0.5, cell = floor(at), part = at - cell;
    vec4 depths = textureGather(vn_shadow_maps, (cell + 1.0) * (1.0 / vec2(textureSize(vn_shadow_maps, 0))));
    vec4 surface = dot(taps.plane, vec3(cell + 0.5 - taps.centre, 1.0)) + vec4(taps.plane.y, taps.plane.x + taps.plane.y, taps.plane.x, 0.0);
    vec4 above = vec4(greaterThan(depths, max(surface, vn_shadow_floor(taps, reach))));
    part = vn_shadow_has_patterns ? vec2(0.5) : part;
    vec2 rows = mix(above.wx, above.zy, part.x);
    return mix(rows.x, rows.y, part.y);
}

// The peaks say how wide a penumbra can be here. If it can show, a few probes find whether there is
// one, and how far away its casters are. A spiral of taps then covers it. The four pixels of a quad
// pool their probes, and their taps too where the penumbra is several pixels wide.
float vn_shadow_filter(VnShadowPoint p) {
    float size = vn_shadow_tile_size, width = float(textureSize(vn_shadow_maps, 0).x);
    float row = floor((p.tile + 0.5) * size / width);
    vec2 corner = vec2(p.tile * size - row * width, row * size);
    float tip = p.at.z + p.bias - 2.0 * (abs(p.slope.x) + abs(p.slope.y));
    VnShadowTaps taps = VnShadowTaps(corner + 1.0, corner + size - 1.0, vec3(p.slope, p.at.z + p.bias),
                                     vec2(0.5 / max(p.spread, 1e-20), tip), corner + p.at.xy);
    vec2 peaks = vn_texel_at(vn_shadow_peaks, taps.centre / 16.0).gr;
    vec2 widths = (peaks - p.at.z) * p.spread;
    // Texels are blurred a little if they are large enough to show.
    float least = vn_shadow_has_patterns ? 1.25 : clamp(p.pixels.x - 1.25, 0.0, 1.25);
    float widest = min(widths.y > 16.0 ? widths.y : widths.x, size / 32.0);
    float radius = p.tile < 0.0 ? 0.0 : widest > 1.25 && widest * p.pixels.x > 0.5 ? widest : least;
    // The rest would give the same.
    if (VN_SKIPS_BRANCHES && radius == 0.0)
        return p.tile < 0.0 ? 1.0 : 1.0 - vn_shadow_tap(taps, vec2(0.0), 0.0);

    vec2 odd = vn_quad_place(), way = vn_shadow_way;
    float lane = odd.x + 2.0 * odd.y;
    vec2 found = vec2(0.0); // how many of 3 lie above, and the sum of their depths
    float mark = -1.0;      // set only where they are, since llvmpipe runs all else in every pixel
    if (radius > 0.0) {
        float reach = radius + 0.5, inward = 0.06 * lane;
        mark = 64.0 * p.tile * p.tile + floor(64.0 * vn_shadow_noise);
        found = vn_shadow_probe(taps, way, (1.0 - inward) * reach, odd) +
                vn_shadow_probe(taps, vec2(way.y - way.x, -way.x - way.y) * 0.7071, (0.45 + inward) * reach, 1.0 - odd) +
                vn_shadow_probe(taps, way, 0.0, floor(2.0 * fract(0.5 * taps.centre)));
    }
    bool pooled = vn_quad_agrees(mark);
    found = mix(found, vec2(vn_quad_mean(found.x), vn_quad_mean(found.y)), bvec2(pooled));

    float count = p.tile < 0.0 ? 0.0 : 1.0, first = 0.5, stride = 0.0;
    // Probes are too coarse to find a narrow one, and one pixel's are too few to rule any out.
    bool is_soft = radius > 0.0 && (!pooled || found.x > 0.0 && found.x < 3.0 || radius <= 1.25 && peaks.x > tip);
    if (found.x > 0.0)
        radius = clamp((found.y / found.x - p.at.z) * p.spread, min(radius, 1.25), radius);
    pooled = pooled && is_soft && radius * p.pixels.y > 3.0;
    if (is_soft) {
        count = min(ceil(2.0 + 2.0 * radius), vn_shadow_taps);
        count = pooled ? ceil(0.4 * count) : count;
        first = pooled ? 0.125 + 0.25 * lane : 0.5;
        stride = radius * radius / count;
    }
    // The golden angle, of a whole turn or of each pixel's quarter.
    vec2 turn = pooled ? vec2(-0.8253408, 0.5646349) : vec2(-0.7373689, 0.6754903);
    float hidden = 0.0;
    for (float i = first; i < count; i++, way = mat2(turn, -turn.y, turn.x) * way)
        hidden += vn_shadow_tap(taps, way, sqrt(i * stride));
    hidden /= max(count, 1.0);
    return 1.0 - mix(hidden, vn_quad_mean(hidden), pooled);
}

// How much of a light, by its number in the scene, reaches a point of this surface.
float vn_lit_share(vec3 position, Light light, int i) {
    VnShadowPoint p = VnShadowPoint(-1.0, vec3(0.0), vec2(0.0), 0.0, 0.0, vec2(0.0));
#if VN_DIRECTIONAL_LIGHTS > 0
    if (i < min(VN_DIRECTIONAL_LIGHTS, 4))
        p = vn_sun_point(position, clamp(i, 0, min(VN_DIRECTIONAL_LIGHTS, 4) - 1));
#endif
#if VN_SCENE_LIGHTS > VN_DIRECTIONAL_LIGHTS
    if (i >= VN_DIRECTIONAL_LIGHTS)
        p = vn_lamp_point(position, light, i);
#endif
    p.tile = light.color == vec3(0.0) ? -1.0 : p.tile;
    return vn_shadow_filter(p);
}
#else
float vn_lit_share(vec3 position, Light light, int i) { return 1.0; }
#endif

#include <host/occlusion.glsl>

// Before any light is asked for. Both normals are unit, and on the side that is seen.
void vn_begin_shadows(vec3 position, vec3 smooth_normal, vec3 face_normal) {
#ifdef VN_SHADOWS
    vn_face_normal = face_normal;
    vn_shading_normal = smooth_normal;
#ifdef VN_FRAGMENT
    vec3 across = dFdx(position), up = dFdy(position);
    vec2 pixels = inversesqrt(max(vec2(dot(across, across), dot(up, up)), 1e-37));
    vn_pixels_a_unit = vec2(max(pixels.x, pixels.y), min(pixels.x, pixels.y));
    // Jimenez's interleaved gradient noise.
    float ramp = fract(dot(floor(0.5 * gl_FragCoord.xy), vec2(0.06711056, 0.00583715)));
    vn_shadow_noise = fract(52.9829189 * ramp + vn_frame_sampling.z);
    // About evenly spread over a quarter of the circle, and the quad's four over all of it.
    vec2 way = normalize(vec2(vn_shadow_noise, 1.0 - vn_shadow_noise) * (vec2(1.0 - vn_shadow_noise, vn_shadow_noise) * 0.57 + 1.0));
    vec2 odd = vn_quad_place();
    vn_shadow_way = mix(way, vec2(-way.y, way.x), odd.y) * (1.0 - 2.0 * odd.x);
#endif
    vn_find_occlusion(position, smooth_normal);
#endif
}
