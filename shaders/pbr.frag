// glTF 2.0's metallic-roughness material, with KHR_materials_specular and KHR_materials_sheen.
#include <veneer/normal_map.glsl>

uniform vec3 color, emissive, reflectance_color, sheen;
uniform float opacity, strength, metallic, roughness, occlusion_strength, reflectance;
uniform float sheen_roughness;

// A dielectric's surface: what it reflects head-on in rgb, and a scale on all of that in a.
vec4 clear;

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

float largest(vec3 v) {
    return max(v.r, max(v.g, v.b));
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
    vec3 fresnel = clear.a * mix(clear.rgb, vec3(1.0), grazing);
    vec3 dielectric = s.albedo * (1.0 - largest(fresnel)) + lobe * fresnel;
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
// The columns are the share that leaves after one, and after more.
mat2x3 bounces(vec3 head_on, vec2 bounce) {
    vec3 once = mix(vec3(bounce.y), vec3(bounce.x), head_on);
    vec3 kept = mix(head_on, vec3(1.0), 1.0 / 21.0) * (1.0 - bounce.x);
    return mat2x3(once, once * kept / (1.0 - kept));
}

vec3 environment_light(Surface s, float n_v, float metal, float alpha) {
    // A rough lobe leans from the mirror direction toward the normal.
    vec3 mirror = 2.0 * n_v * s.normal - s.view;
    vec3 peak = mix(s.normal, mirror, (1.0 - alpha) * (sqrt(1.0 - alpha) + alpha));
    vec3 glossy = vn_reflection(normalize(peak), sqrt(alpha));

    vec2 bounce = single_bounce(n_v, alpha);
    mat2x3 off_metal = bounces(min(s.albedo, 1.0), bounce);
    mat2x3 off_clear = bounces(clear.rgb, bounce) * clear.a;
    vec3 inside = s.albedo * (1.0 - largest(off_clear[0] + off_clear[1]));
    return glossy * mix(off_clear[0], off_metal[0], metal) +
           vn_ambient(s.normal) * mix(off_clear[1] + inside, off_metal[1], metal);
}

// The "Charlie" distribution (Estevez and Kulla, 2017) with Ashikhmin's visibility, times the
// cosine and pi.
float sheen_lobe(Surface s, vec3 l, float n_v, float rough) {
    vec3 h = (l + s.view) / max(length(l + s.view), 1e-6);
    float n_l = clamp(dot(s.normal, l), 0.0, 1.0), n_h = dot(s.normal, h);
    float power = 1.0 / (rough * rough);
    float distribution = (1.0 + power / 2.0) * pow(max(1.0 - n_h * n_h, 1e-12), power / 2.0);
    return distribution * n_l / (4.0 * (n_l + n_v - n_l * n_v));
}

// The share of even light that the lobe returns: a least-squares fit, within 0.02.
float sheen_albedo(float n_v, float rough) {
    const mat3 fit = mat3(-0.9785, 0.4477, -0.0276, -0.5404, -0.8145, -0.0734, 0.6796, -0.6517, 0.0669);
    float u = 1.0 / rough;
    return min(exp(dot(vec3(1.0, u, u * u), fit * vec3(1.0, n_v, n_v * n_v))), 1.0);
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

    clear.rgb = min(0.04 * reflectance_color * vn_sample(reflectance_color_map, s).rgb, 1.0);
    clear.a = reflectance * vn_sample(reflectance_map, s).a;
    float fibre_roughness = max(sheen_roughness * vn_sample(sheen_roughness_map, s).a, 0.2);
    float fibre_share = sheen_albedo(n_v, fibre_roughness);

    // A tight curve squeezes much of the environment into one pixel.
    float blurred_alpha = sqrt(min(alpha2 + 2.0 * curvature_variance, 1.0));
    float open = mix(1.0, vn_sample(occlusion, s).r, occlusion_strength);
    vec3 sum = environment_light(s, n_v, metal, blurred_alpha) * open;
    vec3 on_fibres = vn_ambient(s.normal) * fibre_share * open;

    int count = vn_light_count(s.position);
    for (int i = 0; i < count; i++) {
        Light light = vn_light(s.position, i);
        sum += light.color * direct_light(s, light.direction, n_v, metal, alpha2);
        on_fibres += light.color * sheen_lobe(s, light.direction, n_v, fibre_roughness);
    }
    if (HAS_SHEEN != 0) {
        vec3 fibres = sheen * vn_sample(sheen_map, s).rgb;
        sum = sum * (1.0 - largest(fibres) * fibre_share) + fibres * on_fibres;
    }
    return sum + emissive * vn_sample(emissive_map, s).rgb;
#endif
}
