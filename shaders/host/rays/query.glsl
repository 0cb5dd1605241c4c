// Finds the triangles that a ray meets, one after another and in no particular order:
//
//     VnRay ray = vn_begin_ray(origin, direction, vn_ray_blocks_light);
//     while (vn_next_hit(ray))
//         ray.reach = ray.distance; // from here on, only nearer triangles count
//
// Every loop here tests at its top. Otherwise Mesa 22's llvmpipe may give a pixel that has left the loop the
// values of a later round, which its neighbours went on to.
#include <host/fresnel.glsl>
#include <host/rays/scene.glsl>

// ---- Walking one BVH, as mesh/bvh.h lays it out ----

struct VnWalk {
    int address;
    vec3 scale, offset; // from a place on the BVH's grid to a distance along the ray
    ivec3 near_shifts;  // where in its words the sides of a box are that the ray enters by
    float grid_step;
};

VnWalk vn_begin_walk(int bvh, vec3 origin, vec3 direction) {
    vec4 grid = vn_ray_numbers(bvh);
    vec3 size = abs(direction);
    vec3 slowness = 1.0 / max(size, 1e-12 * (size.x + size.y + size.z));
    bvec3 falls = lessThan(direction, vec3(0.0));
    slowness = mix(slowness, -slowness, falls);
    return VnWalk(bvh + 1, grid.w * slowness, (grid.xyz - origin) * slowness, 16 * ivec3(falls), grid.w);
}

// The texel of the next item whose boxes the ray passes through. Its w is zero after the last.
ivec4 vn_next_item(inout VnWalk walk, float reach) {
    ivec4 texel = vn_ray_words(walk.address);
    while (texel.w > 0) {
        vec3 entries = vec3(texel.xyz >> walk.near_shifts & 0xffff) * walk.scale + walk.offset;
        vec3 exits = vec3(texel.xyz >> (16 - walk.near_shifts) & 0xffff) * walk.scale + walk.offset;
        // On llvmpipe, comparisons that do not wait for each other are much quicker than min and max.
        bool misses = any(bvec4(any(greaterThan(entries, exits.yzx)), any(greaterThan(entries, exits.zxy)),
                                any(lessThan(exits, vec3(0.0))), any(greaterThan(entries, vec3(reach)))));
        walk.address += misses ? texel.w : 1;
        texel = vn_ray_words(walk.address);
    }
    walk.address++;
    return texel;
}

// ---- The ray ----

struct VnRay {
    vec3 origin, direction;
    float reach;
    int wanted; // it meets the objects that have this flag

    // The last triangle that it met.
    VnHit hit;
    float distance;
    int flags;         // of that object
    int color;         // of one of its vertices, packed
    vec3 local_normal; // on the side that the ray meets; of any length
    bool is_front;

    VnWalk objects, triangles;
    bool is_in_object;
    vec3 local_origin, local_direction;
    int first_vertex;
};

const float vn_endless = 1e30;

VnRay vn_begin_ray(vec3 origin, vec3 direction, int wanted) {
    VnWalk objects = vn_begin_walk(vn_objects_bvh(), origin, direction);
    return VnRay(origin, direction, vn_endless, wanted, VnHit(-1, 0, vec2(0.0)), 0.0, 0, 0, direction, true, objects,
                 objects, false, origin, direction, 0);
}

// Triangles overlap by this much of their size, so that no ray passes between two of them.
const float vn_edge_overlap = 2e-5;
// In steps of a mesh's grid. A ray that starts this near to a triangle's plane starts on that triangle.
const float vn_start_tolerance = 0.05;

