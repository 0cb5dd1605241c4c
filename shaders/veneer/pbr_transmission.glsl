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
    return g;
}

#ifdef VN_READS_SCENE
// The radius, in heights of the picture, of a cone from the surface where it reaches a view depth.
float vn_cone_radius(Surface s, float slope, float depth) {
    float own_depth = vn_view_depth(s.position), perspective = vn_view.perspective;
    float gap = clamp(depth - own_depth, 0.0, 1e12);
    float height = 2.0 * vn_view.half_extent.y * (perspective > 0.0 ? own_depth + gap : 1.0);
    return min(slope * gap / max(abs(height), 1e-20), 0.5);
}

// How far rough glass smears the scene behind it, in pixels: not at all where that touches it. The
// gap is averaged around the pixel, or the outlines of things behind would stay sharp.
float vn_transmitted_blur(Surface s, float alpha) {
    float slope = 2.0 * alpha;
    vec2 uv = vn_screen_uv(s.position);
    vec2 widest = 0.5 * vn_cone_radius(s, slope, 1e30) * vn_viewport().y / vn_viewport();
    float sum = 0.0;
    for (float i = 0.5; i < 8.0; i++) {
        vec2 aside = vec2(cos(2.4 * i), sin(2.4 * i)) * (i / 8.0);
        sum += vn_cone_radius(s, slope, vn_scene_depth(uv + widest * aside));
    }
    return sum / 8.0 * vn_viewport().y;
}

// What a ray that leaves the glass at `exit` goes on to meet.
vec3 vn_light_behind(Surface s, vec3 exit, float alpha, float blur) {
    vec2 uv = vn_screen_uv(exit);
    if (vn_scene_depth(uv) < vn_view_depth(s.position)) // that is in front of the glass
        uv = vn_screen_uv(s.position);
    if (blur < 0.1)
        return vn_scene_color(uv, 0.0);
    // Three rings of three looks, each ring with a third of GGX's slopes.
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 9; i++) {
        float radius = blur * (i < 3 ? 0.447 : i < 6 ? 1.0 : 2.236);
        float angle = 2.0944 * float(i) + 1.0472 * float(i / 3) + 0.26;
        sum += vn_scene_color(uv + radius * vec2(cos(angle), sin(angle)) / vn_viewport(),
                              log2(max(1.5 * radius, 1.0)));
    }
    return sum / 9.0;
}
#else
float vn_transmitted_blur(Surface s, float alpha) { return 0.0; }

vec3 vn_light_behind(Surface s, vec3 exit, float alpha, float blur) {
    return vn_reflection(-s.view, sqrt(alpha));
}
#endif

vec3 vn_refracted_ray(Surface s, float ior) {
    return vn_unit(refract(-s.view, faceforward(s.normal, -s.view, s.normal), 1.0 / ior));
}

// The far side is not known, so it is taken to be parallel: the ray leaves as it came, but aside.
vec3 vn_refracted_light(Surface s, VnLayers m, float ior, float alpha, float blur) {
    vec3 inside = vn_refracted_ray(s, ior), exit = s.position;
    if (VN_USES(VOLUME, m.thickness))
        exit += inside * vn_volume_run(m, inside);
    return vn_light_behind(s, exit, alpha, blur);
}

vec3 vn_transmitted_light(Surface s, VnLayers m, VnGgx g) {
    // Without the least roughness, which is there only to show highlights.
    float alpha = sqrt(max(vn_transmitted_lobe(g, m).alpha2 - 1e-6, 0.0));
    float ior = vn_refractive_index(m), blur = vn_transmitted_blur(s, alpha);
    vec3 light = vn_refracted_light(s, m, ior, alpha, blur);
    if (VN_USES(DISPERSION, m.dispersion)) {
        // Dispersion is 20 over the Abbe number, which is ior - 1 over the spread from red to blue.
        float half_spread = (ior - 1.0) * m.dispersion / 40.0;
        light.r = vn_refracted_light(s, m, max(ior - half_spread, 1.0), alpha, blur).r;
        light.b = vn_refracted_light(s, m, ior + half_spread, alpha, blur).b;
    }
    return light;
}
