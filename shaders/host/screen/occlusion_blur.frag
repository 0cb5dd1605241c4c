// Each direction of the sky casts a hard shadow of its own. This bilateral blur smooths their steps
// over flat surfaces, and keeps any edge that is stronger than a few of them, such as a sun's.
#include <host/screen/receivers.glsl>
#include <host/occlusion_texel.glsl>
#include <host/occlusion_terms.glsl>

uniform usampler2D vn_unblurred;
uniform float vn_radius; // in pixels
uniform float vn_first_angle, vn_tap_pairs;
uniform float vn_max_step;     // the strongest step that is blurred in full
uniform float vn_blurs_bounce; // 1 if the bounced light is grainy, and is to be the plain mean of the taps
layout(location = 0) out uvec4 vn_result;

void main() {
    const mat2 golden_turn = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    VnReceiver own = vn_receiver_at(pixel);
    mat2x4 terms = vn_unpack_terms(texelFetch(vn_unblurred, pixel, 0)), change = mat2x4(0.0);
    vec2 direction = vec2(cos(vn_first_angle), sin(vn_first_angle)) * vn_radius;
    vec4 bounced = vec4(terms[1].rgb, 1.0) * 0.01;
    float total = 1.0, pairs = own.exists ? vn_tap_pairs : 0.0;
    for (float i = 0.5; i < pairs; i++, direction = golden_turn * direction) {
        // Taps count in opposite pairs, so that a gradient stays as it is, even beside a wall.
        ivec2 offset = ivec2(round(direction * (i + 0.5) / pairs));
        mat2x4 curvature = terms * -2.0;
        float weight = 1.0;
        for (int side = -1; side < 2; side += 2) {
            ivec2 at = vn_neighbour(pixel, offset * side);
            VnReceiver other = vn_receiver_at(at);
            // Normals count as alike up to 14 degrees apart, and not at all from 30.
            float alike = vn_plane_weight(own, other) * clamp(10.0 * dot(other.normal, own.normal) - 8.7, 0.0, 1.0);
            mat2x4 theirs = vn_unpack_terms(vn_texel_at(vn_unblurred, vec2(at) + 0.5));
            weight *= alike;
            curvature += theirs;
            bounced += vec4(theirs[1].rgb, 1.0) * alike;
        }
        weight *= clamp(2.0 - abs(curvature[0].r + curvature[0].g + curvature[0].b) / (3.0 * vn_max_step), 0.0, 1.0);
        change += curvature * weight;
        total += 2.0 * weight;
    }
    terms += change / total;
    terms[1].rgb = mix(terms[1].rgb, bounced.rgb / bounced.a, vn_blurs_bounce);
    vn_result = vn_pack_occlusion(terms, -own.point.z);
}