// The test of Moeller and Trumbore.
bool vn_meets_triangle(inout VnRay ray, ivec4 item) {
    ivec4 first = vn_ray_words(ray.first_vertex + item.x);
    vec3 a = intBitsToFloat(first.xyz), to_origin = ray.local_origin - a;
    vec3 ab = vn_ray_numbers(ray.first_vertex + item.y).xyz - a, ac = vn_ray_numbers(ray.first_vertex + item.z).xyz - a;
    vec3 normal = cross(ab, ac), across = cross(to_origin, ray.local_direction);
    float height = dot(to_origin, normal), scale = -1.0 / dot(ray.local_direction, normal);
    vec2 weights = vec2(dot(ac, across), -dot(ab, across)) * scale;
    ray.hit.triangle = ~item.w;
    ray.hit.barycentrics = weights;
    ray.distance = height * scale;
    ray.color = first.w;
    ray.local_normal = height > 0.0 ? normal : -normal;
    ray.is_front = (height > 0.0) != ((ray.flags & vn_ray_clockwise) != 0);
    return min(min(weights.x, weights.y), 1.0 - weights.x - weights.y) >= -vn_edge_overlap && ray.distance > 0.0 &&
           ray.distance < ray.reach && (ray.is_front || (ray.flags & vn_ray_one_sided) == 0) &&
           abs(height) > vn_start_tolerance * ray.triangles.grid_step * dot(abs(normal), vec3(1.0));
}

void vn_enter_object(inout VnRay ray, ivec4 item) {
    ray.hit.object = ~item.w;
    ray.first_vertex = item.y;
    ray.flags = item.z;
    mat3x4 local_from_world = (item.z & vn_ray_captured) != 0 ? mat3x4(1.0) : vn_local_from_world_of(vn_record_of(~item.w));
    ray.local_origin = vec4(ray.origin, 1.0) * local_from_world;
    ray.local_direction = vec4(ray.direction, 0.0) * local_from_world;
    ray.triangles = vn_begin_walk(item.x, ray.local_origin, ray.local_direction);
}

// Once it has returned false, it must not be called again.
bool vn_next_hit(inout VnRay ray) {
    bool found = false, has_objects = true;
    while (has_objects && !found) {
        if (!ray.is_in_object) {
            ivec4 item = vn_next_item(ray.objects, ray.reach);
            has_objects = item.w != 0;
            ray.is_in_object = has_objects && (item.z & ray.wanted) != 0;
            if (ray.is_in_object)
                vn_enter_object(ray, item);
        }
        while (ray.is_in_object && !found) {
            ivec4 item = vn_next_item(ray.triangles, ray.reach);
            ray.is_in_object = item.w != 0;
            found = ray.is_in_object && vn_meets_triangle(ray, item);
        }
    }
    return found;
}

// A unit normal in world space, from the `local_normal` of a hit on an object with these flags.
vec3 vn_normal_of_hit(int object, int flags, vec3 local_normal) {
    local_normal /= max(dot(abs(local_normal), vec3(1.0)), 1e-37);
    bool is_in_world = (flags & vn_ray_captured) != 0;
    return normalize(is_in_world ? local_normal : mat3(vn_local_from_world_of(vn_record_of(object))) * local_normal);
}

// The share of each colour that the last triangle stops, where the ray met it. A volume's opacity is that of the
// whole way through, so it counts only where the ray enters. It includes what both sides of a slab reflect.
vec3 vn_opacity_met(VnRay ray) {
    if ((ray.flags & (vn_ray_see_through | vn_ray_has_holes)) == 0)
        return vec3(1.0);
    VnSurfaceTexel texel = vn_surface_at(ray.hit);
    if ((ray.flags & vn_ray_volume) == 0 || texel.admitted == vec3(0.0))
        return texel.opacity;
    int record = vn_record_of(ray.hit.object);
    float cosine = abs(dot(vn_normal_of_hit(ray.hit.object, ray.flags, ray.local_normal), vn_unit(ray.direction)));
    float passing = vn_slab_transmittance(cosine, vn_interior_of(record).a, vn_look_of(record).roughness);
    return ray.is_front ? 1.0 - (1.0 - texel.opacity) * passing : vec3(0.0);
}

// Where new rays may start from a hit. It lies a little back along the ray, where nothing can be, so
// it is never beyond a wall that stands at the hit.
vec3 vn_start_after(vec3 origin, vec3 direction, float reach, vec3 normal) {
    vec3 position = origin + direction * reach;
    float rounding = 1e-6 * dot(abs(position), vec3(1.0));
    return position + normal * rounding - direction * min(1e-4 * reach + 4.0 * rounding, 0.5 * reach);
}
