// Applies what render/occlusion.c found for this pixel to the environment's light.
#include <host/sky_seen.glsl>

VnSkySeen vn_seen = vn_open_sky;
vec3 vn_mirror_direction = vec3(0.0);

#if defined(VN_OCCLUSION) && defined(VN_FRAGMENT)
layout(binding = VN_UNIT_RECEIVERS) uniform sampler2D vn_receivers;
layout(binding = VN_UNIT_OCCLUSION) uniform usampler2D vn_occlusion_texels;

// From the four nearest texels, trusting those most whose depth is this surface's.
void vn_find_occlusion(vec3 position, vec3 normal) {
    vec2 size = vec2(textureSize(vn_receivers, 0));
    vec2 at = gl_FragCoord.xy / vn_frame_view.xy * size - 0.5, cell = floor(at), part = at - cell;
    float depth = vn_view_depth(position), tolerance = 2.0 * fwidth(depth) + 2e-3 * abs(depth) + 1e-30;
    vec4 miss = min(abs(textureGather(vn_receivers, (cell + 1.0) / size, 3) - depth) / tolerance, 1e4);
    vec4 trust = 1.0 / (1.0 + miss * miss * miss * miss);
    vec4 weights = trust * (0.01 + vec4(1.0 - part.x, part.xx, 1.0 - part.x) * vec4(part.yy, 1.0 - part.yy));
    ivec2 low = ivec2(max(cell, 0.0)), high = ivec2(min(cell + 1.0, size - 1.0));
    mat2x4 sum = vn_unpack_seen(texelFetch(vn_occlusion_texels, ivec2(low.x, high.y), 0)) * weights.x +
                 vn_unpack_seen(texelFetch(vn_occlusion_texels, high, 0)) * weights.y +
                 vn_unpack_seen(texelFetch(vn_occlusion_texels, ivec2(high.x, low.y), 0)) * weights.z +
                 vn_unpack_seen(texelFetch(vn_occlusion_texels, low, 0)) * weights.w;
    float total = dot(weights, vec4(1.0));
#if defined(VN_BLEND) || defined(VN_READS_SCENE)
    // What can be seen through is not among the receivers, and takes nothing from far behind it.
    sum += mat2x4(vec4(1.0), vec4(0.0, 0.0, 0.0, 1.0)) * 1e-4;
    total += 1e-4;
#endif
    sum /= total;
    vn_seen = VnSkySeen(sum[0].rgb, sum[0].a, sum[1].rgb, sum[1].a);
    vn_mirror_direction = reflect(-vn_toward_eye(position), normal);
}

// The radiance of what hides the sky. The side of it that is seen faces this point, so it gets at
// most half the sky, and less the deeper this point lies. The rest it gets from its like.
vec3 vn_bounced() {
    vec3 albedo = min(vn_seen.occluders / max(1.0 - vn_seen.open, 1e-3), 0.98);
    float open = 0.6 * sqrt(vn_seen.open);
    return vn_shadow_mean_sky.rgb * albedo * open / (1.0 - albedo * (1.0 - open));
}

vec3 vn_occlude_diffuse(vec3 light) {
    return light * vn_seen.light + vn_bounced() * (1.0 - vn_seen.open);
}

vec3 vn_occlude_glossy(vec3 light, vec3 direction, float roughness) {
    float narrow = (1.0 - roughness * roughness) * smoothstep(0.3, 0.9, dot(direction, vn_mirror_direction));
    narrow = clamp(narrow, 0.0, 1.0);
    return light * mix(vn_seen.light, vec3(vn_seen.reflected), narrow) +
           vn_bounced() * (1.0 - mix(vn_seen.open, vn_seen.reflected, narrow));
}
#else
void vn_find_occlusion(vec3 position, vec3 normal) {}
vec3 vn_occlude_diffuse(vec3 light) { return light; }
vec3 vn_occlude_glossy(vec3 light, vec3 direction, float roughness) { return light; }
#endif

float vn_occlusion() { return vn_seen.open; }
