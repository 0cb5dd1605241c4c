#include <host/callers.glsl>
#include <host/samples.glsl>

layout(binding = 1) uniform sampler2D vn_callers_depth;
uniform vec4 vn_values[1]; // x: whether that depth is reversed

void main() {
    float depth = vn_fetch(0).r, old = texelFetch(vn_callers_depth, ivec2(gl_FragCoord.xy), 0).r;
    if (depth <= vn_swap_depth(old, vn_values[0].x))
        discard;
    gl_FragDepth = vn_swap_depth(depth, vn_values[0].x);
}
