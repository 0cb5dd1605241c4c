layout(binding = 0) uniform sampler2D vn_picture;
in vec2 vn_screen;
layout(location = 0) out vec4 vn_result;

void main() {
    vec4 texel = texture(vn_picture, vn_screen * vec2(0.5, -0.5) + 0.5);
    vn_result = vec4(texel.rgb * texel.a, texel.a);
}
