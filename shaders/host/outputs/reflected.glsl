// The light that one material sends back along the reflected rays that hit it. The target holds what
// lies behind those hits, and this lays them over it.
#include <host/rays/lobe.glsl>

layout(binding = VN_UNIT_HITS) uniform usampler2D vn_hits;
layout(binding = VN_UNIT_REFLECTIONS) uniform usampler2D vn_lobes;
layout(location = 0, index = 0) out vec4 vn_result;
layout(location = 0, index = 1) out vec4 vn_factor;

void vn_find_hit() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uvec4 texel = texelFetch(vn_hits, pixel, 0);
    VnHit hit = VnHit(max(int(texel.x) - 1, 0), int(texel.y), uintBitsToFloat(texel.zw));
    VnLobe lobe = vn_unpack_lobe(texelFetch(vn_lobes, pixel, 0));
    vn_hits_size = vec2(textureSize(vn_hits, 0));
    vec3 start = vn_world_point(gl_FragCoord.xy / vn_hits_size * 2.0 - 1.0, lobe.depth);
    float start_width = vn_view_pixel_size(start) * vn_view.size.y / vn_hits_size.y;
    // The 16 rays of a rough lobe each stand for a quarter of its width.
    float spread = lobe.spread + 0.25 * lobe.roughness * lobe.roughness;
    vn_load_hit(hit, lobe.ray, start_width);
    vn_widen_hit(1.0 + spread * distance(start, vn_position) / max(start_width, 1e-30));
}

void vn_write_output(VnFragment f) {
#ifdef VN_NO_FRAGMENT_STEPS
    f.color = vn_material_color * vn_ambient(f.surface.normal);
#endif
    float alpha = vn_blends ? clamp(f.alpha, 0.0, 1.0) : 1.0;
    vec3 light = vn_expose(f.color), passing = vn_transmittance(f);
    if (VN_BLEND_MODE == vn_blend_multiply) {
        light = vec3(0.0);
        passing = mix(vec3(1.0), max(f.color, 0.0), alpha);
    } else if (VN_BLEND_MODE == vn_blend_add) {
        passing = vec3(1.0);
    }
    // One pixel that is not a number would spread through the blur.
    light = mix(light, vec3(0.0), isnan(light));
    vn_result = vec4(light * (VN_BLEND_MODE == vn_blend_premultiplied ? 1.0 : alpha), 0.0);
    vn_factor = vec4(passing, min(passing.r, min(passing.g, passing.b)));
}
