// The fibres of KHR_materials_sheen.
#include <veneer/pbr_ggx.glsl>

// The "Charlie" distribution (Estevez and Kulla, 2017) with Ashikhmin's visibility, times the
// cosine and pi.
float vn_sheen_lobe(VnGgx g, vec3 l, vec3 h, float roughness) {
    float n_l = clamp(dot(g.normal, l), 0.0, 1.0), n_h = dot(g.normal, h);
    float power = 1.0 / (roughness * roughness);
    float distribution = (1.0 + power / 2.0) * pow(max(1.0 - n_h * n_h, 1e-12), power / 2.0);
    return distribution * n_l / (4.0 * (n_l + g.n_v - n_l * g.n_v));
}

// The share of even light that the lobe returns: a least-squares fit, within 0.02.
float vn_sheen_albedo(float n_v, float roughness) {
    const mat3 fit = mat3(-0.9785, 0.4477, -0.0276, -0.5404, -0.8145, -0.0734, 0.6796, -0.6517, 0.0669);
    float u = 1.0 / roughness;
    return min(exp(dot(vec3(1.0, u, u * u), fit * vec3(1.0, n_v, n_v * n_v))), 1.0);
}

// The mean of the environment over the lobe, which is a ring low over the surface and brightest on
// the eye's side. Three looks at that ring are placed so that their mean is the lobe's centroid.
vec3 vn_sheen_environment(VnGgx g, float roughness) {
    // The nudge gives a frame to a surface that faces the eye exactly.
    vec3 aside = vn_unit(cross(g.normal, g.view + vec3(1e-4, 2e-4, 0.0)));
    float rise = min(1.25 * roughness, 0.42 + 0.25 * roughness), run = sqrt(1.0 - rise * rise);
    float huddle = sqrt(1.0 - g.n_v * g.n_v) * (0.45 + g.n_v) * min(0.5 / roughness - 0.15, 1.5);
    float cosine = min(huddle - 0.5, 0.9), blur = 0.4 + 0.28 * roughness;
    vec3 up = g.normal * rise, toward = cross(aside, g.normal) * run;
    aside *= run * sqrt(1.0 - cosine * cosine);
    return (vn_reflection(up + toward, blur) + vn_reflection(up + toward * cosine + aside, blur) +
            vn_reflection(up + toward * cosine - aside, blur)) / 3.0;
}
