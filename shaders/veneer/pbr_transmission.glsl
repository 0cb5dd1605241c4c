// Light that comes through a surface: KHR_materials_transmission, _volume and _dispersion.
#include <veneer/pbr_ggx.glsl>
#include <veneer/pbr_layers.glsl>

// How far a ray runs inside, in the world's units.
float vn_volume_run(VnLayers m, vec3 direction) {
    return m.thickness / max(length(mat3(vn_local_from_world()) * direction), 1e-20);
}

// Beer's law.
vec3 vn_volume_transmittance(VnLayers m, float run) {
    if (!VN_USES(VOLUME, m.thickness) || m.attenuation_distance <= 0.0)
        return vec3(1.0);
    return pow(max(m.attenuation_color, 1e-20), vec3(run / m.attenuation_distance));
}

vec3 vn_volume_transmittance(VnLayers m, vec3 direction) {
    return vn_volume_transmittance(m, vn_volume_run(m, direction));
}

float vn_refractive_index(VnLayers m) { return m.ior == 0.0 ? 1e4 : max(m.ior, 1.0); }

// The lobe around the unbent ray, as a share of the reflected one. A thin wall of ior 1.5 has the whole
// of that, as the specification says. In a volume each of two facets bends the ray by ior - 1 times
// its slope, where a mirror bends it by twice its slope.
VnGgx vn_transmitted_lobe(VnGgx g, VnLayers m) {
    float bend_per_ior = VN_USES(VOLUME, m.thickness) ? sqrt(2.0) / 2.0 : 2.0;
    float bend = min(bend_per_ior * (vn_refractive_index(m) - 1.0), 1.0);
    g.alpha2 = max(g.alpha2 * bend * bend, 1e-6);
    return g;
}

// A ray's way through a volume.
struct VnPassage {
    vec3 exit, direction; // where and how it leaves
    float run;            // inside, in the world's units
};

// How the mesh's normal turns over a step along the surface.
vec3 vn_normal_turn(vec3 offset) {
    vec3 across = vn_position_change[0], up = vn_position_change[1], face = cross(across, up);
    vec2 pixels = vec2(dot(cross(offset, up), face), dot(cross(across, offset), face));
    return vn_normal_change * pixels / max(dot(face, face), 1e-37);
}

// The part of a direction along the surface that goes round the body. That is none of it on a slab or
// a thin wall, the part across the axis on a rod, and all of it on a ball. Most surfaces count as one
// of these outright, since a mesh's curvature jumps from one triangle to the next.
vec3 vn_round_part(Surface s, vec3 direction, float thickness) {
    vec3 n = s.geometric_normal, along = direction - n * dot(direction, n);
    vec3 step_along = vn_unit(along) * (thickness / 2.0);
    vec3 a = vn_normal_turn(step_along), b = vn_normal_turn(cross(n, step_along));
    a -= n * dot(a, n);
    b -= n * dot(b, n);
    float turn2 = max(dot(a, a) + dot(b, b), 1e-20);
    float roundness = 2.0 * dot(cross(a, b), n) / turn2; // 0 on a rod, and 1 on a ball
    // Applied twice, this keeps little but the direction of the greater curvature.
    mat3 toward_curve = (outerProduct(a, a) + outerProduct(b, b)) / turn2;
    vec3 across_rod = toward_curve * (toward_curve * along) / (1.0 - roundness * roundness / 2.0);
    return mix(across_rod, along, smoothstep(0.4, 0.95, roundness)) * smoothstep(0.2, 0.6, sqrt(turn2));
}

