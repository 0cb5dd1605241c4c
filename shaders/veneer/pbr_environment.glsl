// The environment's light on a layer of GGX facets.
#include <veneer/pbr_ggx.glsl>

// Where a normal map turns a ray into the mesh, the ray meets the flat surface beside the bump. That sends on
// the light of the mirrored direction: a metal as sharply as the bump would, and a dielectric diffusely.
float vn_second_roughness(VnGgx g) { return mix(1.0, sqrt(g.blurred_alpha), g.metallic); }

vec3 vn_second_reflectance(VnGgx g, vec3 direction) {
    float fresnel = mix(0.04 * (1.0 - g.metallic), 1.0, vn_schlick(dot(direction, g.geometric_normal)) * g.metallic);
    return mix(g.albedo, vec3(1.0), fresnel);
}

// The middle of the lobe around the mirror direction of `n`. A rough lobe leans from there toward the normal.
vec3 vn_ggx_peak(VnGgx g, vec3 n, float n_v, float alpha) {
    return vn_unit(mix(n, 2.0 * n_v * n - g.view, (1.0 - alpha) * (sqrt(1.0 - alpha) + alpha)));
}

#ifdef VN_SAMPLES_SKY
// ---- At the best quality, the lobe is integrated ----

void vn_add_sample(VnGgx g, VnSkySample each, inout mat2x4 sums) {
    vec4 weighed = vec4(each.radiance, 1.0) * (each.weight + 1e-12);
    sums[0] += weighed;
    sums[1] += weighed * (vn_schlick(length(each.direction + g.view) / 2.0) + 1e-12);
}

mat2x3 vn_ggx_means(VnGgx g) {
    float alpha = vn_ggx_true_alpha(g.blurred_alpha);
    VnFacets facets = vn_facets(g.view, g.normal, alpha);
    if (VN_USES(ANISOTROPY, g.anisotropy))
        facets = vn_facets(g.view, g.normal, g.tangent, vec2(vn_ggx_long_alpha(g, alpha), alpha));
    mat2x4 sums = mat2x4(0.0);
    for (int i = 0; i < vn_facet_sample_count; i++) {
        VnSkySample each = vn_sample_by_facets(facets, g.geometric_normal, vn_second_roughness(g), i);
        each.radiance *= dot(each.direction, g.geometric_normal) < 0.0 ? vn_second_reflectance(g, each.direction) : vec3(1.0);
        vn_add_sample(g, each, sums);
    }
    for (int i = 0; i < vn_sky_sample_count; i++)
        vn_add_sample(g, vn_sample_by_sky(facets, g.geometric_normal, i), sums);
    vec3 peak = vn_ggx_peak(g, g.normal, g.n_v, alpha);
    return mat2x3(vn_occlude_reflection(sums[0].rgb / sums[0].a, peak, sqrt(alpha)),
                  vn_occlude_reflection(sums[1].rgb / sums[1].a, peak, sqrt(alpha)));
}
#else
// ---- Otherwise it is looked up in the filtered environment ----

#ifdef VN_OCCLUSION
vec3 vn_ggx_look_up(VnGgx g, vec3 direction, float roughness) {
    float depth = max(-dot(direction, g.geometric_normal), 0.0), below = smoothstep(0.0, g.blurred_alpha + 0.02, depth);
    vec3 sky = vn_unoccluded_reflection(direction + g.geometric_normal * (2.0 * depth), mix(roughness, vn_second_roughness(g), below));
    return vn_occlude_reflection(sky * mix(vec3(1.0), vn_second_reflectance(g, direction), below), direction, roughness);
}

// The environment is filtered for a view along the normal. This takes the roughness at which that filter
// best matches the lobe: narrower for smooth surfaces seen aslant, wider for rough ones.
vec3 vn_ggx_gather(VnGgx g, vec3 n, float n_v, float alpha) {
    float roughness = sqrt(alpha);
    roughness *= 0.45 + 0.75 * roughness + n_v * (0.45 - 0.5 * roughness);
    return vn_ggx_look_up(g, vn_ggx_peak(g, n, n_v, alpha), min(roughness, 1.0));
}

// Schlick's term favours light from low down ahead. The direction and roughness are fits to the lobe that is
// weighted by it.
vec3 vn_ggx_grazing_mean(VnGgx g, vec3 plain_mean) {
    float roughness = sqrt(g.blurred_alpha);
    float rise = mix(g.n_v, 0.31, smoothstep(0.15, 0.55, roughness));
    vec3 ahead = vn_unit(g.normal * dot(g.normal, g.view) - g.view);
    return vn_ggx_look_up(g, vn_unit(g.normal * rise + ahead * sqrt(1.0 - rise * rise)),
                          min(roughness * (0.55 + 0.35 * g.n_v), 0.48));
}
#else
vec3 vn_ggx_gather(VnGgx g, vec3 n, float n_v, float alpha) {
    return vn_reflection(vn_ggx_peak(g, n, n_v, alpha), sqrt(alpha));
}

vec3 vn_ggx_grazing_mean(VnGgx g, vec3 plain_mean) { return plain_mean; }
#endif

vec3 vn_ggx_plain_mean(VnGgx g) {
    float alpha = g.blurred_alpha;
    if (!VN_USES(ANISOTROPY, g.anisotropy))
        return vn_ggx_gather(g, g.normal, g.n_v, alpha);

    // A long lobe is a row of round ones, at even quantiles of the slopes that anisotropy adds.
    const float count = 12.0;
    float along = vn_ggx_long_alpha(g, alpha);
    float added = sqrt(max(along * along - alpha * alpha, 0.0));
    vec4 sum = vec4(0.0);
    for (float i = 0.5; i < count; i++) {
        float quantile = 2.0 * i / count - 1.0;
        vec3 h = g.normal + g.tangent * (added * quantile * inversesqrt(1.0 - quantile * quantile));
        float seen = max(dot(h, g.view), 0.0);
        h = normalize(h);
        float h_v = max(dot(h, g.view), 0.0);
        float n_l = max(2.0 * h_v * dot(h, g.normal) - g.n_v, 0.0);
        float weight = seen * n_l / (n_l + 0.5 * along) + 1e-6;
        sum += weight * vec4(vn_ggx_gather(g, h, h_v, max(alpha, added / count)), 1.0);
    }
    return sum.rgb / sum.a;
}

mat2x3 vn_ggx_means(VnGgx g) {
    vec3 plain_mean = vn_ggx_plain_mean(g);
    return mat2x3(plain_mean, vn_ggx_grazing_mean(g, plain_mean));
}
#endif

// The mean of the environment over the lobe, and that mean when it is weighted by Schlick's term.
mat2x3 vn_ggx_environment(VnGgx g) {
    float alpha = vn_ggx_true_alpha(sqrt(g.blurred_alpha * vn_ggx_long_alpha(g, g.blurred_alpha)));
    vn_state_lobe(reflect(-g.view, g.normal), sqrt(alpha));
    return vn_ggx_means(g);
}
