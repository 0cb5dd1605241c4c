// Soft shadows by PCSS (Fernando, "Percentage-closer soft shadows", 2005): a blocker search finds how
// wide the penumbra is, and percentage-closer filtering (PCF) covers it.
//
// All lengths here are in texels. A texel's height is how much nearer to the light it is than the point
// that is looked up. It is compared with two surfaces through that point: the plane that is parallel to
// the receiver, and the cone that opens toward the light's disc. A texel above both blocks light, and a
// texel below both lets light by. A texel between them may be a lit wall beside the point, or the lower
// part of the caster over it. So it counts as the point's own texel does.
#include <host/texels.glsl>

// ---- Noise, which turns the pattern of taps from pixel to pixel ----

float vn_shadow_noise = 0.0;
vec2 vn_first_tap_direction = vec2(1.0, 0.0);

// Jimenez's interleaved gradient noise.
void vn_begin_shadow_noise(vec2 pixel) {
    float ramp = fract(dot(floor(pixel), vec2(0.06711056, 0.00583715)));
    vn_shadow_noise = fract(52.9829189 * ramp + vn_frame.noise_offset);
    // Two triangle waves go round a diamond, which costs less than a sine and a cosine.
    vn_first_tap_direction = normalize(abs(fract(vn_shadow_noise + vec2(0.0, 0.25)) - 0.5) - 0.25);
}

const mat2 vn_golden_turn = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
const mat2 vn_half_golden_turn = mat2(0.3623749, 0.9320324, -0.9320324, 0.3623749);

// The wide penumbras of a very soft light would show the grain of too few taps.
#ifdef VN_VERY_SOFT_LIGHTS
#define vn_tap_factor (vn_frame.is_refining > 0.0 ? 1.0 : 4.0)
#else
#define vn_tap_factor 1.0
#endif

// ---- Reading texels ----

// A lookup in one tile of the atlas.
struct VnShadowPoint {
    float tile; // negative if no shadow map covers the point
    vec2 texel;
    float depth, height_per_depth; // depth is reversed: a greater depth is nearer to the light
    vec2 slope;                    // of the receiver's plane
    float clearance;               // the point's height over the receiver
    vec3 toward_eye;
    float hidden_length; // of the way to the eye, that may lie behind a wall
    float softness; // the penumbra's radius, for each unit of the blocker's height
    float pixels_per_texel;
    float unshadowed;
};

// What all the taps around a point share. Places are in the whole atlas.
struct VnShadowKernel {
    vec2 centre, tile_min, tile_max;
    float depth, height_per_depth;
    vec2 slope;
    float cone_slope;
};

VnShadowKernel vn_shadow_kernel(VnShadowPoint p) {
    float size = vn_shadows.tile_size, atlas_width = float(textureSize(vn_shadow_maps, 0).x);
    float row = floor((p.tile + 0.5) * size / atlas_width);
    vec2 corner = vec2(p.tile * size - row * atlas_width, row * size);
    return VnShadowKernel(corner + p.texel, corner + 1.0, corner + size - 1.0, p.depth, p.height_per_depth,
                          p.slope, 1.0 / max(p.softness, 1e-9));
}

const float vn_tap_reach = 1.5; // how far a tap's texels lie from its place, at most

// The cone starts from the texels that the smallest penumbra covers. A caster's outline is often lower
// than its middle, so a texel at half this height is enough to show a caster.
float vn_cone_height(VnShadowKernel kernel, float radius) {
    return max(radius - 2.0 * vn_tap_reach, 0.0) * kernel.cone_slope;
}

// An empty texel has a depth of zero. It must lie below even a receiver beyond the map's far plane, as the
// ground can be.
vec4 vn_heights_of(VnShadowKernel kernel, vec4 depths) {
    return mix((depths - kernel.depth) * kernel.height_per_depth, vec4(-1e9), equal(depths, vec4(0.0)));
}

