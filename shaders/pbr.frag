// glTF 2.0's metallic-roughness material.
#include <veneer/normal_map.glsl>

uniform vec3 color, emissive;
uniform float opacity, strength, metallic, roughness, occlusion_strength;

// How far the mesh's own normal turns within the pixel, as a variance.
float curvature_variance;

void surface(inout Surface s) {
    vec4 texel = vn_sample(diffuse, s);
    s.albedo *= color * texel.rgb;
    s.alpha *= opacity * texel.a * vn_sample(opacity_map, s).r;
    vn_apply_tangent_map(s, normal, strength);

    vec3 across = dFdx(s.geometric_normal), up = dFdy(s.geometric_normal);
    curvature_variance = min((dot(across, across) + dot(up, up)) / 24.0, 0.01);
}

float fifth_power(float x) {
    return x * x * x * x * x;
}

// The specification's BRDF (appendix B) times the cosine, and times pi, since a light of
// intensity 1 lights white to 1. `alpha2` is roughness to the fourth power.
vec3 direct_light(Surface s, vec3 l, float n_v, float metal, float alpha2) {
    vec3 h = (l + s.view) / max(length(l + s.view), 1e-6);
    float n_l = clamp(dot(s.normal, l), 0.0, 1.0), n_h = dot(s.normal, h);

    // The cross product keeps the precision that 1 - n_h * n_h loses in a sharp highlight.
    vec3 off_peak = cross(s.normal, h);
    float root = max(dot(off_peak, off_peak) + n_h * n_h * alpha2, alpha2);
    float distribution = alpha2 / (root * root);
    float visibility = 0.5 / (n_l * sqrt(mix(n_v * n_v, 1.0, alpha2)) +
                              n_v * sqrt(mix(n_l * n_l, 1.0, alpha2)));
    float lobe = distribution * visibility;

    float grazing = fifth_power(1.0 - min(abs(dot(s.view, h)), 1.0));
    vec3 dielectric = mix(s.albedo, vec3(lobe), mix(0.04, 1.0, grazing));
    vec3 conductor = lobe * mix(s.albedo, vec3(1.0), grazing);
    return mix(dielectric, conductor, metal) * n_l;
}

// The share of even light that one bounce off the microfacets returns: in x if they reflect all of
// it, in y if their reflectance is 0 head-on. Least-squares fits to the integrals of the BRDF.
vec2 single_bounce(float n_v, float alpha) {
    float lost = alpha * alpha * n_v * (1.833 + n_v * (3.827 * alpha - 1.538)) /
                 (n_v * n_v + 1.065 * alpha * alpha);
    float lean = alpha * (1.0 - 0.939 * n_v);
    float dulled = lean * lean * (1.526 + alpha * (83.16 + 143.8 * alpha)) /
                   (n_v * n_v + alpha * (1.065 * n_v + 7.467 * alpha));
    return vec2(1.0, fifth_power(1.0 - n_v)) / (1.0 + vec2(lost, dulled));
}

// Fdez-Aguera, "A Multiple-Scattering Microfacet Model for Real-Time Image-Based Lighting" (2019).
// What one bounce loses leaves after more of them, so that a white surface returns all its light.
vec3 environment_light(Surface s, float n_v, float metal, float alpha) {
    // A rough lobe leans from the mirror direction toward the normal.
    vec3 mirror = 2.0 * n_v * s.normal - s.view;
    vec3 peak = mix(s.normal, mirror, (1.0 - alpha) * (sqrt(1.0 - alpha) + alpha));
    vec3 glossy = vn_reflection(normalize(peak), sqrt(alpha));

    // A metal in rgb, and a dielectric's clear surface in a.
    vec4 head_on = vec4(min(s.albedo, 1.0), 0.04);
    vec2 bounce = single_bounce(n_v, alpha);
    vec4 once = mix(vec4(bounce.y), vec4(bounce.x), head_on);
    vec4 kept = mix(head_on, vec4(1.0), 1.0 / 21.0) * (1.0 - bounce.x);
    vec4 again = once * kept / (1.0 - kept);

    vec3 scattered = mix(again.a + s.albedo * (1.0 - once.a - again.a), again.rgb, metal);
    return glossy * mix(once.aaa, once.rgb, metal) + vn_ambient(s.normal) * scattered;
}

vec3 shade(Surface s) {
#if UNLIT
    return s.albedo;
#else
    float metal = metallic * vn_sample(metallic_map, s).b;
    float rough = roughness * vn_sample(roughness_map, s).g;
    // Bumps too small to see are roughness. A perfect mirror would show no light's highlight.
    float alpha2 = clamp(rough * rough * rough * rough + 2.0 * s.normal_variance, 1e-6, 1.0);
    float n_v = clamp(abs(dot(s.normal, s.view)), 1e-4, 1.0);

    // A tight curve squeezes much of the environment into one pixel.
    float blurred_alpha = sqrt(min(alpha2 + 2.0 * curvature_variance, 1.0));
    vec3 sum = environment_light(s, n_v, metal, blurred_alpha) *
               mix(1.0, vn_sample(occlusion, s).r, occlusion_strength);
    sum += emissive * vn_sample(emissive_map, s).rgb;

    int count = vn_light_count(s.position);
    for (int i = 0; i < count; i++) {
        Light light = vn_light(s.position, i);
        sum += light.color * direct_light(s, light.direction, n_v, metal, alpha2);
    }
    return sum;
#endif
}
