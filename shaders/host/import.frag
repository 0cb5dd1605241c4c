#include <host/callers.glsl>

layout(binding = 0) uniform sampler2D vn_callers_depth;
uniform vec4 vn_values[1]; // x: whether that depth is reversed
layout(location = 0) out vec4 vn_result;

void main() {
    vn_result = vec4(vn_callers_pixel().rgb, 0.0);
    gl_FragDepth = vn_swap_depth(texelFetch(vn_callers_depth, ivec2(gl_FragCoord.xy), 0).r, vn_values[0].x);
}
