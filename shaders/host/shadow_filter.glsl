// Soft shadows by PCSS (Fernando, "Percentage-closer soft shadows", 2005): a blocker search finds how
// wide the penumbra is, and percentage-closer filtering (PCF) covers it. Each texel is compared with
// the receiver's own plane, so a flat surface needs almost no bias. Depth is reversed: a greater
// depth is nearer to the light.
#include <host/texels.glsl>

// ---- The block that render/shadow_plan.h fills ----

const int vn_max_suns = 4;

struct VnCascade {
    vec2 centre; // along the light's right and up
    float width; // zero if the light casts no shadow
    float depth_range;
};

struct VnSun {
    vec3 right;
    float softness;
    vec3 toward;
    float middle_depth; // where along `toward` every cascade's depth is 0.5
    VnCascade cascades[4];
};

struct VnLamp {
    mat3x4 from_world;
    float first_tile, radius, near;
    float width; // of its view at distance 1; negated if it has six tiles that form a cube
};

layout(std140, binding = VN_BLOCK_SHADOWS) uniform VnShadows {
    VnSun suns[vn_max_suns];
    VnLamp lamps[8];
    vec4 lamp_lights[2]; // each lamp's number among the lights, plus 1
    float tile_size, max_taps;
    int cascade_count;
    bool has_dither; // see-through casters have left patterns of 2 by 2 texels
} vn_shadows;

layout(binding = VN_UNIT_SHADOW_MAPS) uniform sampler2D vn_shadow_maps;
layout(binding = VN_UNIT_BLOCKER_BOUNDS) uniform sampler2D vn_blocker_bounds; // see screen/blocker_bounds.frag

// ---- Noise, which turns the pattern of taps from pixel to pixel ----

float vn_shadow_noise = 0.0;
vec2 vn_first_tap_direction = vec2(1.0, 0.0);

// Jimenez's interleaved gradient noise.
void vn_begin_shadow_noise(vec2 pixel) {
    float ramp = fract(dot(floor(pixel), vec2(0.06711056, 0.00583715)));
    vn_shadow_noise = fract(52.9829189 * ramp + vn_frame.noise_offset);
    float angle = 6.2831853 * vn_shadow_noise;
    vn_first_tap_direction = vec2(cos(angle), sin(angle));
}

// ---- The filter ----

// A receiver in one tile of the atlas. Lengths are in texels.
struct VnShadowPoint {
    float tile; // negative if no shadow map covers the point
    vec2 texel;
    float depth;
    vec2 slope; // of its surface's depth
    float bias;
    float penumbra_per_depth; // the penumbra's radius, for each unit of depth to the blocker
    float pixels_per_texel;
};

// What all the taps around a point share. Places are in texels of the whole atlas.
struct VnShadowKernel {
    vec2 centre, tile_min, tile_max;
    vec3 plane; // the receiver's depth, with its bias, is this times (offset, 1)
    // Only what lies inside the cone from the point to the light's disc can be a blocker.
    float cone_tip, cone_slope;
};

// In texels. The smallest radius is enough to hide the steps of a hard edge.
const float vn_min_penumbra = 1.25, vn_blocker_cell_size = 16.0;
// As a part of a tile. It equals the border that render/shadow_plan.h leaves.
const float vn_max_penumbra = 1.0 / 32.0;

// The depth that a blocker must exceed, at a distance from the centre.
float vn_cone_depth(VnShadowKernel kernel, float radius) {
    return max(max(radius - 1.5, 0.0) * kernel.cone_slope + kernel.cone_tip, 0.0);
}

// Gives (1, its depth) if one texel is a blocker, and otherwise zeros. `parity` picks the texel from
// a square of 2 by 2, so that four probes see the whole of a dither pattern.
vec2 vn_probe_blocker(VnShadowKernel kernel, vec2 direction, float radius, vec2 parity) {
    vec2 wanted = clamp(kernel.centre + direction * radius, kernel.tile_min, kernel.tile_max);
    vec2 place = floor(wanted * 0.5) * 2.0 + (parity + 0.5);
    float depth = vn_texel_at(vn_shadow_maps, place).r;
    float receiver = dot(kernel.plane, vec3(place - kernel.centre, 1.0));
    return depth > max(receiver, vn_cone_depth(kernel, radius)) ? vec2(1.0, depth) : vec2(0.0);
}

const float vn_probe_count = 9.0;

