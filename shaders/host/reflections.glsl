// A material's part in the traced reflections of render/reflections.h. One pass records what the material
// asks vn_reflection for, and the picture then gives it the answer.

// ---- Recording ----

#if defined(VN_RECORDS_LOBE) && defined(VN_FRAGMENT)
vec3 vn_asked_direction = vec3(0.0);
float vn_asked_roughness = 1.0, vn_asked_rank = 1e9;

// One lobe is traced for each pixel: the sharpest that leaves the surface on its seen side.
void vn_record_lobe(vec3 direction, float roughness, bool is_stated) {
    float rank = is_stated ? roughness - 2.0 : roughness;
    if (rank < vn_asked_rank && dot(vn_unit(direction), vn_receiver.face_normal) > -0.5) {
        vn_asked_direction = vn_unit(direction);
        vn_asked_roughness = clamp(roughness, 0.0, 1.0);
        vn_asked_rank = rank;
    }
}
#else
void vn_record_lobe(vec3 direction, float roughness, bool is_stated) {}
#endif

// For a BRDF that asks for several other directions to approximate one lobe: this is that lobe.
void vn_state_lobe(vec3 direction, float roughness) { vn_record_lobe(direction, roughness, true); }

// One ray for each pixel would sparkle on a bevel, unless it is one of many sets. So a tight curve counts as too
// rough to trace. `turn` is how far the normal turns within a pixel.
float vn_roughness_to_trace(float roughness, float turn) {
    return max(roughness, (1.0 - vn_frame.is_refining) * smoothstep(0.08, 0.16, turn) * vn_frame.max_traced_roughness);
}

// ---- The answer ----

#if (defined(VN_REFLECTIONS) || defined(VN_REFRACTIONS) || defined(VN_HITS)) && defined(VN_FRAGMENT)
#include <host/reflection_texel.glsl>

// A pass over hits sets these itself.
VnReflection vn_traced_reflection;
bool vn_has_traced_reflection = false;

// At an outline, the pixel's own texel may belong to another surface, and a neighbour's to this one.
bool vn_find_traced(usampler2D texels, vec3 position, vec3 face_normal, out VnReflection traced) {
    vec2 at = gl_FragCoord.xy / vn_view.size * vec2(textureSize(texels, 0));
    float depth = vn_view_depth(position);
    float slope = vn_pixel_size(position) / max(abs(dot(face_normal, vn_toward_eye(position))), 0.02);
    float tolerance = 2.0 * slope * vn_view.size.y / float(textureSize(texels, 0).y) + 1e-3 * abs(depth);
    uvec4 texel = vn_texel_at(texels, at);
    vec2 aside = vec2(1.0, 0.0);
    for (int i = 0; i < 4; i++, aside = vec2(-aside.y, aside.x)) {
        if (texel.z == 0u || abs(vn_reflection_depth(texel) - depth) > tolerance)
            texel = vn_texel_at(texels, at + aside);
    }
    traced = vn_unpack_reflection(texel);
    return texel.z != 0u && abs(traced.depth - depth) <= tolerance;
}

// Replaces the estimates of ambient occlusion. They still serve for lobes that are much rougher than the
// traced one, or that point elsewhere.
void vn_use_traced_reflection(vec3 direction, float roughness, inout vec3 visibility, inout vec3 from_scene) {
    VnReflection traced = vn_traced_reflection;
    float share = smoothstep(0.2, 0.6, dot(vn_unit(direction), traced.mirror)) *
                  (1.0 - smoothstep(0.15, 0.45, roughness - traced.roughness)) *
                  (1.0 - smoothstep(0.75, 1.0, traced.roughness / vn_frame.max_traced_roughness));
    share = vn_has_traced_reflection ? share : 0.0;
    from_scene = mix(from_scene, traced.light.rgb / vn_frame.exposure, share);
#if defined(VN_OCCLUSION) && !defined(VN_SAMPLES_SKY)
    // The rays of a wide lobe seldom pass near a sun, so they cannot tell whether that is hidden.
    share *= 1.0 - smoothstep(0.25, 0.6, traced.roughness);
#endif
    visibility = mix(visibility, vec3(traced.light.a), share);
}
#else
void vn_use_traced_reflection(vec3 direction, float roughness, inout vec3 visibility, inout vec3 from_scene) {}
#endif

#if defined(VN_REFLECTIONS) && defined(VN_FRAGMENT)
layout(binding = VN_UNIT_REFLECTIONS) uniform usampler2D vn_reflection_texels;

void vn_find_reflection(vec3 position) {
    vn_has_traced_reflection = vn_find_traced(vn_reflection_texels, position, vn_receiver.face_normal, vn_traced_reflection);
}
#else
void vn_find_reflection(vec3 position) {}
#endif

// The light that comes out of a volume here, after what the volume absorbs. See render/refractions.h. Its alpha
// is 1, or it is all zeros where no path was traced.
#if defined(VN_REFRACTIONS) && defined(VN_FRAGMENT)
layout(binding = VN_UNIT_TRACED_LIGHT) uniform usampler2D vn_refraction_texels;

vec4 vn_traced_refraction(vec3 position) {
    VnReflection traced;
    bool is_found = vn_find_traced(vn_refraction_texels, position, vn_receiver.face_normal, traced);
    return is_found ? vec4(traced.light.rgb / vn_frame.exposure, 1.0) : vec4(0.0);
}
#else
vec4 vn_traced_refraction(vec3 position) { return vec4(0.0); }
#endif