// The four texels around a place, in the order of textureGather.
struct VnShadowTap {
    vec4 heights;
    vec4 plane;   // the heights of the receiver's plane there
    vec4 weights; // bilinear, or equal if they must average a dither pattern
};

VnShadowTap vn_shadow_tap(VnShadowKernel kernel, vec2 offset) {
    vec2 at = clamp(kernel.centre + offset, kernel.tile_min, kernel.tile_max) - 0.5;
    vec2 cell = floor(at), high = vn_shadows.has_dither ? vec2(0.5) : at - cell, low = 1.0 - high;
    vec4 depths = textureGather(vn_shadow_maps, (cell + 1.0) * (1.0 / vec2(textureSize(vn_shadow_maps, 0))));
    vec2 slope = kernel.slope;
    return VnShadowTap(vn_heights_of(kernel, depths),
                       dot(slope, cell + 0.5 - kernel.centre) + vec4(slope.y, slope.x + slope.y, slope.x, 0.0),
                       vec4(low.x * high.y, high.x * high.y, high.x * low.y, low.x * low.y));
}

// The share of a tap's texels that are no higher than these heights.
float vn_share_under(VnShadowTap tap, vec4 heights) { return dot(tap.weights, vec4(lessThanEqual(tap.heights, heights))); }

float vn_highest(vec4 heights) { return max(max(heights.x, heights.y), max(heights.z, heights.w)); }

// ---- The blocker search ----

// The smallest radius is enough to hide the steps of a hard edge.
const float vn_min_penumbra = 1.25, vn_blocker_cell_size = 16.0;

// The height of one texel if it is a blocker, and otherwise zero. Where there is dither, `parity` picks
// the texel from a square of 2 by 2, so that four probes see the whole pattern.
float vn_probe_blocker(VnShadowKernel kernel, vec2 direction, float radius, vec2 parity) {
    vec2 wanted = clamp(kernel.centre + direction * radius, kernel.tile_min, kernel.tile_max);
    vec2 place = (vn_shadows.has_dither ? floor(wanted * 0.5) * 2.0 + parity : floor(wanted)) + 0.5;
    float height = vn_heights_of(kernel, vn_texel_at(vn_shadow_maps, place).rrrr).x;
    return height > max(dot(kernel.slope, place - kernel.centre), 0.5 * vn_cone_height(kernel, radius)) ? height : 0.0;
}

// Heights within the filter's reach.
struct VnShadowBounds {
    float highest;
    float wall_foot; // the lowest of the walls that the light sees edge-on: see render/shadow_walls.h
};

VnShadowBounds vn_shadow_bounds(VnShadowKernel kernel) {
    vec2 place = kernel.centre / (vn_blocker_cell_size * vec2(textureSize(vn_blocker_bounds, 0)));
    vec2 depths = vec2(textureLod(vn_blocker_bounds, place, 0.0).r, textureLod(vn_blocker_bounds, place + vec2(0.0, 0.5), 0.0).r);
    float wall_foot = (depths.y - kernel.depth) * kernel.height_per_depth;
    return VnShadowBounds(vn_heights_of(kernel, depths.xxxx).x, depths.y < 1.0 ? wall_foot : 1e9);
}

const float vn_edge_on_sine = 0.1;

// The widest that the penumbra can be. It is zero where none can show, as in most of a picture.
float vn_search_radius(VnShadowPoint p, VnShadowBounds bounds, VnShadowTap centre) {
    float highest = bounds.highest;
    // A point that lies under a blocker can see the light only around that blocker, and under its walls.
    // A receiver that is edge-on is such a wall itself, and the filter allows for that.
    bool is_edge_on = length(p.slope) * (vn_edge_on_sine + p.softness) > 0.9;
    if (all(greaterThan(centre.heights, centre.plane)))
        highest = min(highest, min(vn_highest(centre.heights), is_edge_on ? highest : bounds.wall_foot));
    float radius = min(highest * p.softness, vn_shadows.tile_size * vn_shadows.border);
    // A hard edge is still blurred a little, if its texels are large enough to see.
    if (highest > 0.0 && (p.pixels_per_texel > 1.5 || vn_shadows.has_dither))
        return max(radius, vn_min_penumbra);
    return radius > vn_min_penumbra && radius * p.pixels_per_texel > 0.5 ? radius : 0.0;
}

