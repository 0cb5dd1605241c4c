// The host has already carried the bent position, normal and tangent here.
#include <veneer/lighting.glsl>
#include <veneer/normal_map.glsl>

uniform vec3 color, specular;
uniform float opacity, strength, shininess;

float specular_mask;

void surface(inout Surface s) {
    vec4 texel = vn_sample(diffuse, s);
    s.albedo *= color * texel.rgb;
    s.alpha *= opacity * texel.a * vn_sample(opacity_map, s).r;
    specular_mask = vn_apply_tangent_map(s, normal, strength);
}

vec3 shade(Surface s) {
    return vn_shade_classic(s, specular * specular_mask, shininess, 0.0);
}
