// Adds a fragment of a transparent pass to its pixel's list, in place of blending it.
#include <host/fragment_lists_write.glsl>

#ifndef VN_WRITES_DEPTH
layout(early_fragment_tests) in;
#endif

#if VN_SAMPLES > 1
layout(binding = VN_UNIT_DEPTH_SAMPLES) uniform sampler2DMS vn_depth_samples;
#else
layout(binding = VN_UNIT_DEPTH_SAMPLES) uniform sampler2D vn_depth_samples;
#endif

// The values of VENEER_DEPTH_*.
const int vn_depth_nearer = 0, vn_depth_farther = 1, vn_depth_equal = 2, vn_depth_always = 3;

// How far apart the depths of two surfaces in one plane may be. Floats are rounded, and so are the
// places of the triangles' corners on the screen.
float vn_depth_error(VnFragment f) {
    float magnitude = max(vn_fragment_depth(), vn_view.perspective > 0.0 ? 0.0 : 0.25);
    return magnitude * exp2(-19.0) + (abs(f.depth_slope.x) + abs(f.depth_slope.y)) / 32.0;
}

// The samples that pass the depth test against the opaque scene. The GPU's own test may skip a
// fragment that is wholly hidden, but it does not tell a shader which samples have passed.
uint vn_test_depth(VnFragment f) {
    float error = vn_depth_error(f);
    uint passed = 0u;
    for (int i = 0; i < VN_SAMPLES; i++) {
        float own = vn_fragment_depth() + dot(f.depth_slope, vn_lists.sample_offsets[i].xy);
        float lead = own - texelFetch(vn_depth_samples, ivec2(gl_FragCoord.xy), i).r;
        bool passes = VN_DEPTH_TEST == vn_depth_nearer    ? lead >= -error
                      : VN_DEPTH_TEST == vn_depth_farther ? lead < -error
                      : VN_DEPTH_TEST == vn_depth_equal   ? abs(lead) <= error
                                                          : true;
        passed |= uint(passes) << i;
    }
    return VN_SAMPLES > 1 ? passed & uint(gl_SampleMaskIn[0]) : passed;
}

uint vn_link_flags(float alpha) {
    uint flags = VN_BLEND_MODE == vn_blend_multiply ? vn_link_multiplies : 0u;
#ifdef VN_HIDES_OWN_OBJECT
    flags |= vn_link_hides_object;
#endif
#if defined(VN_DEPTH_WRITE)
    flags |= vn_link_writes_depth;
#elif defined(VN_SOLID_TEXELS_WRITE_DEPTH)
    flags |= alpha >= 254.5 / 255.0 ? vn_link_writes_depth : 0u;
#endif
    return VN_DEPTH_TEST == vn_depth_always ? flags & ~vn_link_writes_depth : flags;
}

// A pass with no depth test is sorted as if it were far in front of all others, or far behind them.
#ifdef VN_LIES_UNDER
const float vn_depth_scale = exp2(-40.0);
#else
const float vn_depth_scale = VN_DEPTH_TEST == vn_depth_always ? exp2(40.0) : 1.0;
#endif

#ifdef VN_READS_SCENE
// Gives the fragment's refraction as it is stored, and takes that light out of its colour.
uvec4 vn_split_off_refraction(VnFragment f, inout vec4 color, inout VnLink link) {
    const float largest_weight = 16.0;
    VnSceneLooks looks = f.scene_looks;
    float count = max(looks.count, 1.0);
    vec2 shift = looks.shift / count;
    bool is_scaled_by_alpha = VN_BLEND_MODE == vn_blend_alpha || VN_BLEND_MODE == vn_blend_add;
    vec3 weight = f.scene_weight * (is_scaled_by_alpha ? clamp(f.alpha, 0.0, 1.0) : 1.0);
    uvec4 slot = vn_pack_refraction(VnRefraction(clamp(weight, -largest_weight, largest_weight),
                                                 looks.light / count, shift));
    VnRefraction stored = vn_unpack_refraction(slot);
    if (VN_BLEND_MODE != vn_blend_multiply && dot(stored.weight, stored.weight) > 0.0) {
        color.rgb -= stored.weight * stored.opaque_light;
        link.flags |= vn_link_refracts;
        link.blur = sqrt(max(looks.spread / count - dot(shift, shift), 0.0));
    }
    return slot;
}
#else
uvec4 vn_split_off_refraction(VnFragment f, inout vec4 color, inout VnLink link) {
    return uvec4(0u);
}
#endif

// `color` is as the pass's blend takes it.
void vn_list_fragment(VnFragment f, vec4 color, uint samples) {
    VnLink link = VnLink(max(vn_fragment_depth(), 1e-20) * vn_depth_scale,
                         vn_depth_error(f) * vn_depth_scale, vn_object, uint(VN_PASS),
                         vn_link_flags(f.alpha), samples & vn_test_depth(f), 0.0, 0u);
    uvec4 refraction = vn_split_off_refraction(f, color, link);
    bool has_effect = color != vec4(0.0) || link.flags != 0u;
    if (link.samples == 0u || !has_effect || gl_HelperInvocation)
        return;

    // The count goes on past the pool's end, to tell the host how much room is needed.
    uint size = (link.flags & vn_link_refracts) != 0u ? 3u : 2u;
    uint slot = atomicAdd(vn_list_words[vn_slot_count_word], size) + 1u;
    if (slot + size > vn_lists.capacity)
        return;
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    link.next = atomicExchange(vn_list_words[vn_head_word(pixel)], slot);
    if (link.next == 0u)
        vn_list_words[vn_tile_word(pixel)] = 1u;
    vn_list_pool[slot] = vn_pack_link(link);
    vn_list_pool[slot + 1u] = floatBitsToUint(color);
    if (size == 3u)
        vn_list_pool[slot + 2u] = refraction;
}
