// The environment as the camera sees it, exposed. `screen` runs from -1 to 1.
#include <host/frame.glsl>
#include <host/environment.glsl>

vec3 vn_sky(vec2 screen) {
    vec3 ray = vn_frame_eye.w > 0.0 ? (vn_frame_view_from_clip * vec4(screen, 0.0, 1.0)).xyz
                                    : vec3(0.0, 0.0, -1.0);
    vec3 direction = vn_frame_environment_from_world * normalize(ray * mat3(vn_frame_view_from_world));
#ifdef VN_BLURRED
    vec3 light = vn_environment_glossy(direction, 0.75 * vn_frame_picture.y);
#else
    vec3 light = vn_environment_background(direction);
#endif
    return vn_expose(light * vn_frame_ambient.w);
}
