// The fibres of KHR_materials_sheen.
#include <veneer/pbr_ggx.glsl>

// Smith's masking term for the fibres, as Estevez and Kulla (2017) fit it and the extension gives it.
float vn_sheen_masking(float cosine, float alpha) {
    float smoothness = (1.0 - alpha) * (1.0 - alpha);
    vec4 fit = mix(vec4(21.5473, 3.82987, 0.19823, -1.97760), vec4(25.3245, 3.32435, 0.16801, -1.27393), smoothness);
    // The curve is fitted up to a cosine of a half, and turned about that point for the rest.
    vec2 x = vec2(max(min(cosine, 1.0 - cosine), 1e-12), 0.5);
    vec2 curve = fit.x / (1.0 + fit.y * pow(x, fit.zz)) + fit.w * x + mix(-4.32054, -4.85967, smoothness);
    return exp(cosine < 0.5 ? curve.x : 2.0 * curve.y - curve.x);
}

// Their "Charlie" distribution with that masking, times the cosine and pi.
float vn_sheen_lobe(VnGgx g, vec3 l, vec3 h, float roughness) {
    float n_l = dot(g.normal, l), n_h = dot(g.normal, h), alpha = roughness * roughness;
    float distribution = (1.0 + 0.5 / alpha) * pow(max(1.0 - n_h * n_h, 1e-12), 0.5 / alpha);
    float masking = 1.0 + vn_sheen_masking(g.n_v, alpha) + vn_sheen_masking(n_l, alpha);
    return n_l > 0.0 ? distribution / (4.0 * g.n_v * masking) : 0.0;
}

// The share of even light that the lobe returns. It is a least-squares fit, within 0.04. Small shares are within
// 11%, plus 0.0011. Neither bound holds for the last 6 degrees before the horizon.
float vn_sheen_albedo(float n_v, float roughness) {
    const mat4 fit = mat4(-0.7425, 0.6503, 0.2199, -0.0095, 0.4272, -0.6129, -1.0128, 0.1632,
                          -0.2589, -0.1931, -0.1061, -0.2021, 2.7270, -1.2256, -1.7461, 0.1189);
    vec4 of_roughness = vec4(1.0, roughness, 1.0 / roughness, 1.0 / (roughness * roughness));
    return min(exp(dot(of_roughness, fit * vec4(1.0, sqrt(n_v), n_v, n_v * n_v * n_v * n_v))), 1.0);
}

#ifdef VN_SAMPLES_SKY
// The mean of the environment over the lobe. That is wide, so the sky's own samples are enough.
vec3 vn_sheen_environment(VnGgx g, float roughness) {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < vn_sky_sample_count; i++) {
        VnSkyDirection each = vn_sky_direction_of_set(i);
        float weight = vn_sheen_lobe(g, each.direction, vn_unit(each.direction + g.view), roughness) * each.solid_angle + 1e-12;
        sum += vec4(dot(each.direction, g.geometric_normal) < 0.0 ? each.radiance * g.albedo : each.radiance, 1.0) * weight;
    }
    return vn_occlude_grazing(sum.rgb / sum.a);
}
#else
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
    return vn_occlude_grazing((vn_unoccluded_reflection(up + toward, blur) + vn_unoccluded_reflection(up + toward * cosine + aside, blur) +
                               vn_unoccluded_reflection(up + toward * cosine - aside, blur)) / 3.0);
}
#endif
