// Follows each pixel's reflected ray, straight through all that is see-through.
#include <host/rays/layers.glsl>

VnLayer vn_follow(ivec2 pixel, VnRayReceiver start, VnLobe lobe) {
    VnRay ray = vn_begin_ray(start.position, lobe.ray, vn_ray_visible);
    VnSurfacesMet met = VnSurfacesMet(vn_nothing_found, vn_nothing_found, vn_nothing_found);
    while (vn_next_hit(ray))
        vn_note_surface(ray, met);
    VnArrival arrival = VnArrival(lobe.ray, vn_start_width(vn_lobes, start), lobe.spread, lobe.roughness * lobe.roughness, vec3(1.0),
                                  met.nearest.reach < met.solid.reach, true);
    VnFound chosen = vn_layer == 0 ? met.solid : vn_layer == 1 ? met.nearest : met.second;
    if (chosen.hit.object < 0 || chosen.reach > met.solid.reach)
        return vn_no_layer(met.solid.reach, arrival);
    return vn_layer_at(chosen, start.position, arrival, vn_face_normal_of(chosen));
}
