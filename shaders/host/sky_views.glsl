// Looks a point up in 16 views of the scene from the sky. render/sky_views.c has the block's layout.
#include <host/frame.glsl>
#include <host/sky_hidden.glsl>
#include <host/texels.glsl>

struct VnSkyView {
    mat3x4 from_camera; // to its right, its up and the way toward the sky, in the world's units
    vec4 size;          // of a texel, both ways; the depth range; how near is the surface itself
    vec4 light;         // its share of the light, and of the sphere
};

layout(std140, binding = VN_BLOCK_SKY) uniform VnSky {
    vec4 vn_sky_atlas; // a tile's size, and the row of texels at which these views start
    vec4 vn_sky_mean;  // radiance, exposed
    VnSkyView vn_sky_views[16];
};
// 16 bits of depth, 1 that is set for tinted glass, and 5 for the root of each colour: its albedo,
// or its tint.
layout(binding = VN_UNIT_SKY_VIEWS) uniform usampler2D vn_sky_texels;

// The radiance of what hides a share of the sky, from its albedo times that share. The side of it
// that is seen faces this point, so it gets at most half the sky, and less the deeper this point
// lies. The rest it gets from its like.
vec3 vn_estimate_bounce(vec4 hiders) {
    vec3 albedo = min(hiders.rgb / max(hiders.a, 1e-3), 0.98);
    float open = 0.6 * sqrt(max(1.0 - hiders.a, 0.0));
    return vn_sky_mean.rgb * albedo * open / (1.0 - albedo * (1.0 - open));
}

#if defined(VN_REFINING) || defined(VN_CHANNEL_BOUNCE)
#include <host/bounce_read.glsl>
#else
vec4 vn_find_bounce(int view, vec3 size, vec3 at, vec3 normal) { return vec4(0.0); }
#endif

// Sums over the views. In the first two, alpha is the light around the mirror direction.
struct VnSkySums {
    vec4 light, hidden_light;
    vec4 hiders; // their albedo, and their share
    vec4 found;  // the light and the share of those that vn_find_bounce knows
    float sky;
};

void vn_add_view(inout VnSkySums sums, vec3 point, vec3 own_normal, vec3 mirror, int i) {
    mat3x4 from_camera = vn_sky_views[i].from_camera;
    vec4 size = vn_sky_views[i].size, light = vn_sky_views[i].light;
    // Looking from a little above the surface finds a wall that is nearer than a texel.
    vec3 normal = own_normal * mat3(from_camera), at = vec4(point, 1.0) * from_camera + normal * size.w;
    vec2 cell = floor(at.xy / size.xy), inside = clamp(cell, 0.0, vn_sky_atlas.x - 1.0);
    vec2 corner = vec2(i % 4, i / 4) * vn_sky_atlas.x + vec2(0.0, vn_sky_atlas.y);
    int texel = int(vn_texel_at(vn_sky_texels, corner + inside + 0.5).r ^ 0x80000000u);
    float depth = float((texel >> 16) + 32768) / 65535.0;

    // What the texel holds hides the point only if it stands clear of the point's own surface.
    vec3 apart = vec3((cell + 0.5) * size.xy, depth * size.z) - at;
    float hidden = float(depth > 0.0 && cell == inside && min(dot(apart, normal), apart.z + size.w) > 0.0);

    vec3 color = vec3(ivec3(texel) & ivec3(0x7c00, 0x03e0, 0x001f)) / vec3(0x7c00, 0x03e0, 0x001f);
    color *= color;
    vec3 tint = (texel & 0x8000) != 0 ? color : vec3(0.0);
    vec4 stopped = (1.0 - vec4(tint, (tint.r + tint.g + tint.b) / 3.0)) * hidden;

    float facing = max(normal.z, 0.0), lobe = max(dot(mirror, from_camera[2].xyz), 0.0);
    lobe *= lobe;
    lobe *= lobe;
    lobe *= lobe * min(8.0 * facing, 1.0);
    vec4 weighed = vec4(light.rgb * facing, (light.r + light.g + light.b) * lobe);
    sums.light += weighed;
    sums.hidden_light += weighed * stopped;
    float share = light.a * facing;
    sums.sky += share;
    sums.hiders += vec4(color - tint, 1.0) * (share * stopped.a);
    sums.found += vn_find_bounce(i, size.xyz * vec3(vn_sky_atlas.xx, 1.0), at, normal) * (cell == inside ? share : 0.0);
}

// In the camera's space. Where no bounced light is kept, albedo stands in for it.
mat2x4 vn_trace_sky(vec3 point, vec3 normal, vec3 mirror) {
    VnSkySums sums = VnSkySums(vec4(1e-12), vec4(0.0), vec4(0.0), vec4(0.0), 1e-12);
    for (int i = 0; i < 16; i++)
        vn_add_view(sums, point, normal, mirror, i);
    vec4 hiders = sums.hiders / sums.sky, found = sums.found / sums.sky;
#if defined(VN_REFINING) || defined(VN_CHANNEL_BOUNCE)
    // The backs of one-sided faces hide the sky, but are not found.
    hiders.rgb = found.rgb + vn_estimate_bounce(hiders) * (hiders.a - found.a);
#endif
    return mat2x4(sums.hidden_light / sums.light, hiders);
}
