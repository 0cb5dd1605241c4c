// Black, as opaque as the share of light that the scene keeps from a white floor.
#include <host/frame.glsl>

in vec3 vn_position, vn_normal; // the normal is in the camera's space
in vec3 vn_sky_light;
in vec4 vn_fading;
layout(location = 0) out vec4 vn_result;

#ifdef VN_CHANNEL_RECEIVERS
void main() {
    vn_result = vec4(vn_normal, vn_view_depth(vn_position));
}
#else
#include <host/lights.glsl>

void main() {
    const vec3 up = vec3(0.0, 1.0, 0.0);
    vn_begin_shadows(vn_position, up, up);
    vec3 open = vn_sky_light, lit = open * (1.0 - vn_hidden[0].rgb);
    int count = vn_light_count(vn_position);
    for (int i = 0; i < count; i++) {
        int number = vn_light_number(vn_position, i);
        Light light = vn_open_light(vn_position, number);
        light.color *= max(light.direction.y, 0.0);
        open += light.color;
        lit += light.color * vn_lit_share(vn_position, light, number);
    }
    float kept = (lit.r + lit.g + lit.b + 1e-20) / (open.r + open.g + open.b + 1e-20);
    float fade = smoothstep(vn_fading.z, vn_fading.w, length(vn_fading.xy));
    vn_result = vec4(0.0, 0.0, 0.0, clamp(1.0 - kept, 0.0, 1.0) * (1.0 - fade));
}
#endif
