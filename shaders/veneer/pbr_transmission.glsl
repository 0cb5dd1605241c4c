// Light that comes through a surface: KHR_materials_transmission, _volume and _dispersion.
#include <veneer/pbr_ggx.glsl>
#include <veneer/pbr_layers.glsl>

// How far a ray runs inside, in the world's units.
float vn_volume_run(VnLayers m, vec3 direction) {
    return m.thickness / max(length(mat3(vn_local_from_world()) * direction), 1e-20);
}

// Beer's law.
vec3 vn_volume_transmittance(VnLayers m, vec3 direction) {
    if (!VN_USES(VOLUME, m.thickness) || m.attenuation_distance <= 0.0)
        return vec3(1.0);
    return pow(max(m.attenuation_color, 1e-20),
               vec3(vn_volume_run(m, direction) / m.attenuation_distance));
}

float vn_refractive_index(VnLayers m) { return m.ior == 0.0 ? 1e4 : max(m.ior, 1.0); }

// The lobe around the unbent ray. A facet bends light in proportion to ior - 1.
VnGgx vn_transmitted_lobe(VnGgx g, VnLayers m) {
    float bend = min(2.0 * (vn_refractive_index(m) - 1.0), 1.0);
    g.alpha2 = max(g.alpha2 * bend * bend, 1e-6);
    g.blurred_alpha *= bend;
    return g;
}

// What is seen from `from` in the direction `way`, blurred by a lobe of that alpha.
vec3 vn_light_behind(vec3 from, vec3 way, float alpha) {
    return vn_reflection(way, sqrt(alpha));
}

// The far side is not known, so it is taken to be parallel: the ray leaves as it came, but aside.
vec3 vn_refracted_light(Surface s, VnLayers m, float ior, float alpha) {
    vec3 inside = vn_unit(refract(-s.view, faceforward(s.normal, -s.view, s.normal), 1.0 / ior));
    vec3 exit = s.position;
    if (VN_USES(VOLUME, m.thickness))
        exit += inside * vn_volume_run(m, inside);
    return vn_light_behind(exit, -s.view, alpha) * vn_volume_transmittance(m, inside);
}

vec3 vn_transmitted_light(Surface s, VnLayers m, float alpha) {
    float ior = vn_refractive_index(m);
    vec3 light = vn_refracted_light(s, m, ior, alpha);
    if (VN_USES(DISPERSION, m.dispersion)) {
        // Dispersion is 20 over the Abbe number, which is ior - 1 over the spread from red to blue.
        float half_spread = (ior - 1.0) * m.dispersion / 40.0;
        light.r = vn_refracted_light(s, m, max(ior - half_spread, 1.0), alpha).r;
        light.b = vn_refracted_light(s, m, ior + half_spread, alpha).b;
    }
    return light;
}
