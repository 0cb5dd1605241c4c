// Follows each pixel's ray through solid glass and liquids. It starts just in front of the surface that is seen. That
// surface's own material has chosen a facet there, and shades what the surface reflects and tints. At each later
// surface of a volume, the light divides, and the path takes one of the two ways.
#include <host/rays/in_picture.glsl>
#include <host/rays/layers.glsl>
#include <host/rays/media.glsl>
#include <host/rays/scatter.glsl>
#include <host/rays/smooth_normal.glsl>

uniform float vn_hue; // of this run's light, for dispersion

// A path that is still trapped after so many surfaces goes straight on, and at last gives up.
const int vn_max_bends = 16, vn_max_crossings = 32;
const float vn_max_spread = 8.0; // which is the whole sky, even for the narrowest filter
// Surfaces touch if they are this much of a step apart.
const float vn_contact = 2e-3;
// A path takes the brighter way at all surfaces but one, which the sets that refine take turns at. Of 8 turns,
// 4 go to the first surfaces, and the others to the path that always takes the brighter way.
const int vn_turn_count = 8, vn_max_choices = 4;
const float vn_least_reflectance = 0.01; // that is worth a turn

struct VnPath {
    vec3 position;
    VnArrival arrival;
    VnMedia media;
    int crossings;
    int choices;    // how many it has made
    int dim_choice; // at which it takes the dimmer way; or negative
    int first_object;
};

// The nearest surfaces ahead: a volume's front and a volume's back, and the others.
struct VnStep {
    VnFound entry, exit;
    vec3 admitted; // at that entry
    VnSurfacesMet others;
};

VnStep vn_look_ahead(VnPath path) {
    VnRay ray = vn_begin_ray(path.position, path.arrival.direction, vn_ray_visible);
    VnStep next = VnStep(vn_nothing_found, vn_nothing_found, vec3(1.0), VnSurfacesMet(vn_nothing_found, vn_nothing_found, vn_nothing_found));
    float reach = vn_endless;
    while (vn_next_hit(ray)) {
        vec3 admitted = (ray.flags & vn_ray_volume) != 0 ? vn_surface_at(ray.hit).admitted : vec3(0.0);
        if (admitted == vec3(0.0)) {
            if (ray.distance < next.others.solid.reach)
                vn_note_surface(ray, next.others);
        } else if (ray.is_front && ray.distance < next.entry.reach) {
            next.entry = vn_last_found(ray);
            next.admitted = admitted;
        } else if (!ray.is_front && ray.distance < next.exit.reach) {
            next.exit = vn_last_found(ray);
        }
        reach = min(next.others.solid.reach, min(next.entry.reach, next.exit.reach)) * (1.0 + vn_contact);
        ray.reach = reach;
    }
    // An entry and an exit count together only if they are two volumes that touch.
    bool is_one_volume = next.entry.hit.object == next.exit.hit.object;
    if (next.entry.reach > reach || (is_one_volume && next.entry.reach > next.exit.reach))
        next.entry = vn_nothing_found;
    else if (is_one_volume)
        next.exit = vn_nothing_found;
    next.exit = next.exit.reach > reach ? vn_nothing_found : next.exit;
    next.others.solid = next.others.solid.reach > reach ? vn_nothing_found : next.others.solid;
    return next;
}

// The ray as it is after a straight run in its medium.
VnArrival vn_absorbed(VnPath path, float reach) {
    VnArrival arrival = path.arrival;
    arrival.throughput *= exp(-min(path.media.inner.extinction * min(reach, 1e18), 80.0));
    return arrival;
}

// Each 16 sets run through the turns forward and then backward. So the turns count alike in the picture, although
// a running mean gives its earlier sets more weight there.
int vn_dim_choice_of_set() {
    int place = int(vn_frame.set_number) - 1 & 2 * vn_turn_count - 1, turn = min(place, 2 * vn_turn_count - 1 - place);
    return turn % 2 == 1 ? turn / 2 : -1;
}

