// Diffuse light with a highlight, as docs/shading.md gives it.
#ifndef VN_LOBE
#define VN_LOBE 0
#endif
#if VN_LOBE == 1
#include <veneer/lobe_phong.glsl>
#elif VN_LOBE == 2
#include <veneer/lobe_gaussian.glsl>
#else
#include <veneer/lobe_blinn.glsl>
#endif

vec3 vn_shade_classic(Surface s, vec3 specular, float shininess, float spread) {
    vec3 diffuse_light = vn_ambient(s.normal), specular_light = vec3(0.0);
    int count = vn_light_count(s.position);
    for (int i = 0; i < count; i++) {
        Light light = vn_light(s.position, i);
        float facing = dot(s.normal, light.direction);
        float lobe = vn_lobe(s.normal, light.direction, s.view, shininess, spread, s.normal_variance);
        diffuse_light += light.color * max(facing, 0.0);
        specular_light += light.color * (facing > 0.0 ? lobe : 0.0);
    }
    // Written so that a constant black highlight costs nothing.
    return s.albedo * diffuse_light + (specular == vec3(0.0) ? vec3(0.0) : specular * specular_light);
}
