// glTF 2.0's metallic-roughness material and its extensions, as docs/shading.md gives them. BRDFs
// are times pi, since a light of intensity 1 lights white to 1.
#include <veneer/normal_map.glsl>
#include <veneer/pbr_environment.glsl>
#include <veneer/pbr_ggx.glsl>
#include <veneer/pbr_iridescence.glsl>
#include <veneer/pbr_layers.glsl>
#include <veneer/pbr_sheen.glsl>
#include <veneer/pbr_transmission.glsl>

// What a dielectric reflects head-on in rgb, and at a grazing angle in a. Schlick's formula would
// give a rim even to an ior of 1, which reflects nothing.
vec4 vn_dielectric_reflectance(VnLayers m) {
    float amplitude = (m.ior - 1.0) / (m.ior + 1.0), plain = amplitude * amplitude;
    return vec4(min(plain * m.reflectance_color, 1.0), min(50.0 * plain, 1.0));
}

// The film's reflectance over the dielectric, and over the metal.
mat2x3 vn_film_reflectance(Surface s, VnLayers m, float cosine) {
    vec3 bare = m.reflectance * vn_dielectric_reflectance(m).rgb;
    float ior = max(m.iridescence_ior, 1.0);
    return mat2x3(vn_film_fresnel(bare, cosine, ior, m.iridescence_thickness),
                  vn_film_fresnel(s.albedo, cosine, ior, m.iridescence_thickness));
}

// Fresnel's term for the dielectric, and for the metal.
mat2x3 vn_base_fresnel(Surface s, VnLayers m, float cosine) {
    vec4 clear = vn_dielectric_reflectance(m);
    mat2x3 bare = mat2x3(m.reflectance * mix(clear.rgb, clear.aaa, vn_schlick(cosine)),
                         mix(s.albedo, vec3(1.0), vn_schlick(cosine)));
    if (VN_USES(IRIDESCENCE, m.iridescence))
        return bare + (vn_film_reflectance(s, m, cosine) - bare) * m.iridescence;
    return bare;
}

// Of the light that enters a dielectric: the share that comes back, and that diffuses through.
mat2x3 vn_diffused(Surface s, VnLayers m) {
    vec3 through = m.diffuse_transmission_color * vn_volume_transmittance(m, s.normal);
    return mat2x3(s.albedo * (1.0 - m.diffuse_transmission), through * m.diffuse_transmission) *
           (1.0 - m.transmission);
}

// The specification's appendix B, times the cosine.
vec3 vn_base_reflected(Surface s, VnLayers m, VnGgx g, vec3 l, vec3 h) {
    mat2x3 fresnel = vn_base_fresnel(s, m, abs(dot(s.view, h)));
    vec3 inside = vn_diffused(s, m)[0] * (1.0 - vn_largest(fresnel[0])) * (1.0 - s.metallic);
    return (inside + mix(fresnel[0], fresnel[1], s.metallic) * vn_ggx_lobe(g, l, h)) *
           clamp(dot(s.normal, l), 0.0, 1.0);
}

// The same for a light behind the surface, which is treated as its mirror image in front.
vec3 vn_base_transmitted(Surface s, VnLayers m, VnGgx g, vec3 l) {
    l = reflect(l, s.normal);
    vec3 h = vn_unit(l + s.view), through = vn_diffused(s, m)[1];
    if (VN_USES(TRANSMISSION, m.transmission))
        through += m.transmission * s.albedo * vn_volume_transmittance(m, s.view) *
                   vn_ggx_lobe(vn_transmitted_lobe(g, m), l, h);
    float entering = 1.0 - vn_largest(vn_base_fresnel(s, m, abs(dot(s.view, h)))[0]);
    return through * (entering * (1.0 - s.metallic) * clamp(dot(s.normal, l), 0.0, 1.0));
}

// A normal that leans from the mesh's own sees less sky, and in its place the surface itself.
vec3 vn_diffuse_environment(Surface s) {
#ifdef VN_OCCLUSION
    float sky = 0.5 + 0.5 * dot(s.normal, s.geometric_normal);
    return vn_ambient(vn_unit(s.normal + 0.3 * s.geometric_normal)) *
           mix(min(s.albedo, 1.0), vec3(1.0), sky);
#else
    return vn_ambient(s.normal);
#endif
}

