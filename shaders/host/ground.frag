// The ground shows only its shadow. It is black, and as opaque as the share of light that the scene
// keeps from a white floor.
#include <host/frame.glsl>
#include <host/lights.glsl>

uniform vec3 vn_centre;
uniform float vn_inner_radius, vn_outer_radius; // it fades out between the two
in vec3 vn_position;
in vec3 vn_sky_light;
layout(location = 0) out vec4 vn_result;

void main() {
    const vec3 up = vec3(0.0, 1.0, 0.0);
    vn_begin_shadows(vn_position, up, up);
    vec3 unshadowed = vn_sky_light, lit = unshadowed * (1.0 - vn_occlusion_terms[0].rgb);
    int count = vn_light_count(vn_position);
    for (int i = 0; i < count; i++) {
        int number = vn_light_number(vn_position, i);
        Light light = vn_unshadowed_light(vn_position, number);
        light.color *= max(light.direction.y, 0.0);
        unshadowed += light.color;
        lit += light.color * vn_light_visibility(vn_position, light, number);
    }
    float kept = (lit.r + lit.g + lit.b + 1e-20) / (unshadowed.r + unshadowed.g + unshadowed.b + 1e-20);
    float fade = smoothstep(vn_inner_radius, vn_outer_radius, distance(vn_position.xz, vn_centre.xz));
    vn_result = vec4(0.0, 0.0, 0.0, clamp(1.0 - kept, 0.0, 1.0) * (1.0 - fade));
}
