uniform sampler2D vn_overlay;
in vec2 vn_screen;
layout(location = 0) out vec4 vn_result;

void main() {
    vec4 texel = texture(vn_overlay, vn_screen * vec2(0.5, -0.5) + 0.5);
    vn_result = vec4(texel.rgb * texel.a, texel.a);
}