// The far side is not known. It is taken to be parallel to the near side where that is flat, and to
// close the body like a ball or a rod where that is round.
VnPassage vn_pass_through(Surface s, VnLayers m, float ior) {
    // A back face is where a ray leaves, and the front face has stood for the whole way.
    if (!VN_USES(VOLUME, m.thickness) || !s.front)
        return VnPassage(s.position, -s.view, 0.0);
    vec3 n = faceforward(s.normal, -s.view, s.normal);
    vec3 inside = vn_unit(refract(-s.view, n, 1.0 / ior));
    float thickness = vn_volume_run(m, inside);
    vec3 chord = vn_unit(vn_round_part(s, inside, thickness) + n * dot(inside, n));
    vec3 far_normal = reflect(n, chord);
    vec3 leaving = refract(inside, -far_normal, ior);
    float run = thickness * abs(dot(chord, n));
    // A ray that is reflected inside is taken to find its way out straight ahead.
    return VnPassage(s.position + inside * run, leaving == vec3(0.0) ? inside : leaving, run);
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
// gap is averaged around `uv`, or the outlines of things behind would stay sharp.
float vn_transmitted_blur(Surface s, float alpha, vec2 uv) {
    float slope = 2.0 * alpha;
    vec2 widest = 0.5 * vn_cone_radius(s, slope, 1e30) * vn_viewport().y / vn_viewport();
    float sum = 0.0;
    for (float i = 0.5; i < 8.0; i++) {
        vec2 aside = vec2(cos(2.4 * i), sin(2.4 * i)) * (i / 8.0);
        sum += vn_cone_radius(s, slope, vn_scene_depth(uv + widest * aside));
    }
    return sum / 8.0 * vn_viewport().y;
}

// A measure of depth that changes evenly across the picture of a line or a plane.
float vn_nearness(float depth) { return vn_view.perspective > 0.0 ? 1.0 / max(depth, 1e-20) : -depth; }

// Where in the picture a ray meets the scene after it has left the glass. It is found by the secant
// method, for which one round is enough if the scene is a plane there.
vec2 vn_place_behind(Surface s, VnPassage passage) {
    // The ray ends somewhere and leads away from the eye, so that all of it has a place.
    const float longest_in_runs = 30.0, least_forward = 0.05;
    vec3 forward = -transpose(mat3(vn_view_from_world()))[2];
    vec3 way = passage.direction + forward * max(least_forward - dot(passage.direction, forward), 0.0);
    vec3 end = passage.exit + way * (longest_in_runs * passage.run);
    float own_depth = vn_view_depth(s.position), end_depth = vn_view_depth(end);
    vec3 from = vec3(vn_screen_uv(passage.exit), vn_nearness(vn_view_depth(passage.exit)));
    vec3 to = vec3(vn_screen_uv(end), vn_nearness(end_depth));

    vec2 found = vn_screen_uv(s.position);
    float share = 0.0, least_gap = 1e30, last_share = 0.0, last_gap = 0.0;
    for (int i = 0; i < 5; i++) {
        vec3 point = mix(from, to, share);
        float depth = min(vn_scene_depth(point.xy), end_depth), gap = point.z - vn_nearness(depth);
        if (depth >= own_depth && abs(gap) < least_gap) { // or it is in front of the glass
            found = point.xy;
            least_gap = abs(gap);
        }
        // Where the secant is of no use, the scene is taken to face the eye.
        float slope = (gap - last_gap) / (share == last_share ? 1e30 : share - last_share);
        last_share = share;
        last_gap = gap;
        slope = i > 0 && slope < 0.0 ? slope : to.z - from.z;
        share = clamp(share - gap / min(slope, -1e-20), 0.0, 1.0);
    }
    return found;
}

// What a ray that leaves the glass goes on to meet.
vec3 vn_light_behind(Surface s, VnPassage passage, float alpha) {
    vec2 uv = passage.run > 0.0 ? vn_place_behind(s, passage) : vn_screen_uv(s.position);
    // Beyond the picture's edge there is only more of the picture to go by, so that is mirrored.
    uv = 1.0 - abs(1.0 - mod(uv, 2.0));
    // A lens may shrink the scene, which then needs a mip level.
    const float largest_level = 3.0;
    float pixels = max(length(dFdx(uv) * vn_viewport()), length(dFdy(uv) * vn_viewport()));
    float level = passage.run > 0.0 ? min(log2(max(0.7 * pixels * vn_frame.filter_width, 1.0)), largest_level) : 0.0;
    float blur = vn_transmitted_blur(s, alpha, uv);
    if (blur < 0.1)
        return vn_scene_color(uv, level);
    // Three rings of three looks, each ring with a third of GGX's slopes.
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 9; i++) {
        float radius = blur * (i < 3 ? 0.447 : i < 6 ? 1.0 : 2.236);
        float angle = 2.0944 * float(i) + 1.0472 * float(i / 3) + 0.26;
        sum += vn_scene_color(uv + radius * vec2(cos(angle), sin(angle)) / vn_viewport(),
                              max(log2(1.5 * radius), level));
    }
    return sum / 9.0;
}
#else
vec3 vn_light_behind(Surface s, VnPassage passage, float alpha) {
    return vn_reflection(passage.direction, sqrt(alpha));
}
#endif

// The light behind the glass, before the glass absorbs any of it.
vec3 vn_transmitted_light(Surface s, VnLayers m, VnGgx g) {
    float alpha = vn_ggx_true_alpha(sqrt(vn_transmitted_lobe(g, m).alpha2));
    float ior = vn_refractive_index(m);
    vec3 light = vn_light_behind(s, vn_pass_through(s, m, ior), alpha);
    if (VN_USES(DISPERSION, m.dispersion)) {
        // Dispersion is 20 over the Abbe number, which is ior - 1 over the spread from red to blue.
        float half_spread = (ior - 1.0) * m.dispersion / 40.0;
        light.r = vn_light_behind(s, vn_pass_through(s, m, max(ior - half_spread, 1.0)), alpha).r;
        light.b = vn_light_behind(s, vn_pass_through(s, m, ior + half_spread), alpha).b;
    }
    return light;
}
