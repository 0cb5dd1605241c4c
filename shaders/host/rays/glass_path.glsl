// A path through solid glass and liquids, one step at a time. It starts just in front of the surface that is seen. That
// surface's own material has chosen a facet there, and shades what the surface reflects and tints. At each later
// surface of a volume, the light divides, and the path takes one of the two ways.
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
        // The first surface's own material knows better than its surface map how clear it is.
        vec3 admitted = (ray.flags & vn_ray_volume) == 0 ? vec3(0.0) : path.crossings == 0 ? vec3(1.0) : vn_surface_at(ray.hit).admitted;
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
        path.arrival.throughput *= enters ? next.admitted : vec3(1.0);
        path.media = beyond;
    }
    // A slope turns a refracted ray by 1 - ratio times itself, and a reflected one by twice itself.
    float turning = reflects ? 2.0 : abs(1.0 - ratio);
    path.arrival.alpha = min(length(vec2(path.arrival.alpha, 0.5 * turning * roughness * roughness)), 1.0);
    path.arrival.spread = min(path.arrival.spread + turning * surface.curvature * path.arrival.width, vn_max_spread);
    path.crossings++;
    return !reflects;
}
