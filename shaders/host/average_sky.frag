// Neighbouring pixels took different directions, each set into its own quarter of vn_traced. A tent
// over 3 by 3 pixels weighs the four sets alike.
#include <host/frame.glsl>
#include <host/sky_seen.glsl>

layout(binding = 0) uniform sampler2D vn_receivers;
layout(binding = 1) uniform usampler2D vn_traced;
layout(location = 0) out uvec4 vn_result;

void main() {
    ivec2 size = textureSize(vn_receivers, 0), quarter = (size + 1) / 2, pixel = ivec2(gl_FragCoord.xy);
    vec4 own = texelFetch(vn_receivers, pixel, 0);
    vec2 screen = gl_FragCoord.xy / vec2(size) * 2.0 - 1.0;
    vec3 point = vn_view_point(screen, own.w);
    float pitch = distance(vn_view_point(screen + 2.0 / vec2(size), own.w), point) + 1e-30;
    mat2x4 sum = mat2x4(0.0);
    float total = 0.0;
    for (int i = own.w > 0.0 ? 0 : 9; i < 9; i++) {
        ivec2 offset = ivec2(i - i / 3 * 3, i / 3) - 1;
        // Mirrored at the border, which keeps the set.
        ivec2 at = max(size - 1 - abs(size - 1 - abs(pixel + offset)), 0);
        vec4 other = texelFetch(vn_receivers, at, 0);
        vec3 apart = vn_view_point((vec2(at) + 0.5) / vec2(size) * 2.0 - 1.0, other.w) - point;
        float weight = float((2 - abs(offset.x)) * (2 - abs(offset.y))) *
                       clamp(2.0 - abs(dot(apart, own.xyz)) / pitch, 0.0, 1.0) *
                       clamp(2.0 * dot(other.xyz, own.xyz) - 0.2, 0.0, 1.0);
        sum += vn_unpack_seen(texelFetch(vn_traced, (at >> 1) + (at & 1) * quarter, 0)) * weight;
        total += weight;
    }
    vn_result = total > 0.0 ? vn_pack_seen(sum[0] / total, sum[1] / total)
                            : vn_pack_seen(vec4(1.0), vec4(0.0, 0.0, 0.0, 1.0));
}
