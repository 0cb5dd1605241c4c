#include <host/frame.glsl>
#include <host/environment.glsl>
#include <host/tonemap.glsl>

in vec2 vn_screen;
layout(location = 0) out vec4 vn_result;

void main() {
    vec3 ray = vec3(vn_screen * vn_frame_view.zw * vn_frame_eye.w, -1.0);
    vec3 direction = normalize(ray * mat3(vn_frame_view_from_world));
    vec3 light = vn_environment_background(vn_frame_environment_from_world * direction);
    vn_result = vec4(vn_store(light * vn_frame_ambient.w), 1.0);
}