// Where there is no choice left, the brighter way stands for all of the light.
bool vn_chooses_reflection(inout VnPath path, float reflectance, float alpha) {
    float dim = min(reflectance, 1.0 - reflectance);
    if (path.crossings == 0)
        return reflectance >= 1.0;
    // A rough surface's rays are random anyway, and a blur joins them.
    if (vn_frame.is_refining > 0.0 && alpha > vn_least_rough_alpha)
        return vn_random() < reflectance;
    if (vn_frame.is_refining == 0.0 || dim < vn_least_reflectance || path.choices >= vn_max_choices)
        return reflectance > 0.5;
    float share = 1.0 / float(vn_turn_count - path.choices); // of the turns that get this far
    bool takes_dim = path.choices == path.dim_choice;
    path.arrival.throughput *= takes_dim ? dim / share : (1.0 - dim) / (1.0 - share);
    path.choices = takes_dim ? vn_max_choices : path.choices + 1;
    return takes_dim != reflectance > 0.5;
}

// Moves the path to the surface of a volume, and turns it there. Returns whether it has passed through.
bool vn_cross(inout VnPath path, VnStep next, VnLobe lobe) {
    bool enters = next.entry.hit.object >= 0, leaves = next.exit.hit.object >= 0;
    VnFound found = enters ? next.entry : next.exit;
    VnMedium left = vn_medium_of(max(next.exit.hit.object, 0), vn_hue);
    VnMedia beyond = leaves ? vn_left(path.media, left) : path.media;
    beyond = enters ? vn_entered(beyond, vn_medium_of(max(found.hit.object, 0), vn_hue)) : beyond;
    // A path that started within a volume learns of it only now.
    float ratio = (leaves && path.media.inner.material < 0 ? left.ior : path.media.inner.ior) / beyond.inner.ior;

    vec3 arriving = path.arrival.direction, face_normal = vn_face_normal_of(found);
    path.first_object = path.crossings == 0 ? found.hit.object : path.first_object;
    float roughness = found.hit.object == path.first_object ? lobe.roughness : vn_look_of(vn_record_of(found.hit.object)).roughness;
    VnSmooth surface = vn_smooth_at(found.hit, face_normal, arriving);
    VnFacets facets = vn_facets(-arriving, surface.normal, vn_alpha_of_volume(roughness, enters));
    VnScatter ways = path.crossings == 0 ? vn_scatter_at_facet(arriving, vn_unit(lobe.ray - arriving), ratio)
                                         : vn_scatter_at_facets(facets, ratio, vn_point_of_pixel(vn_pixel().yx));

    path.arrival = vn_absorbed(path, found.reach);
    path.arrival.width = vn_width_after(path.arrival, found.reach);
    bool bends = abs(ratio - 1.0) > 1e-4 && path.crossings < vn_max_bends;
    bool reflects = bends && vn_chooses_reflection(path, ways.reflectance, roughness * roughness);
    if (reflects) {
        path.position = vn_start_after(path.position, arriving, min(next.entry.reach, next.exit.reach), face_normal);
        path.arrival.direction = vn_keep_to_side(ways.reflected, face_normal);
        path.arrival.is_reflected = true;
    } else {
        path.position += arriving * max(found.reach, leaves ? next.exit.reach : 0.0);
        path.position -= face_normal * (2e-6 * dot(abs(path.position), vec3(1.0)));
        path.arrival.direction = bends ? vn_keep_to_side(ways.refracted, -face_normal) : arriving;
        path.arrival.throughput *= enters && path.crossings > 0 ? next.admitted : vec3(1.0);
        path.media = beyond;
    }
    // A slope turns a refracted ray by 1 - ratio times itself, and a reflected one by twice itself.
    float turning = reflects ? 2.0 : abs(1.0 - ratio);
    path.arrival.alpha = min(length(vec2(path.arrival.alpha, 0.5 * turning * roughness * roughness)), 1.0);
    path.arrival.spread = min(path.arrival.spread + turning * surface.curvature * path.arrival.width, vn_max_spread);
    path.crossings++;
    return !reflects;
}

// After many turns in curved glass, neighbouring pixels' rays go anywhere, and would show as speckles. So a wide cone
// counts as roughness, which blurs the sky and joins the pixels.
VnArrival vn_finished(VnArrival arrival, int layers) {
    const float widest_sharp_cone = 0.03;
    arrival.alpha = min(arrival.alpha + max(arrival.spread * vn_frame.filter_width - widest_sharp_cone, 0.0), 1.0);
    arrival.has_layers = layers > 0;
    return arrival;
}

VnLayer vn_follow(ivec2 pixel, VnRayReceiver start, VnLobe lobe) {
    vn_begin_random(pixel, vn_frame.set_number);
    VnArrival first = VnArrival(-vn_toward_eye(start.position), vn_start_width(start), 0.0, 0.0, vec3(1.0), false, false);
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
