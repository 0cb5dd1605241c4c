// Most of a wide lobe's light may come from a sun or a lamp in the sky, which the lobe's own ray seldom passes
// near. So a second ray goes toward the sky's bright part. It is picked among the samples of sky_samples.glsl.
#include <host/rays/lobe.glsl>
#include <host/rays/sky.glsl>

struct VnBrightPick {
    float chance; // from 0 up to 1; it is stretched back to that range after each use
    vec3 direction;
    float bright, whole; // the light of the samples so far
};

void vn_offer(inout VnBrightPick pick, VnSkySample each) {
    float light = dot(vn_bright_part(each.radiance), vec3(each.weight));
    pick.whole += dot(each.radiance, vec3(each.weight));
    pick.bright += light;
    float share = light / max(pick.bright, 1e-30);
    bool is_picked = pick.chance < share;
    pick.direction = is_picked ? each.direction : pick.direction;
    pick.chance = min(is_picked ? pick.chance / share : (pick.chance - share) / (1.0 - share), 0.9999);
}

// The share of the sky's light that reaches a lobe, given the share that comes along its own ray.
float vn_sky_visibility(ivec2 pixel, VnRayReceiver start, VnLobe lobe, float along_ray) {
    const float least_roughness = 0.15;
    if (!start.exists || lobe.roughness < least_roughness)
        return along_ray;
    vec3 view = vn_toward_eye(start.position), up = start.face_normal;
    VnFacets facets = vn_facets(view, vn_unit(view + lobe.mirror), lobe.roughness * lobe.roughness);
    VnBrightPick pick = VnBrightPick(vn_point_of_pixel(pixel).x, lobe.ray, 0.0, 1e-30);
    for (int i = 0; i < vn_facet_sample_count; i++)
        vn_offer(pick, vn_sample_by_facets(facets, up, 1.0, i));
    for (int i = 0; i < vn_sky_sample_count; i++)
        vn_offer(pick, vn_sample_by_sky(facets, up, i));
    vec3 direction = vn_keep_to_side(pick.direction, up), albedo;
    vec3 stopped = vn_trace_shadow(start.position, vn_above_face(direction, up), vn_endless, albedo);
    return mix(along_ray, 1.0 - max(stopped.r, max(stopped.g, stopped.b)), pick.bright / pick.whole);
}
