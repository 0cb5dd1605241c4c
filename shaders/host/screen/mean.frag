// The mean of the sets of samples that accumulate.frag has added up.
uniform sampler2D vn_sum;
uniform float vn_total_weight;
layout(location = 0) out vec4 vn_result;

void main() {
    vn_result = texelFetch(vn_sum, ivec2(gl_FragCoord.xy), 0) / vn_total_weight;
#ifndef VN_COMPOSITE
    vn_result.rgb /= max(vn_result.a, 1e-6);
#endif
}
