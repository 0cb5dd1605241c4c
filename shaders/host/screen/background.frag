#include <host/screen/background.glsl>
#include <host/tonemap.glsl>

in vec2 vn_screen;
layout(location = 0) out vec4 vn_result;

void main() {
#ifdef VN_LINEAR_TARGET
    vn_result = vec4(vn_background(vn_screen), 1.0);
#else
    vn_result = vec4(vn_tonemap(vn_background(vn_screen)), 1.0);
#endif
}
