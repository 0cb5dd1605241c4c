// Finds a point's ambient occlusion by looking it up in views of the scene from the sky. Each view is
// a small orthographic shadow map. render/sky_views.c fills the block.
#include <host/frame.glsl>
#include <host/occlusion_terms.glsl>
#include <host/texels.glsl>

// A picture takes one group of 16 views at each pixel, and averages neighbouring pixels.
#ifdef VN_EVALUATION
const int vn_sky_view_count = 64;
#else
const int vn_sky_view_count = 16;
#endif
const int vn_sky_columns = 4;

struct VnSkyView {
    mat3x4 from_camera; // to its right, its up and the direction of the sky, in world units
    vec2 texel_size;
    float depth_range;
    float bias;       // anything nearer to a surface than this is the surface itself
    vec3 light;       // its share of the sky's light
    float solid_angle; // its share of the sphere
};

layout(std140, binding = VN_BLOCK_SKY) uniform VnSky { VnSkyView vn_sky_views[vn_sky_view_count]; };
// From the top bit down: 16 bits of depth, 1 bit that is set for tinted glass, and 5 bits each for the
// square roots of red, green and blue. That colour is the glass's tint, or else the albedo.
layout(binding = VN_UNIT_SKY_VIEWS) uniform usampler2D vn_sky_atlas;

// Estimates the radiance of occluders from their albedo times their share of the sky, in rgb, and that
// share, in a. The side of an occluder that is seen faces this point, so it gets at most half the sky,
// and less the deeper this point lies. The rest of its light comes from other occluders like itself.
vec3 vn_estimate_bounce(vec4 occluders) {
    vec3 albedo = min(occluders.rgb / max(occluders.a, 1e-3), 0.98);
    float open = 0.6 * sqrt(max(1.0 - occluders.a, 0.0));
    return vn_frame.mean_sky_radiance * albedo * open / (1.0 - albedo * (1.0 - open));
}

#if defined(VN_REFINING) || defined(VN_BOUNCE)
#include <host/bounce_read.glsl>
#else
vec4 vn_find_bounce(int view, vec3 size, vec3 at, vec3 normal) { return vec4(0.0); }
#endif

// Sums over the views. In the first two, alpha is the light around the mirror direction.
struct VnSkySums {
    vec4 light, occluded_light;
    vec4 occluders; // their albedo, and their share of the sky
    vec4 bounced;   // the light and the share of those that vn_find_bounce knows
    float sky;
};

// `first_tile` is where in the atlas the block's views begin.
void vn_add_view(inout VnSkySums sums, vec3 point, vec3 own_normal, vec3 mirror, int first_tile, int i) {
    VnSkyView view = vn_sky_views[i];
    float tile_size = float(textureSize(vn_sky_atlas, 0).x / vn_sky_columns);
    // Looking from a little above the surface finds a wall that is nearer than a texel.
    vec3 normal = own_normal * mat3(view.from_camera), at = vec4(point, 1.0) * view.from_camera + normal * view.bias;
    vec2 cell = floor(at.xy / view.texel_size), inside = clamp(cell, 0.0, tile_size - 1.0);
    vec2 corner = vec2(i % vn_sky_columns, i / vn_sky_columns + first_tile / vn_sky_columns) * tile_size;
    int texel = int(vn_texel_at(vn_sky_atlas, corner + inside + 0.5).r ^ 0x80000000u);
    float depth = float((texel >> 16) + 32768) / 65535.0;

    // What the texel holds occludes the point only if it stands clear of the point's own surface.
    vec3 apart = vec3((cell + 0.5) * view.texel_size, depth * view.depth_range) - at;
    float occluded = float(depth > 0.0 && cell == inside && min(dot(apart, normal), apart.z + view.bias) > 0.0);

    vec3 color = vec3(ivec3(texel) & ivec3(0x7c00, 0x03e0, 0x001f)) / vec3(0x7c00, 0x03e0, 0x001f);
    color *= color;
    vec3 tint = (texel & 0x8000) != 0 ? color : vec3(0.0);
    vec4 stopped = (1.0 - vec4(tint, (tint.r + tint.g + tint.b) / 3.0)) * occluded;

    // The lobe around the mirror direction is the cosine to the 8th power.
    float facing = max(normal.z, 0.0), lobe = max(dot(mirror, view.from_camera[2].xyz), 0.0);
    lobe *= lobe;
    lobe *= lobe;
    lobe *= lobe * min(8.0 * facing, 1.0);
    vec4 weighed = vec4(view.light * facing, (view.light.r + view.light.g + view.light.b) * lobe);
    sums.light += weighed;
    sums.occluded_light += weighed * stopped;
    float share = view.solid_angle * facing;
    sums.sky += share;
    sums.occluders += vec4(color - tint, 1.0) * (share * stopped.a);
    vec3 size = vec3(view.texel_size * tile_size, view.depth_range);
    sums.bounced += vn_find_bounce(i, size, at, normal) * (cell == inside ? share : 0.0);
}

// Takes vectors in the camera's space, and gives the terms of occlusion_terms.glsl. Where no bounced
// light is kept, [1].rgb holds the occluders' albedo instead, for vn_estimate_bounce.
mat2x4 vn_trace_sky(vec3 point, vec3 normal, vec3 mirror, int first_tile) {
    VnSkySums sums = VnSkySums(vec4(1e-12), vec4(0.0), vec4(0.0), vec4(0.0), 1e-12);
    for (int i = 0; i < vn_sky_view_count; i++)
        vn_add_view(sums, point, normal, mirror, first_tile, i);
    vec4 occluders = sums.occluders / sums.sky, bounced = sums.bounced / sums.sky;
#if defined(VN_REFINING) || defined(VN_BOUNCE)
    // The backs of one-sided faces occlude the sky, but vn_find_bounce does not know them.
    occluders.rgb = bounced.rgb + vn_estimate_bounce(occluders) * (occluders.a - bounced.a);
#endif
    return mat2x4(sums.occluded_light / sums.light, occluders);
}
