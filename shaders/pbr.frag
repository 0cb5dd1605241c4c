// glTF 2.0's material. This file only reads the parameters: the library has the light.
#include <veneer/pbr.glsl>

// `shade` returns what vn_shade_pbr does, so the library knows how much of the scene shows through.
#define VN_SETS_SCENE_WEIGHT

uniform vec3 color, emissive, reflectance_color, sheen, diffuse_transmission_color, attenuation_color;
uniform float opacity, strength, depth, metallic, roughness, occlusion_strength, reflectance;
uniform float detail_repeat, detail_strength;
uniform float glossiness, ior, sheen_roughness, clearcoat, clearcoat_roughness, clearcoat_strength;
uniform float iridescence, iridescence_ior, iridescence_thickness, iridescence_thickness_min;
uniform float anisotropy, anisotropy_rotation, diffuse_transmission;
uniform float transmission, thickness, attenuation_distance, dispersion;

// From white to black, as a share of the height map's width.
#if DISPLACES
uniform float displacement;
in vec3 undisplaced;

float relief_depth(Surface s) {
    vec2 sides = vn_distance_per_uv(undisplaced, vn_uv(height, s)), size = vn_texture_size(height);
    return displacement * inversesqrt(clamp(sides.x * sides.y * size.x / size.y, 1e-24, 1e24));
}
#else
float relief_depth(Surface s) { return depth; }
#endif

void surface(inout Surface s) {
    vec4 texel = vn_sample(diffuse, s);
    s.albedo *= color * texel.rgb;
    s.alpha *= opacity * texel.a * vn_sample(opacity_map, s).r;
    if (vn_has(normal))
        vn_apply_tangent_map(s, normal, strength);
    else
        vn_apply_height_map(s, height, relief_depth(s) * strength);
    vn_apply_detail_map(s, detail_normal, detail_repeat, detail_strength);
    s.metallic = metallic * vn_sample(metallic_map, s).b;
#if BY_GLOSSINESS
    s.roughness = 1.0 - glossiness * vn_sample(glossiness_map, s).a;
#else
    s.roughness = roughness * vn_sample(roughness_map, s).g;
#endif
    s.occlusion = mix(1.0, vn_sample(occlusion, s).r, occlusion_strength);
    s.emissive = emissive * vn_sample(emissive_map, s).rgb;
}

VnLayers read_layers(Surface s) {
    VnLayers m = vn_layers(s);
    m.ior = ior;
    m.reflectance = reflectance * vn_sample(reflectance_map, s).a;
    m.reflectance_color = reflectance_color * vn_sample(reflectance_color_map, s).rgb;
#if VN_SHEEN
    m.sheen = sheen * vn_sample(sheen_map, s).rgb;
    m.sheen_roughness = sheen_roughness * vn_sample(sheen_roughness_map, s).a;
#endif
#if VN_CLEARCOAT
    m.clearcoat = clearcoat * vn_sample(clearcoat_map, s).r;
    m.clearcoat_roughness = clearcoat_roughness * vn_sample(clearcoat_roughness_map, s).g;
    if (vn_has(clearcoat_normal)) {
        vn_apply_tangent_map(s, clearcoat_normal, clearcoat_strength);
        m.clearcoat_normal = s.normal;
        m.clearcoat_normal_variance = s.normal_variance;
    }
#endif
#if VN_IRIDESCENCE
    m.iridescence = iridescence * vn_sample(iridescence_map, s).r;
    m.iridescence_ior = iridescence_ior;
    m.iridescence_thickness = mix(iridescence_thickness_min, iridescence_thickness,
                                  vn_sample(iridescence_thickness_map, s).g);
#endif
#if VN_ANISOTROPY
    vec3 brushing = vn_sample(anisotropy_map, s).rgb;
    float cosine = cos(anisotropy_rotation), sine = sin(anisotropy_rotation);
    m.anisotropy = anisotropy * brushing.b;
    m.anisotropy_direction = mat2(cosine, sine, -sine, cosine) * (brushing.rg * 2.0 - 1.0);
#endif
#if VN_DIFFUSE_TRANSMISSION
    m.diffuse_transmission = diffuse_transmission * vn_sample(diffuse_transmission_map, s).a;
    m.diffuse_transmission_color =
        diffuse_transmission_color * vn_sample(diffuse_transmission_color_map, s).rgb;
#endif
#if VN_TRANSMISSION
    m.transmission = transmission * vn_sample(transmission_map, s).r;
#endif
#if VN_VOLUME
    m.thickness = thickness * vn_sample(thickness_map, s).g;
    m.attenuation_color = attenuation_color;
    m.attenuation_distance = attenuation_distance;
    m.dispersion = dispersion;
#endif
    return m;
}

vec3 shade(Surface s) {
#if UNLIT
    return s.albedo;
#else
    return vn_shade_pbr(s, read_layers(s));
#endif
}
