// Each direction casts a hard shadow of its own. This blurs their steps over flat surfaces, and
// keeps any edge that is stronger than a few of them, such as a sun's.
#include <host/neighbours.glsl>
#include <host/occlusion_texel.glsl>
#include <host/sky_hidden.glsl>

layout(binding = 1) uniform usampler2D vn_rough;
// The radius, the first tap's angle, the pairs of taps, and the strongest step. Then 1 if the bounced
// light is grainy, and is to be the mean of the taps alone, paired or not.
uniform vec4 vn_values[2];
layout(location = 0) out uvec4 vn_result;

void main() {
    const mat2 golden_turn = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    VnReceiver own = vn_receiver_at(pixel);
    mat2x4 hidden = vn_unpack_hidden(texelFetch(vn_rough, pixel, 0)), change = mat2x4(0.0);
    vec2 way = vec2(cos(vn_values[0].y), sin(vn_values[0].y)) * vn_values[0].x;
    vec4 bounced = vec4(hidden[1].rgb, 1.0) * 0.01;
    float total = 1.0, pairs = own.exists ? vn_values[0].z : 0.0;
    for (float i = 0.5; i < pairs; i++, way = golden_turn * way) {
        // Taps count in opposite pairs, so that a slope stays as it is, even beside a wall.
        ivec2 offset = ivec2(round(way * (i + 0.5) / pairs));
        mat2x4 bend = hidden * -2.0;
        float weight = 1.0;
        for (int side = -1; side < 2; side += 2) {
            ivec2 at = vn_neighbour(pixel, offset * side);
            VnReceiver other = vn_receiver_at(at);
            float alike = clamp(2.0 - abs(dot(other.point - own.point, own.normal)) / own.pitch, 0.0, 1.0) *
                      clamp(10.0 * dot(other.normal, own.normal) - 8.7, 0.0, 1.0);
            mat2x4 theirs = vn_unpack_hidden(vn_texel_at(vn_rough, vec2(at) + 0.5));
            weight *= alike;
            bend += theirs;
            bounced += vec4(theirs[1].rgb, 1.0) * alike;
        }
        weight *= clamp(2.0 - abs(bend[0].r + bend[0].g + bend[0].b) / (3.0 * vn_values[0].w), 0.0, 1.0);
        change += bend * weight;
        total += 2.0 * weight;
    }
    hidden += change / total;
    hidden[1].rgb = mix(hidden[1].rgb, bounced.rgb / bounced.a, vn_values[1].x);
    vn_result = vn_pack_occlusion(hidden, -own.point.z);
}
