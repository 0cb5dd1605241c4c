// Lights in tangent space, with the vectors that classic.vert worked out.
#include <veneer/normal_map.glsl>

uniform vec3 color, specular;
uniform float opacity, strength, shininess;

in vec3 to_light[VERTEX_LIGHTS];
in vec3 halfway[VERTEX_LIGHTS];

vec4 bump; // the normal in tangent space, and the specular mask

vec3 unit(vec3 v) {
    return v / max(length(v), 1e-12);
}

void surface(inout Surface s) {
    vec4 texel = vn_sample(diffuse, s);
    s.albedo *= color * texel.rgb;
    s.alpha *= opacity * texel.a * vn_sample(opacity_map, s).r;
    bump = vn_sample_normal(normal, s);
    bump.xyz = unit(bump.xyz * vec3(strength, strength, 1.0)) * (s.front ? 1.0 : -1.0);
    // Ambient light, further lights and the normal channel need it in world space.
    vn_apply_tangent_map(s, normal, strength);
}

// The vectors may be in any one space.
vec3 blinn_phong(vec3 albedo, vec3 n, vec3 l, vec3 h) {
    float n_l = dot(n, unit(l));
    float lobe = pow(max(dot(n, unit(h)), 1e-9), shininess);
    return n_l > 0.0 ? albedo * n_l + specular * bump.a * lobe : vec3(0.0);
}

vec3 shade(Surface s) {
    vec3 sum = s.albedo * vn_ambient(s.normal);
    // Falloff and cones stay per pixel, or a spot would vanish between the vertices.
    for (int i = 0; i < VERTEX_LIGHTS; i++)
        if (i < vn_scene_light_count())
            sum += vn_scene_light(s.position, i).color *
                   blinn_phong(s.albedo, bump.xyz, to_light[i], halfway[i]);
    // Varyings are few, so further lights are done in world space.
    for (int i = VERTEX_LIGHTS; i < vn_scene_light_count(); i++) {
        Light light = vn_scene_light(s.position, i);
        sum += light.color *
               blinn_phong(s.albedo, s.normal, light.direction, light.direction + s.view);
    }
    return sum;
}