// The radius that PCF must cover, or zero if the point is wholly lit or wholly in shadow.
float vn_penumbra_radius(VnShadowKernel kernel, float search_radius, float softness, float centre_lit) {
    float probe_count = search_radius > 32.0 ? 16.0 : search_radius > 2.5 ? 8.0 : search_radius > 0.0 ? 4.0 : 0.0;
    probe_count *= vn_tap_factor;
    float blockers = 0.0, inverse_sum = 0.0;
    vec2 direction = vn_first_tap_direction, parity = vec2(0.0);
    for (float i = probe_count; i > 0.0; i -= 2.0) { // a pair of opposite probes at a time
        float radius = sqrt(i / probe_count) * (search_radius + vn_tap_reach);
        vec2 heights = vec2(vn_probe_blocker(kernel, direction, radius, parity),
                            vn_probe_blocker(kernel, -direction, radius, 1.0 - parity));
        vec2 found = vec2(greaterThan(heights, vec2(0.0)));
        blockers += found.x + found.y;
        inverse_sum += dot(found, 1.0 / (heights * softness + vn_min_penumbra));
        direction = vn_half_golden_turn * direction;
        parity.x = 1.0 - parity.x;
    }
    if (blockers == 0.0)
        return centre_lit < 0.999 ? search_radius : 0.0;
    if (blockers == probe_count && centre_lit == 0.0)
        return 0.0;
    // The map shows the top of a caster, and its outline is lower. So the harmonic mean suits it best.
    return clamp(blockers / inverse_sum - vn_min_penumbra, vn_min_penumbra, search_radius);
}

// Under a very soft light, even that mean is too high for a caster such as a nose, and light would leak far into its
// shadow. So the outline itself is found, by bisection between the point and each probe on the other side of it.
float vn_radius_by_outline(VnShadowKernel kernel, float radius, float softness, bool is_lit) {
    // Bisection cannot follow a dither pattern.
    float probe_count = radius > 4.0 && !vn_shadows.has_dither ? vn_shadows.max_taps : 0.0, crossings = 0.0, sum = 0.0;
    vec2 direction = vn_first_tap_direction;
    for (float i = 0.0; i < probe_count; i++, direction = vn_golden_turn * direction) {
        float near = 0.0, far = 2.0 * radius, height = 0.0; // the first step looks at `radius`
        for (float span = far; span > 2.0 && near < radius; span *= 0.5) {
            float middle = 0.5 * (near + far), found = vn_probe_blocker(kernel, direction, middle, vec2(0.0));
            bool is_like_point = (found == 0.0) == is_lit;
            height = found > 0.0 ? found : height;
            near = is_like_point ? middle : near;
            far = is_like_point ? far : middle;
        }
        bool crosses = near < radius && height > 0.0;
        crossings += float(crosses);
        sum += crosses ? height * softness : 0.0;
    }
    return crossings > 0.0 ? clamp(sum / crossings, vn_min_penumbra, radius) : radius;
}

// ---- Corners ----

// Within a texel or two of the line where a caster meets the receiver, the map cannot tell the lit side
// from the dark side. But the way to the eye stays on the side that is seen. So there the point gets no
// more light than a second point does, a little way toward the eye.
const float vn_corner_step = 8.0, vn_corner_height = 24.0;
// A caster is anything that stands clear of the receiver, even if the point was raised above it.
const float vn_caster_margin = 0.75;

// 1 if any of these casters is lower than `near`, and 0 if all are twice as high.
float vn_nearness(vec4 heights, bvec4 is_caster, float near) {
    float lowest = -vn_highest(mix(vec4(-2.0 * near), -heights, is_caster));
    return clamp(2.0 - lowest / near, 0.0, 1.0);
}

