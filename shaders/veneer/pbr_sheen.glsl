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

vec3 vn_sheen_environment(VnGgx g, float roughness) { return vn_ambient(g.normal); }
