// For the later sets of the best quality: 16 new directions, with the light that bounces from them,
// join a running mean.
#define VN_REFINING
#include <host/screen/trace.glsl>

uniform usampler2D vn_mean_so_far;
uniform float vn_share;  // of this set in the mean
uniform vec2 vn_jitter; // how far the picture has shifted since the receivers were drawn, in clip space
layout(location = 0) out uvec4 vn_result;

void main() {
    vec2 pixel = floor(gl_FragCoord.xy);
    vec4 receiver = vn_read_receiver(pixel);
    vn_result = uvec4(0u);
    if (receiver.w <= 0.0)
        return;
    mat2x4 before = vn_unpack_terms(vn_share < 1.0 ? texelFetch(vn_mean_so_far, ivec2(pixel), 0) : uvec4(0u));
    vn_result = vn_pack_terms(before + (vn_trace_receiver(pixel, receiver, vn_jitter, 0) - before) * vn_share);
}
