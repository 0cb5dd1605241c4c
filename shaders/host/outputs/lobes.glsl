// The lobe that each pixel of a glossy surface asks vn_reflection for, and one ray within it.
#include <host/facets.glsl>
#include <host/rays/lobe.glsl>

layout(location = 0) out uvec4 vn_start;
layout(location = 1) out uvec4 vn_lobe_texel;

void vn_write_output(VnFragment f) {
    vec3 view = vn_toward_eye(f.position), mirror = vn_asked_direction;
    vec3 smooth_mirror = reflect(-view, f.surface.geometric_normal);
    float spread = min(max(length(dFdx(smooth_mirror)), length(dFdy(smooth_mirror))), 1.0);
    // One ray for each pixel would sparkle on a bevel, unless it is one of many sets. So a tight curve counts
    // as too rough to trace.
    float curvature = max(length(vn_normal_change[0]) / length(vn_position_change[0]),
                          length(vn_normal_change[1]) / length(vn_position_change[1]));
    float tightness = vn_frame.is_refining > 0.0 ? 0.0 : smoothstep(0.08, 0.16, curvature * vn_pixel_size(f.position));
    vn_asked_roughness = max(vn_asked_roughness, tightness * vn_frame.max_traced_roughness);
    vec3 normal = vn_unit(view + mirror);
    vec3 ray = reflect(-view, vn_visible_facet(vn_facets(view, normal, vn_asked_roughness * vn_asked_roughness), vn_point_of_pixel(ivec2(gl_FragCoord.xy))));
    // A ray that points into the surface would meet the next facet, and come back out.
    ray -= f.face_normal * (2.0 * min(dot(ray, f.face_normal), 0.0));

    bool is_traced = mirror != vec3(0.0) && vn_asked_roughness < vn_frame.max_traced_roughness;
    vn_start = is_traced ? vn_pack_seen_receiver(f.position, normal, f.face_normal) : uvec4(0u);
    vn_lobe_texel = vn_pack_lobe(VnLobe(ray, mirror, vn_asked_roughness, spread, vn_view_depth(f.position)));
    vn_alpha_test(f);
}
