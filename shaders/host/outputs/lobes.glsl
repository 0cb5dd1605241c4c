// The lobe that each pixel of a glossy surface asks vn_reflection for, or that of a volume's own facets, and one ray
// within it.
#include <host/facets.glsl>
#include <host/rays/lobe.glsl>

layout(location = 0) out uvec4 vn_start;
layout(location = 1) out uvec4 vn_lobe_texel;

vec3 vn_ray_of_lobe(vec3 view, vec3 normal, float alpha) {
    VnFacets facets = vn_facets(view, normal, alpha);
    return reflect(-view, vn_visible_facet(facets, vn_point_of_pixel(ivec2(gl_FragCoord.xy))));
}

// The angle between the directions in which neighbouring pixels reflect.
float vn_mirror_spread(VnFragment f, vec3 view) {
    vec3 mirror = reflect(-view, f.surface.geometric_normal);
    return min(max(length(dFdx(mirror)), length(dFdy(mirror))), 1.0);
}

#ifdef VN_RECORDS_LOBE
void vn_write_output(VnFragment f) {
    vec3 view = vn_toward_eye(f.position), mirror = vn_asked_direction, normal = vn_unit(view + mirror);
    float curvature = max(length(vn_normal_change[0]) / length(vn_position_change[0]),
                          length(vn_normal_change[1]) / length(vn_position_change[1]));
    float roughness = vn_roughness_to_trace(vn_asked_roughness, curvature * vn_pixel_size(f.position));
    // A ray that points into the surface would meet the next facet, and come back out.
    vec3 ray = vn_keep_to_side(vn_ray_of_lobe(view, normal, roughness * roughness), f.face_normal);

    bool is_traced = mirror != vec3(0.0) && roughness < vn_frame.max_traced_roughness;
    vn_start = is_traced ? vn_pack_seen_receiver(f.position, normal, f.face_normal) : uvec4(0u);
    vn_lobe_texel = vn_pack_lobe(VnLobe(ray, mirror, roughness, vn_mirror_spread(f, view), vn_view_depth(f.position)));
    vn_alpha_test(f);
}
#else
// The ray is the mirror direction of the facet that refracts. Glass spreads neighbouring rays about a quarter as
// much as a mirror does.
void vn_write_output(VnFragment f) {
    vec3 view = vn_toward_eye(f.position);
    vec3 normal = dot(f.surface.normal, view) > 0.0 ? f.surface.normal : f.face_normal;
    float roughness = clamp(f.surface.roughness, 0.0, 1.0), spread = 0.25 * vn_mirror_spread(f, view);
    vn_start = vn_pack_seen_receiver(f.position, normal, f.face_normal);
    vec3 ray = vn_ray_of_lobe(view, normal, vn_alpha_of_volume(roughness, true));
    vn_lobe_texel = vn_pack_lobe(VnLobe(ray, reflect(-view, normal), roughness, spread, vn_view_depth(f.position)));
    vn_alpha_test(f);
}
#endif
