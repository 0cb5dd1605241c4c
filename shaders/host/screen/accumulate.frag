// One set of samples, to be added to the others.
uniform sampler2D vn_finished;
uniform float vn_weight;
layout(location = 0) out vec4 vn_result;

void main() {
    vn_result = texelFetch(vn_finished, ivec2(gl_FragCoord.xy), 0);
#ifndef VN_COMPOSITE
    vn_result.rgb *= vn_result.a;
#endif
    vn_result *= vn_weight;
}
