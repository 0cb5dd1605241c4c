// From samples of linear light, multiplied by their coverage, to finished pixels.
#include <host/tonemap.glsl>

#if VN_SAMPLES > 1
layout(binding = 0) uniform sampler2DMS vn_light;
#else
layout(binding = 0) uniform sampler2D vn_light;
#endif
uniform vec4 vn_backdrop;
layout(location = 0) out vec4 vn_result;

void main() {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < VN_SAMPLES; i++) {
        vec4 each = texelFetch(vn_light, ivec2(gl_FragCoord.xy), i);
        each.rgb = vn_tonemap(each.rgb / max(each.a, 1e-6)) * each.a;
        each += vn_backdrop * (1.0 - each.a);
        sum += min(each, each.a);
    }
    vn_result = vec4(sum.rgb / max(sum.a, 1e-6), sum.a / float(VN_SAMPLES));
}
