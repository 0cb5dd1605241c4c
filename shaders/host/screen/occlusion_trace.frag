// Ambient occlusion from one group of 16 directions, by interleaved sampling: the group serves one
// receiver of every 2 by 2, and writes them to its own quarter of the target.
#include <host/screen/trace.glsl>

uniform int vn_first_tile;
uniform vec2 vn_first_receiver; // 0 or 1, on each axis
uniform vec2 vn_quarter_corner; // in pixels
layout(location = 0) out uvec4 vn_result;

void main() {
    vec2 pixel = floor(gl_FragCoord.xy - vn_quarter_corner) * 2.0 + vn_first_receiver;
    vec4 receiver = vn_read_receiver(pixel);
    vn_result = uvec4(0u);
    if (receiver.w > 0.0)
        vn_result = vn_pack_terms(vn_trace_receiver(pixel, receiver, vec2(0.0), vn_first_tile));
}
