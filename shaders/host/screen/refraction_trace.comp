// Follows each pixel's path through solid glass and liquids, and finds one layer of what it meets.
#include <host/rays/glass_path.glsl>
#include <host/rays/in_picture.glsl>

// After many turns in curved glass, neighbouring pixels' rays go anywhere, and would show as speckles. So a wide cone
// counts as roughness, which blurs the sky and joins the pixels.
VnArrival vn_finished(VnArrival arrival, int layers) {
    const float widest_sharp_cone = 0.03;
    arrival.alpha = min(arrival.alpha + max(arrival.spread * vn_frame.filter_width - widest_sharp_cone, 0.0), 1.0);
    arrival.has_layers = layers > 0;
    return arrival;
}

VnLayer vn_follow(ivec2 pixel, VnRayReceiver start, VnLobe lobe) {
    vn_begin_random(pixel);
    VnArrival first = VnArrival(-vn_toward_eye(start.position), vn_start_width(vn_lobes, start), 0.0, 0.0, vec3(1.0), false, false);
    VnPath path = VnPath(start.position, first, VnMedia(vn_air, vn_air), 0, 0, vn_dim_choice_of_set(), -1);

    // The wanted surface, and the path as it was before its last step.
    VnFound chosen = vn_nothing_found;
    VnPath before = path;
    float travelled = 0.0;
    int layers = 0;
    bool goes_on = true;
    while (goes_on) {
        VnStep next = vn_look_ahead(path);
        VnSurfacesMet met = next.others;
        float to_volume = min(next.entry.reach, next.exit.reach), reach = min(to_volume, met.solid.reach);
        int count = int(met.nearest.reach < reach) + int(met.second.reach < reach);
        bool is_layer_here = vn_layer > layers && vn_layer <= layers + count;
        chosen = is_layer_here ? (vn_layer == layers + 1 ? met.nearest : met.second) : vn_nothing_found;
        layers += count;
        travelled += reach;
        before = path;
        // A solid that touches the volume is met if the path leaves there.
        bool is_turned_back = false;
        if (to_volume < vn_endless)
            is_turned_back = !vn_cross(path, next, lobe);
        bool is_stopped = met.solid.hit.object >= 0 && !is_turned_back;
        if (is_stopped && vn_layer == 0) {
            chosen = met.solid;
            before.arrival.throughput *= to_volume < vn_endless ? path.arrival.throughput / max(vn_absorbed(before, reach).throughput, 1e-20) : vec3(1.0);
        }
        goes_on = to_volume < vn_endless && !is_stopped && !is_layer_here && path.crossings < vn_max_crossings;
    }
    path.arrival = vn_finished(path.arrival, layers);
    before.arrival = vn_finished(before.arrival, layers);
    VnGlassSeen glass = VnGlassSeen((vec2(pixel) + 0.5) / vec2(textureSize(vn_lobes, 0)), lobe.depth);
    if (chosen.hit.object < 0) {
        path.arrival.throughput *= float(path.crossings < vn_max_crossings);
        VnLayer none = vn_no_layer(min(travelled, vn_endless), path.arrival);
        none.hit.y = vn_place_of_backdrop(path.position, path.arrival, glass);
        return none;
    }
    VnArrival arrival = vn_absorbed(before, chosen.reach);
    vec3 face_normal = vn_face_normal_of(chosen);
    VnLayer shown = vn_no_layer(travelled, arrival);
    if ((chosen.flags & vn_ray_see_through) == 0)
        shown.hit.y = vn_place_of_surface(before.position + arrival.direction * chosen.reach, face_normal, arrival, glass);
    if (shown.hit.y != 0u)
        return shown;
    return vn_layer_at(chosen, before.position, arrival, vn_smooth_at(chosen.hit, face_normal, arrival.direction).normal);
}
