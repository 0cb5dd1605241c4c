// A layer of mirror-like microfacets with the GGX distribution, under lights. pbr_environment.glsl has the
// environment's light on it.
#include <veneer/pbr_layers.glsl>

struct VnGgx {
    vec3 normal, geometric_normal, view;
    float n_v;
    float alpha2;        // roughness to the fourth power
    float blurred_alpha; // for the environment: with the mesh's curvature within the pixel
    mat2x3 pixel_spread; // for lights: how far the normal turns within the pixel, along X and Y
    float anisotropy;
    vec3 tangent; // the way in which anisotropy roughens it
    // Of the whole surface, for light that bounces off it before it reaches a bump of the normal map.
    vec3 albedo;
    float metallic;
};

float vn_largest(vec3 v) { return max(v.r, max(v.g, v.b)); }

float vn_schlick(float cosine) {
    float x = 1.0 - min(abs(cosine), 1.0);
    return x * x * x * x * x;
}

// Specular antialiasing, after Kaplanyan and others, "Filtering Distributions of Normals for Shading
// Antialiasing" (2016). Where the normal turns within a pixel, as on a bevel, a highlight would fall
// between the pixels' centres. So the lobe is widened, but only in the direction of that turn.
vec3 vn_normal_spread(vec3 n, vec3 change) {
    // GGX's alpha is the root of twice a variance, and the pixel is a Gaussian whose deviation is a
    // little over a third of its width. A derivative says little of a turn of more than a radian.
    const float alpha_per_radian = 0.5, largest_alpha = 0.5;
    vec3 spread = (change - n * dot(n, change)) * (alpha_per_radian * vn_frame.filter_width);
    return spread * min(largest_alpha * inversesqrt(max(dot(spread, spread), 1e-20)), 1.0);
}

VnGgx vn_ggx(Surface s, vec3 n, float roughness, float variance) {
    // Bumps too small to see are roughness. A perfect mirror would show no light's highlight.
    float alpha = roughness * roughness;
    float alpha2 = clamp(alpha * alpha + 2.0 * variance, 1e-6, 1.0);
    mat2x3 spread =
        mat2x3(vn_normal_spread(n, vn_normal_change[0]), vn_normal_spread(n, vn_normal_change[1]));
    // A tight curve squeezes much of the environment into one pixel. The environment can only be
    // blurred in all directions alike, which spreads its lamps too far on a gentle curve. So it gets
    // a sixth of the variance there, and half of it on a bevel about as narrow as a pixel.
    float spread2 = dot(spread[0], spread[0]) + dot(spread[1], spread[1]);
    float blur2 = spread2 * mix(1.0 / 6.0, 0.5, smoothstep(0.0, 0.25, spread2));
    return VnGgx(n, s.geometric_normal, s.view, clamp(abs(dot(n, s.view)), 1e-4, 1.0), alpha2,
                 sqrt(min(alpha2 + blur2, 1.0)),
                 spread * (vn_frame.filters.highlight_width / vn_frame.filter_width), 0.0, vec3(0.0),
                 min(s.albedo, 1.0), s.metallic);
}

// Without the least roughness, which is there only to show highlights.
float vn_ggx_true_alpha(float alpha) { return sqrt(max(alpha * alpha - 1e-6, 0.0)); }

float vn_ggx_long_alpha(VnGgx g, float alpha) {
    return mix(alpha, 1.0, g.anisotropy * g.anisotropy);
}

// The specification's specular BRDF without Fresnel's term, times pi. `h` is the half vector.
float vn_ggx_lobe(VnGgx g, vec3 l, vec3 h) {
    float n_l = clamp(dot(g.normal, l), 0.0, 1.0), n_h = dot(g.normal, h);
    if (VN_USES(ANISOTROPY, g.anisotropy)) {
        float across = sqrt(g.alpha2), along = vn_ggx_long_alpha(g, across);
        vec3 t = g.tangent, b = cross(g.normal, t);
        across = length(vec3(across, b * g.pixel_spread));
        along = length(vec3(along, t * g.pixel_spread));
        vec3 stretched = vec3(dot(t, h) / along, dot(b, h) / across, n_h);
        float root = max(dot(stretched, stretched), 1.0);
        float masking = n_l * length(vec3(along * dot(t, g.view), across * dot(b, g.view), g.n_v)) +
                        g.n_v * length(vec3(along * dot(t, l), across * dot(b, l), n_l));
        return 0.5 / max(along * across * root * root * masking, 1e-20);
    }
    // The cross product keeps the precision that 1 - n_h * n_h loses in a sharp highlight.
    vec3 off_peak = cross(g.normal, h);
    // The slopes' covariance is alpha2 in every direction, plus the two spreads. Its determinant
    // is the square of the lobe's area.
    vec3 u = g.pixel_spread[0], v = g.pixel_spread[1], both = cross(u, v);
    float area2 = g.alpha2 * (g.alpha2 + dot(u, u) + dot(v, v)) + dot(both, both);
    vec2 sideways = off_peak * g.pixel_spread;
    float slope2 = (g.alpha2 * dot(off_peak, off_peak) + dot(sideways, sideways)) / area2;
    float root = max(n_h * n_h + slope2, 0.5);
    float masking = n_l * sqrt(mix(g.n_v * g.n_v, 1.0, g.alpha2)) +
                    g.n_v * sqrt(mix(n_l * n_l, 1.0, g.alpha2));
    return inversesqrt(area2) / (root * root) * (0.5 / masking);
}

// The share of even light that one bounce off the microfacets returns: in x if they reflect all of
// it, in y if their reflectance is 0 head-on. Least-squares fits to the integrals of the BRDF.
vec2 vn_ggx_albedo(VnGgx g) {
    float n_v = g.n_v, alpha = g.blurred_alpha;
    if (VN_USES(ANISOTROPY, g.anisotropy))
        alpha = length(vec2(alpha, vn_ggx_long_alpha(g, alpha))) * 0.70710678;
    float lost = alpha * alpha * n_v * (1.833 + n_v * (3.827 * alpha - 1.538)) /
                 (n_v * n_v + 1.065 * alpha * alpha);
    float lean = alpha * (1.0 - 0.939 * n_v);
    float dulled = lean * lean * (1.526 + alpha * (83.16 + 143.8 * alpha)) /
                   (n_v * n_v + alpha * (1.065 * n_v + 7.467 * alpha));
    return vec2(1.0, vn_schlick(n_v)) / (1.0 + vec2(lost, dulled));
}

// Fdez-Aguera, "A Multiple-Scattering Microfacet Model for Real-Time Image-Based Lighting" (2019).
// What one bounce loses leaves after more of them, so that a white surface returns all its light.
// The columns are the share that leaves after one, and after more.
mat2x3 vn_ggx_bounces(vec3 head_on, float grazing, vec2 albedo) {
    vec3 once = head_on * albedo.x + (grazing - head_on) * albedo.y;
    vec3 kept = mix(head_on, vec3(grazing), 1.0 / 21.0) * (1.0 - albedo.x);
    return mat2x3(once, once * kept / (1.0 - kept));
}
