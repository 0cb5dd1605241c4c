// Finds a point's ambient occlusion, by tracing rays toward the sky. A picture takes one group of directions at
// each receiver, and averages neighbouring receivers.
#include <host/frame.glsl>
#include <host/rays/query.glsl>
#include <host/rays/receiver.glsl>
#include <host/sky.glsl>

// From -0.5 to 0.5. It moves each direction about within the part of the sky that it stands for.
vec3 vn_sky_jitter = vec3(0.0);

vec3 vn_jittered(VnSkyDirection each) {
    const float mean_spacing = 0.22; // of 256 directions, in radians
    return each.direction + vn_sky_jitter * (mean_spacing * sqrt(each.solid_angle));
}

// The share of each colour that a ray loses. `albedo` gets that of one of the occluders.
vec3 vn_trace_shadow(vec3 origin, vec3 direction, float reach, out vec3 albedo) {
    VnRay ray = vn_begin_ray(origin, direction, vn_ray_blocks_light);
    ray.reach = reach;
    vec3 passing = vec3(1.0);
    ivec2 occluder = ivec2(0); // its object, and its vertex colour
    while (passing.r + passing.g + passing.b > 0.003 && vn_next_hit(ray)) {
        vec3 opacity = vn_opacity_met(ray);
        passing *= 1.0 - opacity;
        occluder = opacity == vec3(0.0) ? occluder : ivec2(ray.hit.object, ray.color);
    }
    albedo = vn_unpack_color(vn_mean_surface(vn_record_of(occluder.x)).y) * vn_unpack_color(occluder.y);
    return 1.0 - passing;
}

// Estimates the light that occluders bounce to a point. In rgb, the first argument has what they would
// send under an open sky, and the second their albedo. The side of an occluder that faces the point sees
// only a part of the sky, and less the deeper the point lies. The rest of its light comes from other
// occluders like itself.
vec3 vn_estimate_bounce(vec4 occluders, vec3 albedo) {
    float open = 0.6 * sqrt(max(1.0 - occluders.a, 0.15));
    return occluders.rgb * open / (1.0 - min(albedo, 0.98) * (1.0 - open));
}

#ifdef VN_TRACES_PATHS
// rays/paths.glsl defines this. It hears of each ray that is occluded, with its share of the sky.
void vn_note_occluded(vec3 direction, float share);
#else
void vn_note_occluded(vec3 direction, float share) {}
#endif

// Gives the terms of occlusion_terms.glsl from one group, with an estimate of the bounced light.
mat2x4 vn_trace_sky(vec3 origin, vec3 normal, vec3 face_normal, vec3 mirror, int group) {
    mat3x4 sums = mat3x4(0.0); // the terms, and then the occluders' albedo
    vec4 light = vec4(1e-12); // alpha is the light around the mirror direction
    float sky = 1e-12;
    for (int i = 0; i < vn_sky_group_size; i++) {
        VnSkyDirection each = vn_sky.directions[group * vn_sky_group_size + i];
        float facing = dot(normal, each.direction);
        if (facing <= 0.0)
            continue;
        vec3 direction = vn_above_face(vn_jittered(each), face_normal);
        vec3 albedo, stopped = vn_trace_shadow(origin, direction, vn_endless, albedo);
        float grey = (stopped.r + stopped.g + stopped.b) / 3.0, share = each.solid_angle * facing;
        vn_note_occluded(direction, share * grey);

        // The lobe around the mirror direction is the cosine to the 8th power. Its floor lets the other
        // directions speak where none falls inside it.
        float lobe = max(dot(mirror, each.direction), 0.0);
        lobe *= lobe;
        lobe *= lobe;
        lobe = (lobe * lobe + 1e-4) * min(8.0 * facing, 1.0);
        // Only ratios of the light matter here, and a colour that has none needs some too.
        vec3 arriving = each.solid_angle * (each.radiance * vn_sky.inverse_mean + 1e-4);
        vec4 weighed = vec4(arriving * facing, (arriving.r + arriving.g + arriving.b) * lobe);
        light += weighed;
        sky += share;
        sums[0] += weighed * vec4(stopped, grey);
        sums[1] += vec4(albedo * each.occluder_light, 1.0) * (share * grey);
        sums[2].rgb += albedo * (share * grey);
    }
    vec4 occluders = sums[1] / sky;
    return mat2x4(sums[0] / light, vec4(vn_estimate_bounce(occluders, sums[2].rgb / max(sums[1].a, 1e-9)), occluders.a));
}