float vn_light_in_corner(VnShadowPoint p, VnShadowKernel kernel, VnShadowTap centre, float wall_foot) {
    bvec4 is_caster = greaterThan(centre.heights, centre.plane - vn_caster_margin * p.clearance);
    float in_corner = vn_nearness(min(centre.heights, wall_foot), is_caster, vn_corner_height);
    float step_length = max(in_corner > 0.0 ? vn_corner_step : 0.0, p.hidden_length);
    if (step_length < 1.0)
        return 1.0;
    vec3 way = p.toward_eye * step_length;
    VnShadowTap tap = vn_shadow_tap(kernel, way.xy);
    bvec4 is_over = greaterThan(tap.heights, max(tap.plane, way.z));
    // A point that a wall hides is no corner by its own texels, but the wall is just over the second point.
    in_corner = max(in_corner, vn_nearness(min(tap.heights, wall_foot) - way.z, is_over, 2.0 * step_length));
    float blocked = dot(tap.weights, vec4(is_over));
    return 1.0 - in_corner * (vn_shadows.has_dither ? blocked : min(2.0 * blocked, 1.0));
}

// ---- The filter ----

// Even in the smallest kernel, a wall beside a lit point must count as under the cone. So must the
// receiver itself, which rises on one side of the point and may be steep.
const float vn_wall_margin = 4.0, vn_receiver_margin = 16.0;

// Vogel's spiral: each tap covers an equal area, and lies a golden angle from the last.
float vn_filter_penumbra(VnShadowKernel kernel, float radius, float centre_lit) {
    float tap_count = radius > 0.0 ? min(ceil(2.0 + 2.0 * radius), vn_shadows.max_taps) * vn_tap_factor : 0.0;
    float area_per_tap = radius * radius / max(tap_count, 1.0);
    float under_both = 0.0, under_either = 0.0;
    vec2 direction = vn_first_tap_direction;
    for (float i = 0.5; i < tap_count; i++, direction = vn_golden_turn * direction) {
        float tap_radius = sqrt(i * area_per_tap), cone = vn_cone_height(kernel, tap_radius);
        VnShadowTap tap = vn_shadow_tap(kernel, direction * tap_radius);
        // No light comes from under the receiver's horizon, where its plane rises above the caster.
        bool is_over_horizon = tap.plane.w < radius * kernel.cone_slope;
        under_both += is_over_horizon ? vn_share_under(tap, min(tap.plane, 0.5 * cone + vn_receiver_margin)) : 0.0;
        under_either += vn_share_under(tap, max(tap.plane, cone + vn_wall_margin));
    }
    return radius > 0.0 ? mix(under_both, under_either, centre_lit) / tap_count : centre_lit;
}

// The share of the light that reaches the point.
float vn_filter_shadow(VnShadowPoint p) {
    VnShadowKernel kernel = vn_shadow_kernel(p);
    float lit = p.tile < 0.0 ? 1.0 : p.unshadowed;
    VnShadowBounds bounds = vn_shadow_bounds(kernel);
    if (p.tile >= 0.0 && lit > 0.0 && bounds.highest > -vn_caster_margin * p.clearance) {
        VnShadowTap centre = vn_shadow_tap(kernel, vec2(0.0));
        float centre_lit = vn_share_under(centre, centre.plane);
        float radius = vn_penumbra_radius(kernel, vn_search_radius(p, bounds, centre), p.softness, centre_lit);
#ifdef VN_VERY_SOFT_LIGHTS
        radius = vn_radius_by_outline(kernel, radius, p.softness, centre_lit > 0.5);
#endif
        lit *= min(vn_filter_penumbra(kernel, radius, centre_lit), vn_light_in_corner(p, kernel, centre, bounds.wall_foot));
    }
    return lit;
}
