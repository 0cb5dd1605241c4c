// glTF 2.0's material. This file only reads the parameters: the library has the light.
#include <veneer/pbr.glsl>

uniform vec3 color, emissive, reflectance_color, sheen;
uniform float opacity, strength, depth, metallic, roughness, occlusion_strength, reflectance;
uniform float sheen_roughness;

void surface(inout Surface s) {
    vec4 texel = vn_sample(diffuse, s);
    s.albedo *= color * texel.rgb;
    s.alpha *= opacity * texel.a * vn_sample(opacity_map, s).r;
    if (vn_has(normal))
        vn_apply_tangent_map(s, normal, strength);
    else
        vn_apply_height_map(s, height, depth * strength);
    s.metallic = metallic * vn_sample(metallic_map, s).b;
    s.roughness = roughness * vn_sample(roughness_map, s).g;
    s.occlusion = mix(1.0, vn_sample(occlusion, s).r, occlusion_strength);
    s.emissive = emissive * vn_sample(emissive_map, s).rgb;
}

vec3 shade(Surface s) {
#if UNLIT
    return s.albedo;
#else
    VnLayers layers = vn_layers(s);
    layers.reflectance = reflectance * vn_sample(reflectance_map, s).a;
    layers.reflectance_color = reflectance_color * vn_sample(reflectance_color_map, s).rgb;
#if HAS_SHEEN
    layers.sheen = sheen * vn_sample(sheen_map, s).rgb;
    layers.sheen_roughness = sheen_roughness * vn_sample(sheen_roughness_map, s).a;
#endif
    return vn_shade_pbr(s, layers);
#endif
}
