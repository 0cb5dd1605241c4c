// Starts a new ray wherever a ray has met a mirror. The first image gets its start, and the second its lobe.
#include <host/facets.glsl>
#include <host/rays/arrival.glsl>
#include <host/rays/lobe.glsl>
#include <host/rays/smooth_normal.glsl>
#include <host/screen/compute.glsl>

uniform usampler2D vn_hits, vn_hit_receivers, vn_arrivals;
uniform int vn_mirror_flag; // objects that have it count as mirrors

void main() {
    if (!vn_is_in_target())
        return;
    ivec2 pixel = vn_pixel();
    VnHit hit = vn_unpack_hit(texelFetch(vn_hits, pixel, 0));
    bool is_hit = hit.object >= 0;
    hit = is_hit ? hit : VnHit(0, 0, vec2(0.0));
    uvec4 start = texelFetch(vn_hit_receivers, pixel, 0);
    VnArrival arrival = vn_unpack_arrival(texelFetch(vn_arrivals, pixel, 0));
    int record = vn_record_of(hit.object);
    vec3 face_normal = vn_unpack_receiver(start).face_normal;
    VnSmooth surface = vn_smooth_at(hit, face_normal, arrival.direction);
    // No blur joins these rays, so they stray only where sets are averaged.
    float roughness = vn_look_of(record).roughness;
    VnFacets facets = vn_facets(-arrival.direction, surface.normal, roughness * roughness * vn_frame.is_refining);
    vec3 ray = vn_keep_to_side(reflect(arrival.direction, vn_visible_facet(facets, vn_point_of_pixel(pixel.yx))), face_normal);
    vn_store_first(is_hit && (vn_shape_of(record).flags & vn_mirror_flag) != 0 ? start : uvec4(0u));
    float spread = min(vn_cone_angle(arrival) + 2.0 * surface.curvature * arrival.width, 1.0);
    vn_store_second(vn_pack_lobe(VnLobe(ray, ray, roughness, spread, 0.0)));
}
