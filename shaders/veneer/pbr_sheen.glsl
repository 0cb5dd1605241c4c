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

// The share of even light that the lobe returns. It is a least-squares fit, within 0.03 but for the
// last 6 degrees before the horizon.
float vn_sheen_albedo(float n_v, float roughness) {
    const mat3 fit = mat3(1.9985, -2.8409, 0.9035, -4.4092, 4.8922, -1.2784, 2.8480, -3.2649, -0.5817);
    float u = inversesqrt(roughness);
    return min(exp(dot(vec3(1.0, u, u * u), fit * vec3(1.0, sqrt(n_v), n_v))), 1.0);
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
    return vn_occlude_reflection(sum.rgb / sum.a, g.normal, 1.0);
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
    return (vn_reflection(up + toward, blur) + vn_reflection(up + toward * cosine + aside, blur) +
            vn_reflection(up + toward * cosine - aside, blur)) / 3.0;
}
#endif
