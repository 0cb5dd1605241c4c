// Follows each pixel's ray through solid glass and liquids. It starts just in front of the surface that is seen. That
// surface's own material has chosen a facet there, and shades what the surface reflects and tints. At each later
// surface of a volume, the path is either reflected or refracted, by chance.
#include <host/facets.glsl>
#include <host/rays/layers.glsl>
#include <host/rays/media.glsl>
#include <host/rays/random.glsl>
#include <host/rays/smooth_normal.glsl>

uniform float vn_hue;           // of this set's light, for dispersion
uniform float vn_ground_height; // far below, if there is no ground

const int vn_max_crossings = 16;
// Surfaces touch if they are this much of a step apart.
const float vn_contact = 2e-3;
// A lamp's faint reflection would be noisy if few paths took it. So the first choices take it more often.
const float vn_least_chance = 0.25;
const int vn_favoured_choices = 2;

struct VnPath {
    vec3 position;
    VnArrival arrival;
    VnMedia media;
    float chance; // from 0 up to 1; it is stretched back to that range after each choice
    int crossings, choices;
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

bool vn_chooses_reflection(inout VnPath path, float reflectance) {
    if (path.crossings == 0 || reflectance >= 1.0)
        return reflectance >= 1.0;
    float share = path.choices++ < vn_favoured_choices ? max(reflectance, vn_least_chance) : reflectance;
    bool reflects = path.chance < share;
    path.arrival.throughput *= reflects ? reflectance / share : (1.0 - reflectance) / (1.0 - share);
    path.chance = min(reflects ? path.chance / share : (path.chance - share) / (1.0 - share), 0.9999);
    return reflects;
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
    VnFacets facets = vn_facets(-arriving, vn_smooth_normal_of_hit(found.hit, face_normal, arriving), roughness * roughness);
    vec3 facet = path.crossings == 0 ? vn_unit(lobe.ray - arriving) : vn_visible_facet(facets, vec2(vn_random(), vn_random()));

    path.arrival = vn_absorbed(path, found.reach);
    path.arrival.width = vn_width_after(path.arrival, found.reach);
    bool bends = abs(ratio - 1.0) > 1e-4;
    bool reflects = bends && vn_chooses_reflection(path, vn_fresnel(abs(dot(arriving, facet)), ratio));
    if (reflects) {
        path.position = vn_start_after(path.position, arriving, min(next.entry.reach, next.exit.reach), face_normal);
        path.arrival.direction = vn_keep_to_side(reflect(arriving, facet), face_normal);
        path.arrival.is_reflected = true;
    } else {
        path.position += arriving * max(found.reach, leaves ? next.exit.reach : 0.0);
        path.position -= face_normal * (2e-6 * dot(abs(path.position), vec3(1.0)));
        path.arrival.direction = bends ? vn_keep_to_side(vn_unit(refract(arriving, facet, ratio)), -face_normal) : arriving;
        path.arrival.throughput *= enters && path.crossings > 0 ? next.admitted : vec3(1.0);
        path.media = beyond;
    }
    // A facet turns a refracted ray by 1 - ratio times its slope, where it turns a reflected one by twice that.
    path.arrival.alpha = min(length(vec2(path.arrival.alpha, roughness * roughness * (reflects ? 1.0 : 0.5 * (1.0 - ratio)))), 1.0);
    path.crossings++;
    return !reflects;
}

// The place in the picture that shows the ground or the sky where a path ends, packed. Zero if there is none.
uint vn_place_of_backdrop(VnPath path) {
    vec3 direction = path.arrival.direction;
    float to_ground = (vn_ground_height - path.position.y) / min(direction.y, -1e-20);
    vec4 clip = vn_view.clip_from_world * (to_ground < 1e18 ? vec4(path.position + direction * max(to_ground, 0.0), 1.0) :
                                           vn_view.perspective > 0.0 ? vec4(direction, 0.0) : vec4(path.position, 1.0));
    return clip.w > max(abs(clip.x), abs(clip.y)) ? packUnorm2x16(clip.xy / clip.w * 0.5 + 0.5) : 0u;
}

VnLayer vn_follow(ivec2 pixel, VnRayReceiver start, VnLobe lobe) {
    // Over the sets, a pixel's chances are spread evenly.
    vn_begin_random(pixel, 0.0);
    float chance = fract(vn_random() + float(bitfieldReverse(uint(vn_frame.set_number) - 1u) >> 8) / 16777216.0);
    vn_begin_random(pixel, vn_frame.set_number);
    VnArrival first = VnArrival(-vn_toward_eye(start.position), vn_start_width(start), lobe.spread, 0.0, vec3(1.0), false, false);
    VnPath path = VnPath(start.position, first, VnMedia(vn_air, vn_air), chance, 0, 0, -1);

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
    path.arrival.has_layers = before.arrival.has_layers = layers > 0;
    if (chosen.hit.object >= 0)
        return vn_layer_at(chosen, before.position, vn_absorbed(before, chosen.reach),
                           vn_smooth_normal_of_hit(chosen.hit, vn_face_normal_of(chosen), before.arrival.direction));
    VnLayer none = vn_no_layer(min(travelled, vn_endless), path.arrival);
    none.hit.y = vn_place_of_backdrop(path);
    return none;
}
