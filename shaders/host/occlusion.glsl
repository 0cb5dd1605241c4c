// Applies this fragment's ambient occlusion to the ambient light and the environment's.

mat2x4 vn_occlusion_terms = mat2x4(0.0); // see occlusion_terms.glsl
vec3 vn_mirror_direction = vec3(0.0);

#if defined(VN_OCCLUSION) && defined(VN_FRAGMENT)
#ifdef VN_EVALUATION
#include <host/occlusion_terms.glsl>
#include <host/rays/sky.glsl>

// The camera may not see this point, so the point traces its own rays.
mat2x4 vn_find_occlusion_terms(vec3 position, vec3 normal) {
    vec3 start = position + vn_receiver.face_normal * (0.02 * vn_pixel_size(position) + 1e-6 * dot(abs(position), vec3(1.0)));
    mat2x4 terms = mat2x4(0.0);
    for (int group = 0; group < 4; group++)
        terms += 0.25 * vn_trace_sky(start, normal, vn_receiver.face_normal, vn_mirror_direction, group);
    terms[1].rgb *= vn_estimate_fade(terms[1].a);
    return terms;
}
#else
#include <host/occlusion_texel.glsl>
#include <host/texels.glsl>

layout(binding = VN_UNIT_OCCLUSION) uniform usampler2D vn_occlusion_texels;

// A bilateral upsample of what render/occlusion.c found: of the four nearest texels, those count most
// whose depth and normal are this surface's.
mat2x4 vn_find_occlusion_terms(vec3 position, vec3 normal) {
    vec2 size = vec2(textureSize(vn_occlusion_texels, 0));
    vec2 at = vn_place_in_target(gl_FragCoord.xy) * size - 0.5, cell = floor(at), part = at - cell;
    ivec4 a = ivec4(vn_texel_at(vn_occlusion_texels, cell + vec2(0.5, 0.5))), b = ivec4(vn_texel_at(vn_occlusion_texels, cell + vec2(1.5, 0.5)));
    ivec4 c = ivec4(vn_texel_at(vn_occlusion_texels, cell + vec2(0.5, 1.5))), d = ivec4(vn_texel_at(vn_occlusion_texels, cell + vec2(1.5, 1.5)));
    ivec4 words[4] = {ivec4(a.x, b.x, c.x, d.x), ivec4(a.y, b.y, c.y, d.y), ivec4(a.z, b.z, c.z, d.z), ivec4(a.w, b.w, c.w, d.w)};
    float depth = vn_view_depth(position);
#if defined(VN_MOVES_POSITION) || defined(VN_HITS)
    float slope = vn_pixel_size(position) / max(abs(dot(vn_receiver.face_normal, vn_toward_eye(position))), 0.1);
#else
    float slope = fwidth(depth);
#endif
    float tolerance = 2.0 * slope + 2e-3 * abs(depth) + 1e-30;
    vec4 depth_error = min(abs(vn_occlusion_depths(words) - depth) * (1.0 / tolerance), 1e4);
    depth_error *= depth_error;
    vec4 weights = (0.01 + vec2(1.0 - part.x, part.x).xyxy * vec2(1.0 - part.y, part.y).xxyy) / (1.0 + depth_error * depth_error);
    // The face's normal counts too, since a receiver on a coarse mesh has that.
    vec4 alike = max(max(vn_occlusion_cosines(words, normal), vn_occlusion_cosines(words, vn_receiver.face_normal)), 0.0);
    alike *= alike;
    alike *= alike;
    // A texel with no receiver is all zeros, and counts for nothing. With four of those, the sky is open.
    weights *= (alike * alike + 1e-4) * vec4(notEqual(words[2], ivec4(0)));
    float total = dot(weights, vec4(1.0));
    return total > 0.0 ? vn_blend_occlusion(words, weights * (1.0 / total)) : mat2x4(0.0);
}
#endif

void vn_find_occlusion(vec3 position, vec3 normal) {
    vn_mirror_direction = reflect(-vn_toward_eye(position), normal);
    vn_occlusion_terms = vn_find_occlusion_terms(position, normal);
}

vec3 vn_occlude_diffuse(vec3 light) {
    return light * (1.0 - vn_occlusion_terms[0].rgb) + vn_occlusion_terms[1].rgb / vn_frame.exposure;
}

// Occludes light that arrives at grazing angles, as sheen's does. Occluders mostly stand near the horizon, so they hide
// more of that light than of diffuse light. The exponent lies between what a wall and a low ring of occluders give.
vec3 vn_occlude_grazing(vec3 light) {
    vec4 open = pow(max(1.0 - vec4(vn_occlusion_terms[0].rgb, vn_occlusion_terms[1].a), 1e-9), vec4(1.5));
    return light * open.rgb + vn_occlusion_terms[1].rgb * ((1.0 - open.a) / (max(vn_occlusion_terms[1].a, 1e-3) * vn_frame.exposure));
}

// How much a lobe is like the one around the mirror direction, and not like diffuse light.
float vn_lobe_sharpness(vec3 direction, float roughness) {
    return clamp((1.0 - roughness * roughness) * smoothstep(0.3, 0.9, dot(direction, vn_mirror_direction)), 0.0, 1.0);
}

// The share of the sky's light that reaches a lobe.
vec3 vn_glossy_visibility(vec3 direction, float roughness) {
    return 1.0 - mix(vn_occlusion_terms[0].rgb, vn_occlusion_terms[0].aaa, vn_lobe_sharpness(direction, roughness));
}

// An estimate of what the occluders send in its place.
vec3 vn_glossy_bounce(vec3 direction, float roughness) {
    vec3 occluders = vn_occlusion_terms[1].rgb / (max(vn_occlusion_terms[1].a, 1e-3) * vn_frame.exposure);
    return occluders * mix(vn_occlusion_terms[1].a, vn_occlusion_terms[0].a, vn_lobe_sharpness(direction, roughness));
}
#else
void vn_find_occlusion(vec3 position, vec3 normal) {}
vec3 vn_occlude_diffuse(vec3 light) { return light; }
vec3 vn_occlude_grazing(vec3 light) { return light; }
vec3 vn_glossy_visibility(vec3 direction, float roughness) { return vec3(1.0); }
vec3 vn_glossy_bounce(vec3 direction, float roughness) { return vec3(0.0); }
#endif

float vn_occlusion() { return 1.0 - vn_occlusion_terms[1].a; }
