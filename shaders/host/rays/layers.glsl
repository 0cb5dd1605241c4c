// What the passes that follow each pixel's ray have in common. Each run of such a pass finds one layer. It writes
// that surface as a hit, as a receiver, and as the ray arrives there.
#include <host/frame.glsl>
#include <host/rays/arrival.glsl>
#include <host/rays/lobe.glsl>
#include <host/rays/query.glsl>
#include <host/screen/compute.glsl>

uniform usampler2D vn_receivers, vn_lobes; // where each ray starts, and its lobe
// 0 is the solid surface that stops the ray. 1 and 2 are the nearest see-through surfaces before that.
uniform int vn_layer;

struct VnFound {
    VnHit hit;
    float reach;
    int flags;
    vec3 local_normal;
};

const VnFound vn_nothing_found = VnFound(VnHit(-1, 0, vec2(0.0)), vn_endless, 0, vec3(0.0, 1.0, 0.0));

VnFound vn_last_found(VnRay ray) { return VnFound(ray.hit, ray.distance, ray.flags, ray.local_normal); }
vec3 vn_face_normal_of(VnFound found) { return vn_normal_of_hit(max(found.hit.object, 0), found.flags, found.local_normal); }

struct VnSurfacesMet {
    VnFound solid, nearest, second;
};

void vn_note_surface(inout VnRay ray, inout VnSurfacesMet met) {
    VnFound found = vn_last_found(ray);
    vec3 opacity = vn_opacity_met(ray);
    if (min(opacity.r, min(opacity.g, opacity.b)) > 0.99) {
        met.solid = found;
        ray.reach = ray.distance;
    } else if ((ray.flags & vn_ray_see_through) != 0 && (ray.is_front || (ray.flags & vn_ray_double_sided) != 0) &&
               (opacity != vec3(0.0) || (ray.flags & vn_ray_has_holes) == 0) && ray.distance < met.second.reach) {
        met.second = ray.distance < met.nearest.reach ? met.nearest : found;
        met.nearest = ray.distance < met.nearest.reach ? found : met.nearest;
    }
}

float vn_width_after(VnArrival arrival, float reach) { return arrival.width + vn_cone_angle(arrival) * min(reach, 1e18); }

struct VnLayer {
    uvec4 hit, receiver, arrival;
};

VnLayer vn_layer_at(VnFound found, vec3 origin, VnArrival arrival, vec3 normal) {
    vec3 face_normal = vn_face_normal_of(found);
    arrival.width = vn_width_after(arrival, found.reach);
    return VnLayer(vn_pack_hit(found.hit),
                   vn_pack_receiver(vn_start_after(origin, arrival.direction, found.reach, face_normal), normal, face_normal),
                   vn_pack_arrival(arrival));
}

VnLayer vn_no_layer(float reach, VnArrival arrival) {
    return VnLayer(uvec4(0u, 0u, floatBitsToUint(reach), 0u), uvec4(0u), vn_pack_arrival(arrival));
}

// The pass defines this.
VnLayer vn_follow(ivec2 pixel, VnRayReceiver start, VnLobe lobe);

void main() {
    VnLayer layer = VnLayer(uvec4(0u), uvec4(0u), uvec4(0u));
    ivec2 pixel = vn_pixel();
    VnRayReceiver start = vn_unpack_receiver(vn_is_in_target() ? texelFetch(vn_receivers, pixel, 0) : uvec4(0u));
    if (start.exists)
        layer = vn_follow(pixel, start, vn_unpack_lobe(texelFetch(vn_lobes, pixel, 0)));
    vn_store_first(layer.hit);
    vn_store_second(layer.receiver);
    vn_store_third(layer.arrival);
}
