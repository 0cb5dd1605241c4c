// Indirect light, by path tracing. Beyond the first surface, every surface is taken to be matte, with the
// colour and the emission of its surface map.
#include <host/lights.glsl>
#include <host/rays/random.glsl>
#include <host/rays/sky.glsl>

const int vn_max_bounces = 12;
// In multiples of white. Anything brighter would show as fireflies.
const float vn_max_reflected = 8.0, vn_max_emitted = 64.0;

// A point of the unit square as a direction, with a density that follows the cosine.
vec3 vn_cosine_direction(vec3 normal, vec2 square) {
    float height = 2.0 * square.x - 1.0, angle = 6.2831853 * square.y;
    return normalize(normal + 0.999 * vec3(vec2(cos(angle), sin(angle)) * sqrt(1.0 - height * height), height));
}

// Adds a candidate to a running total, and tells whether it replaces the one that was picked so far. Each
// ends up picked in proportion to its light.
bool vn_is_picked(vec3 light, inout float total) {
    float weight = light.r + light.g + light.b;
    total += weight;
    return vn_random() * total < weight;
}

// A path begins along one of the rays that the sky's light could not take. So no path is wasted on the open
// sky, and the share of it that is occluded, which is known well, scales the result.
vec3 vn_first_direction = vec3(0.0, 1.0, 0.0);
float vn_occluded_total = 0.0;

void vn_note_occluded(vec3 direction, float share) {
    vn_first_direction = vn_is_picked(vec3(share), vn_occluded_total) ? direction : vn_first_direction;
}

// The sky is taken in two parts. A path finds the dim part when it escapes.
vec3 vn_dim_sky(vec3 direction) { return min(vn_unoccluded_reflection(direction, 0.0), vn_sky.dim_limit); }

// How far a shadow ray toward one of the scene's lights must go. It is zero if the light casts no shadow.
float vn_shadow_reach(vec3 position, Light light, int number) {
#ifdef VN_SHADOWS
    if (number < VN_DIRECTIONAL_LIGHTS)
        return number < vn_max_suns && vn_shadows.suns[min(number, vn_max_suns - 1)].cascades[0].width > 0.0 ? vn_endless : 0.0;
    int lamp = vn_lamp_of_light(number);
    return lamp < 0 ? 0.0 : distance(position, light.position.xyz) - vn_shadows.lamp_views[2 * max(lamp, 0)].near;
#else
    return 0.0;
#endif
}

// A path would seldom find the rest of the sky, such as a sun, and never a light. So each surface picks
// one of all those, and sends a shadow ray toward it.
vec3 vn_direct_light(vec3 position, vec3 normal, int group) {
    vec3 direction = normal, color = vec3(0.0), albedo;
    float total = 0.0, reach = vn_endless;
    for (int i = 0; i < vn_sky_group_size; i++) {
        VnSkyDirection each = vn_sky.directions[group * vn_sky_group_size + i];
        // A group's directions share the sphere's 4 pi, and light is irradiance over pi.
        vec3 excess = vn_bright_part(each.radiance) * (each.solid_angle * 4.0 / float(vn_sky_group_size));
        if (vn_is_picked(excess * max(dot(each.direction, normal), 0.0), total)) {
            direction = vn_jittered(each);
            color = excess;
        }
    }
    int count = vn_light_count(position);
    for (int i = 0; i < count; i++) {
        int number = vn_light_number(position, i);
        Light light = vn_unshadowed_light(position, number);
        if (vn_is_picked(light.color * max(dot(light.direction, normal), 0.0), total)) {
            direction = light.direction;
            color = light.color;
            reach = vn_shadow_reach(position, light, number);
        }
    }
    if (total <= 0.0)
        return vec3(0.0);
    return color * (total / (color.r + color.g + color.b)) * (1.0 - vn_trace_shadow(position, direction, reach, albedo));
}

// Moves a path on to the nearest surface that stops it. What is half clear stops half of the paths, unless
// the path is known to stop.
bool vn_advance(inout vec3 position, inout vec3 normal, vec3 direction, bool must_stop, out VnHit hit) {
    VnRay ray = vn_begin_ray(position, direction, vn_ray_blocks_light);
    int flags = 0;
    float chance = vn_random();
    hit = VnHit(-1, 0, vec2(0.0));
    while (vn_next_hit(ray)) {
        chance = fract(chance + 0.618034); // another for each surface
        if (dot(vn_opacity_met(ray), vec3(1.0 / 3.0)) > (must_stop ? 0.0 : 0.999 * chance)) {
            hit = ray.hit;
            flags = ray.flags;
            normal = ray.local_normal;
            ray.reach = ray.distance;
        }
    }
    if (hit.object < 0)
        return false;
    normal = vn_normal_of_hit(hit.object, flags, normal);
    position = vn_start_after(position, direction, ray.reach, normal);
    return true;
}

// After vn_trace_sky: one estimate of the mean radiance of a point's occluders, exposed.
vec3 vn_trace_path(vec3 position, int group) {
    vec3 sum = vec3(0.0), weight = vec3(1.0), direction = vn_first_direction, normal = direction;
    VnHit hit;
    bool goes_on = vn_occluded_total > 0.0;
    for (int bounce = 0; goes_on && bounce < vn_max_bounces; bounce++) {
        if (!vn_advance(position, normal, direction, bounce == 0, hit)) {
            sum += bounce > 0 ? weight * min(vn_expose(vn_dim_sky(direction)), vn_max_emitted) : vec3(0.0);
            break;
        }
        // Only the sets that refine have surface maps of everything.
        VnSurfaceTexel surface = vn_frame.is_refining > 0.0 ? vn_surface_at(hit) : vn_unpack_surface(vn_mean_surface(vn_record_of(hit.object)));
        vec3 arriving = vn_direct_light(position, normal, group);
        sum += weight * (min(vn_expose(surface.emission), vn_frame.is_refining > 0.0 ? vn_max_emitted : vn_max_reflected) + min(vn_expose(surface.albedo * arriving), vn_max_reflected));
        // Russian roulette: a dim path mostly ends, and otherwise counts for more.
        weight *= surface.albedo;
        float chance = min(2.0 * max(weight.r, max(weight.g, weight.b)), 1.0);
        goes_on = vn_random() < chance;
        weight /= max(chance, 1e-9);
        direction = vn_cosine_direction(normal, vec2(vn_random(), vn_random()));
    }
    return sum;
}
