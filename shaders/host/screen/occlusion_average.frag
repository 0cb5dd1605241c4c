// Joins the four groups of directions that occlusion_trace.frag wrote to the quarters of vn_traced. A
// tent filter over 3 by 3 receivers weighs the four alike.
#include <host/screen/receivers.glsl>
#include <host/sky_views.glsl>

uniform usampler2D vn_traced;
layout(location = 0) out uvec4 vn_result;

void main() {
    ivec2 quarter = (textureSize(vn_receivers, 0) + 1) / 2, pixel = ivec2(gl_FragCoord.xy);
    VnReceiver own = vn_receiver_at(pixel);
    mat2x4 sum = mat2x4(0.0);
    float total = 1e-12;
    vn_result = uvec4(0u);
    if (!own.exists)
        return;
    for (int i = 0; i < 9; i++) {
        ivec2 offset = ivec2(i % 3, i / 3) - 1, at = vn_neighbour(pixel, offset);
        VnReceiver other = vn_receiver_at(at);
        float weight = float((2 - abs(offset.x)) * (2 - abs(offset.y))) * vn_plane_weight(own, other) *
                       clamp(2.0 * dot(other.normal, own.normal) - 0.2, 0.0, 1.0);
        sum += vn_unpack_terms(vn_texel_at(vn_traced, vec2((at >> 1) + (at & 1) * quarter) + 0.5)) * weight;
        total += weight;
    }
    sum /= total;
    sum[1].rgb = vn_estimate_bounce(sum[1]) * sum[1].a;
    vn_result = vn_pack_terms(sum);
}