vec3 vn_base_environment(Surface s, VnLayers m, VnGgx g) {
    vec2 albedo = vn_ggx_albedo(g);
    vec4 clear = vn_dielectric_reflectance(m);
    mat2x3 off_clear = vn_ggx_bounces(clear.rgb, clear.a, albedo) * m.reflectance;
    mat2x3 off_metal = vn_ggx_bounces(min(s.albedo, 1.0), 1.0, albedo);
    mat2x3 means = vn_ggx_environment(g);
    vec3 glossy = means[0];
    vec3 grazing = mix((clear.a - clear.rgb) * m.reflectance, 1.0 - min(s.albedo, 1.0), s.metallic);
    vec3 sum = (means[1] - glossy) * grazing * (albedo.y * (1.0 - m.iridescence));
    if (VN_USES(IRIDESCENCE, m.iridescence)) {
        // The film is seen at the angle whose Schlick term is the mean of the lobe's.
        mat2x3 film = vn_film_reflectance(s, m, 1.0 - pow(max(albedo.y / albedo.x, 1e-10), 0.2));
        albedo.y = 0.0;
        off_clear += (vn_ggx_bounces(film[0], 1.0, albedo) - off_clear) * m.iridescence;
        off_metal += (vn_ggx_bounces(film[1], 1.0, albedo) - off_metal) * m.iridescence;
    }
    float entering = (1.0 - vn_largest(off_clear[0] + off_clear[1])) * (1.0 - s.metallic);
    mat2x3 diffused = vn_diffused(s, m) * entering;
    sum += glossy * mix(off_clear[0], off_metal[0], s.metallic) +
           vn_diffuse_environment(s) * (mix(off_clear[1], off_metal[1], s.metallic) + diffused[0]);
    if (VN_USES(DIFFUSE_TRANSMISSION, m.diffuse_transmission))
        sum += vn_ambient(-s.normal) * diffused[1];
    sum *= s.occlusion;
    if (VN_USES(TRANSMISSION, m.transmission)) {
        vec3 admitted = s.albedo * (m.transmission * entering);
        vec4 traced = VN_VOLUME != 0 ? vn_traced_refraction(s.position) : vec4(0.0);
        vn_scene_weight = admitted * (1.0 - traced.a) *
                          vn_volume_transmittance(m, vn_pass_through(s, m, vn_refractive_index(m)).run);
        sum += vn_transmitted_light(s, m, g) * vn_scene_weight + admitted * traced.rgb;
    }
    return sum;
}

vec3 vn_shade_pbr(Surface s, VnLayers m) {
    s.metallic = clamp(s.metallic, 0.0, 1.0);
#ifdef VN_OCCLUSION
    // A baked map has the occlusion that the host finds too, and adds only what is darker.
    s.occlusion = min(s.occlusion / max(vn_occlusion(), 1e-3), 1.0);
#endif
    m.iridescence *= clamp(m.iridescence_thickness, 0.0, 1.0); // a film of no thickness is none
    vec3 tint = s.albedo * vn_volume_transmittance(m, s.normal);
    float brightness = max(dot(tint, vec3(0.2126, 0.7152, 0.0722)), 1e-6);
    vn_see_through = m.transmission * (1.0 - s.metallic) * brightness;
    vn_see_through_tint = tint / brightness;
    vn_admitted = s.albedo * (m.transmission * (1.0 - s.metallic));
    VnGgx base = vn_ggx(s, s.normal, s.roughness, s.normal_variance);
    vec3 way = s.world_from_tangent * vec3(m.anisotropy_direction, 0.0);
    base.tangent = vn_unit(way - s.normal * dot(way, s.normal));
    base.anisotropy = m.anisotropy * step(0.5, dot(base.tangent, base.tangent));
    VnGgx coat =
        vn_ggx(s, vn_unit(m.clearcoat_normal), m.clearcoat_roughness, m.clearcoat_normal_variance);
    float sheen_roughness = clamp(m.sheen_roughness, 0.2, 1.0);

    vec3 lit = vec3(0.0), lit_fibres = vec3(0.0), lit_coat = vec3(0.0);
    int count = vn_light_count(s.position);
    for (int i = 0; i < count; i++) {
        Light light = vn_light(s.position, i);
        vec3 l = light.direction, h = vn_unit(l + s.view);
        lit += light.color * vn_base_reflected(s, m, base, l, h);
        if (VN_USES(TRANSMISSION, m.transmission) ||
            VN_USES(DIFFUSE_TRANSMISSION, m.diffuse_transmission))
            lit += light.color * vn_base_transmitted(s, m, base, l);
        if (VN_USES(SHEEN, vn_largest(m.sheen)))
            lit_fibres += light.color * vn_sheen_lobe(base, l, h, sheen_roughness);
        if (VN_USES(CLEARCOAT, m.clearcoat))
            lit_coat += light.color * vn_ggx_lobe(coat, l, h) * max(dot(coat.normal, l), 0.0);
    }
    vec3 around = vn_base_environment(s, m, base);

    if (VN_USES(SHEEN, vn_largest(m.sheen))) {
        float share = vn_sheen_albedo(base.n_v, sheen_roughness);
        float under = 1.0 - vn_largest(m.sheen) * share;
        vn_scene_weight *= under;
        lit = lit * under + m.sheen * lit_fibres;
        around = around * under +
                 m.sheen * vn_sheen_environment(base, sheen_roughness) * (share * s.occlusion);
    }
    lit += s.emissive;
    if (VN_USES(CLEARCOAT, m.clearcoat)) {
        lit = mix(lit, lit_coat, m.clearcoat * mix(0.04, 1.0, vn_schlick(coat.n_v)));
        float share = m.clearcoat * vn_ggx_bounces(vec3(0.04), 1.0, vn_ggx_albedo(coat))[0].r;
        vn_scene_weight *= 1.0 - share;
        around = mix(around, vn_ggx_environment(coat)[0] * s.occlusion, share);
    }
    return lit + around;
}

vec3 vn_shade_pbr(Surface s) { return vn_shade_pbr(s, vn_layers(s)); }
