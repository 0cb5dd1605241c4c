// Pixels that did not change are left alone, and so keep their samples and any values above 1.
#include <host/screen/callers.glsl>

uniform sampler2D vn_finished;
layout(location = 0) out vec4 vn_result;

void main() {
    vec4 c = texelFetch(vn_finished, ivec2(gl_FragCoord.xy), 0), old = vn_callers_pixel();
    if (all(lessThanEqual(abs(c - old), 0.002 * old + 1e-6)))
        discard;
    vec3 curved = 1.055 * pow(max(c.rgb, 1e-9), vec3(1.0 / 2.4)) - 0.055;
    vn_result = vec4(mix(curved, c.rgb * 12.92, lessThanEqual(c.rgb, vec3(0.0031308))), c.a);
}
