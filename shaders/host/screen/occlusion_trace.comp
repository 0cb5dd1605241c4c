// Traces the rays of each receiver, in the sorted order of screen/receivers.glsl.
#include <host/occlusion_terms.glsl>
#include <host/rays/arrival.glsl>
#include <host/rays/sky.glsl>
#include <host/screen/compute.glsl>
#include <host/screen/receivers.glsl>

uniform int vn_pattern_bits;
// For receivers that are seen in a mirror or through glass, the rays that found them.
uniform usampler2D vn_arrivals;
uniform bool vn_is_reflected;

#ifdef VN_TRACES_PATHS
#include <host/rays/paths.glsl>

// At the best quality, the result joins a running mean. Tone mapping each set's own noisy result instead
// would darken the picture.
uniform usampler2D vn_mean_so_far;
uniform float vn_share; // of this set in the mean

mat2x4 vn_trace_receiver(ivec2 pixel, VnRayReceiver own, vec3 mirror, int group) {
    vn_begin_random(pixel);
    vn_sky_jitter = vec3(vn_random(), vn_random(), vn_random()) - 0.5;
    mat2x4 terms = vn_trace_sky(own.position, own.normal, own.face_normal, mirror, group);
    terms[1].rgb = vn_trace_path(own.position, group) * terms[1].a;
    mat2x4 before = vn_unpack_terms(vn_share < 1.0 ? texelFetch(vn_mean_so_far, vn_pixel(), 0) : uvec4(0u));
    return before + (terms - before) * vn_share;
}
#else
mat2x4 vn_trace_receiver(ivec2 pixel, VnRayReceiver own, vec3 mirror, int group) {
    return vn_trace_sky(own.position, own.normal, own.face_normal, mirror, group);
}
#endif

void main() {
    ivec2 size = vn_sorted_size(vn_pattern_bits), place = ivec2((vec2(vn_pixel()) + 0.5) / vec2(size));
    ivec2 pixel = (vn_pixel() - place * size << vn_pattern_bits) + place;
    VnRayReceiver own = vn_receiver_at(pixel);
    if (!own.exists || !vn_is_in_target())
        VN_SKIP_PIXEL;
    // Each square of 2 by 2 takes four groups in a row, which together are well spread.
    int group = (place.x & 1) + 2 * (place.y & 1) + 4 * (place.x >> 1) + 8 * (place.y >> 1);
    group = group + int(vn_frame.set_number) & vn_sky_group_count - 1;
    vec3 arriving = vn_is_reflected ? vn_unpack_arrival(textureLod(vn_arrivals, vn_grid_place(pixel), 0.0)).direction
                                    : -vn_toward_eye(own.position);
    vn_store_first(vn_pack_terms(vn_trace_receiver(pixel, own, reflect(arriving, own.normal), group)));
}
