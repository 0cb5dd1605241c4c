// Follows each pixel's reflected ray, and writes one of the surfaces that it meets. The first image
// gets its object plus 1, its triangle and its barycentrics, and the second gets it as a receiver. Where there is
// no such surface, the first has only the distance to the solid one, in z.
#include <host/frame.glsl>
#include <host/rays/lobe.glsl>
#include <host/rays/query.glsl>
#include <host/screen/compute.glsl>

uniform usampler2D vn_receivers, vn_lobes;
// 0 is the solid surface that stops the ray. 1 and 2 are the nearest see-through surfaces before that.
uniform int vn_layer;

struct VnFound {
    VnHit hit;
    float reach;
    int flags;
    vec3 local_normal;
};

void vn_trace(ivec2 pixel, inout uvec4 hit, inout uvec4 receiver) {
    VnRayReceiver start = vn_unpack_receiver(texelFetch(vn_receivers, pixel, 0));
    if (!start.exists)
        return;
    vec3 direction = vn_unpack_lobe(texelFetch(vn_lobes, pixel, 0)).ray;
    VnRay ray = vn_begin_ray(start.position, direction, vn_ray_visible);
    VnFound solid = VnFound(ray.hit, ray.reach, 0, direction), nearest = solid, second = solid;
    while (vn_next_hit(ray)) {
        VnFound found = VnFound(ray.hit, ray.distance, ray.flags, ray.local_normal);
        vec3 opacity = vn_opacity_met(ray);
        if (min(opacity.r, min(opacity.g, opacity.b)) > 0.99) {
            solid = found;
            ray.reach = ray.distance;
        } else if ((ray.flags & vn_ray_see_through) != 0 && (ray.is_front || (ray.flags & vn_ray_double_sided) != 0) &&
                   (opacity != vec3(0.0) || (ray.flags & vn_ray_has_holes) == 0) && ray.distance < second.reach) {
            second = ray.distance < nearest.reach ? nearest : found;
            nearest = ray.distance < nearest.reach ? found : nearest;
        }
    }
    VnFound chosen = vn_layer == 0 ? solid : vn_layer == 1 ? nearest : second;
    if (chosen.hit.object < 0 || chosen.reach > solid.reach) {
        hit.z = floatBitsToUint(solid.reach);
        return;
    }
    vec3 normal = vn_normal_of_hit(chosen.hit.object, chosen.flags, chosen.local_normal);
    hit = uvec4(chosen.hit.object + 1, chosen.hit.triangle, floatBitsToUint(chosen.hit.barycentrics));
    receiver = vn_pack_receiver(vn_start_after(start.position, direction, chosen.reach, normal), normal, normal);
}

void main() {
    uvec4 hit = uvec4(0u), receiver = uvec4(0u);
    if (vn_is_in_target())
        vn_trace(vn_pixel(), hit, receiver);
    vn_store_first(hit);
    vn_store_second(receiver);
}