// Probes the centre and two rings of four. Gives the number of blockers, and the sum of their depths.
vec2 vn_search_blockers(VnShadowKernel kernel, float radius) {
    vec2 found = vn_probe_blocker(kernel, vec2(0.0), 0.0, floor(2.0 * fract(0.5 * kernel.centre)));
    vec2 outer = vn_first_tap_direction;
    for (int i = 0; i < 4; i++, outer = vec2(-outer.y, outer.x)) {
        vec2 inner = vec2(outer.x - outer.y, outer.x + outer.y) * 0.7071, parity = vec2(i & 1, i >> 1);
        float stagger = 0.06 * float(i);
        found += vn_probe_blocker(kernel, outer, (1.0 - stagger) * radius, parity) +
                 vn_probe_blocker(kernel, inner, (0.45 + stagger) * radius, 1.0 - parity);
    }
    return found;
}

// One PCF tap: the bilinear share of the four texels around a place that are blockers.
float vn_shadow_tap(VnShadowKernel kernel, vec2 direction, float radius) {
    vec2 at = clamp(kernel.centre + direction * radius, kernel.tile_min, kernel.tile_max) - 0.5;
    vec2 cell = floor(at), weights = vn_shadows.has_dither ? vec2(0.5) : at - cell;
    vec4 depths = textureGather(vn_shadow_maps, (cell + 1.0) * (1.0 / vec2(textureSize(vn_shadow_maps, 0))));
    vec3 plane = kernel.plane;
    vec4 receiver = dot(plane, vec3(cell + 0.5 - kernel.centre, 1.0)) + vec4(plane.y, plane.x + plane.y, plane.x, 0.0);
    vec4 blocked = vec4(greaterThan(depths, max(receiver, vn_cone_depth(kernel, radius))));
    vec2 rows = mix(blocked.wx, blocked.zy, weights.x);
    return mix(rows.x, rows.y, weights.y);
}

VnShadowKernel vn_shadow_kernel(VnShadowPoint p) {
    float size = vn_shadows.tile_size, atlas_width = float(textureSize(vn_shadow_maps, 0).x);
    float row = floor((p.tile + 0.5) * size / atlas_width);
    vec2 corner = vec2(p.tile * size - row * atlas_width, row * size);
    return VnShadowKernel(corner + p.texel, corner + 1.0, corner + size - 1.0, vec3(p.slope, p.depth + p.bias),
                          p.depth + p.bias - 2.0 * (abs(p.slope.x) + abs(p.slope.y)),
                          0.5 / max(p.penumbra_per_depth, 1e-20));
}

// The radius that PCF must cover. It is zero where one tap is enough, as it is in most of a picture.
float vn_penumbra_radius(VnShadowPoint p, VnShadowKernel kernel) {
    // The depths nearest to the light: in the cells next to this one, and in all that the filter reaches.
    vec2 bounds = vn_texel_at(vn_blocker_bounds, kernel.centre / vn_blocker_cell_size).gr;
    vec2 radii = (bounds - p.depth) * p.penumbra_per_depth;
    float max_radius = min(radii.y > vn_blocker_cell_size ? radii.y : radii.x, vn_shadows.tile_size * vn_max_penumbra);
    if (p.tile < 0.0)
        return 0.0;
    if (max_radius <= vn_min_penumbra || max_radius * p.pixels_per_texel <= 0.5) {
        // No penumbra can show. A hard edge is still blurred a little, if its texels are large enough to see.
        float blur = vn_shadows.has_dither ? vn_min_penumbra
                                           : clamp(p.pixels_per_texel - vn_min_penumbra, 0.0, vn_min_penumbra);
        return bounds.x > kernel.cone_tip ? blur : 0.0;
    }
    vec2 blockers = vn_search_blockers(kernel, max_radius + 0.5);
    if (blockers.x == 0.0 || blockers.x == vn_probe_count)
        return 0.0;
    return clamp((blockers.y / blockers.x - p.depth) * p.penumbra_per_depth, vn_min_penumbra, max_radius);
}

// The share of the light that reaches the point.
float vn_filter_shadow(VnShadowPoint p) {
    VnShadowKernel kernel = vn_shadow_kernel(p);
    float radius = vn_penumbra_radius(p, kernel);
    float count = p.tile < 0.0 ? 0.0 : radius > 0.0 ? min(ceil(2.0 + 2.0 * radius), vn_shadows.max_taps) : 1.0;
    // Vogel's spiral: each tap covers an equal area, and lies a golden angle from the last.
    const mat2 golden_turn = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
    float area_per_tap = radius * radius / max(count, 1.0), blocked = 0.0;
    vec2 direction = vn_first_tap_direction;
    for (float i = 0.5; i < count; i++, direction = golden_turn * direction)
        blocked += vn_shadow_tap(kernel, direction, sqrt(i * area_per_tap));
    return 1.0 - blocked / max(count, 1.0);
}
