layout(binding = 0) uniform sampler2D vn_sum;
uniform vec4 vn_values[1]; // x: how many sets it holds
layout(location = 0) out vec4 vn_result;

void main() {
    vn_result = texelFetch(vn_sum, ivec2(gl_FragCoord.xy), 0) / vn_values[0].x;
#ifndef VN_COMPOSITE
    vn_result.rgb /= max(vn_result.a, 1e-6);
#endif
}
