// The picture. Colour is multiplied by its alpha, as every blend of gpu_raster_set takes it.
#include <host/outputs/coverage.glsl>

vec4 vn_blend_source(vec3 color, float alpha) {
    if (VN_BLEND_MODE == vn_blend_multiply) {
        vec3 factor = mix(vec3(1.0), clamp(color, 0.0, vn_largest_half_float), alpha);
        return vec4(factor, 1.0 - min((factor.r + factor.g + factor.b) / 3.0, 1.0));
    }
    vec3 light = vn_expose(color);
    return VN_BLEND_MODE == vn_blend_add             ? vec4(light * alpha, 0.0)
           : VN_BLEND_MODE == vn_blend_premultiplied ? vec4(light, alpha)
           : VN_BLEND_MODE == vn_blend_alpha         ? vec4(light, 1.0) * alpha
                                                     : vec4(vn_tonemap(light), 1.0);
}

#ifdef VN_LISTS_FRAGMENTS
#include <host/outputs/listed_color.glsl>

void vn_write_output(VnFragment f) {
    vn_list_fragment(f, vn_blend_source(f.color, clamp(f.alpha, 0.0, 1.0)), uint(vn_kept_samples(f)));
}
#else
layout(location = 0) out vec4 vn_result;

void vn_write_output(VnFragment f) {
    vn_result = vn_blend_source(f.color, clamp(f.alpha, 0.0, 1.0));
    vn_alpha_to_coverage(f);
}
#endif
