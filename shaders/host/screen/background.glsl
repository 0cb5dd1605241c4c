// The environment as the camera sees it, exposed. `screen` runs from -1 to 1.
#include <host/frame.glsl>
#include <host/environment.glsl>

uniform sampler2D vn_panorama; // unfiltered, with a border of one texel

vec3 vn_panorama_light(vec3 direction) {
    vec2 size = vec2(textureSize(vn_panorama, 0));
    vec2 texel = 1.0 + vn_panorama_place(direction) * (size.x - 2.0);
    return textureLod(vn_panorama, texel / size, 0.0).rgb;
}

vec3 vn_background(vec2 screen) {
    vec3 ray = vn_view.perspective > 0.0 ? (vn_view.view_from_clip * vec4(screen, 0.0, 1.0)).xyz
                                    : vec3(0.0, 0.0, -1.0);
    vec3 direction = vn_frame.environment_from_world * normalize(ray * mat3(vn_view.view_from_world));
#ifdef VN_BLURRED_BACKGROUND
    vec3 light = vn_environment_glossy(direction, 0.75 * vn_frame.background_blur);
#else
    vec3 light = vn_panorama_light(direction);
#endif
    return vn_expose(light * vn_frame.environment_intensity);
}
