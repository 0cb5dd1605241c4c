// The lobe that each pixel of a glossy surface asks vn_reflection for, and one ray within it.
#include <host/rays/lobe.glsl>

layout(location = 0) out uvec4 vn_start;
layout(location = 1) out uvec4 vn_lobe_texel;

// Each square of 4 by 4 pixels takes one point from each of 16 parts of the unit square. In the sets that
// refine, the parts are dealt out anew, and the points vary within them. Otherwise the outermost points,
// which would each show as an image of their own, are drawn in a little.
vec2 vn_point_of_pixel() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    ivec2 low = pixel & 1, high = pixel >> 1 & 1;
    float part = float((8 * (low.x ^ low.y) + 4 * low.y + 2 * (high.x ^ high.y) + high.y + 7 * int(vn_frame.set_number)) & 15);
    if (vn_frame.is_refining == 0.0)
        return vec2((part + 0.5) / 17.5, part * 0.618034);
    vec2 within = fract(vec2(pixel >> 2) * mat2(0.7548777, 0.5698403, 0.4142136, 0.7320508) +
                        (part + 16.0 * vn_frame.set_number) * vec2(0.618034, 0.3247180));
    return vec2((part + within.x) / 16.0, part * 0.618034 + within.y);
}

// A normal of GGX's facets that the eye sees, by the spherical caps of Dupuy and Benyoub (2023).
vec3 vn_visible_facet(vec3 view, vec3 normal, float alpha, vec2 square) {
    vec3 right = vn_unit(cross(normal, abs(normal.x) < 0.8 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0)));
    mat3 axes = mat3(right, cross(normal, right), normal);
    vec3 stretch = vec3(alpha, alpha, 1.0), stretched = vn_unit(view * axes * stretch);
    float height = (1.0 - square.x) * (1.0 + stretched.z) - stretched.z, angle = 6.2831853 * square.y;
    vec3 on_cap = vec3(vec2(cos(angle), sin(angle)) * sqrt(max(1.0 - height * height, 0.0)), height);
    return vn_unit(axes * ((on_cap + stretched) * stretch));
}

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
    vec3 ray = reflect(-view, vn_visible_facet(view, normal, vn_asked_roughness * vn_asked_roughness, vn_point_of_pixel()));
    // A ray that points into the surface would meet the next facet, and come back out.
    ray -= f.face_normal * (2.0 * min(dot(ray, f.face_normal), 0.0));

    bool is_traced = mirror != vec3(0.0) && vn_asked_roughness < vn_frame.max_traced_roughness;
    vn_start = is_traced ? vn_pack_seen_receiver(f.position, normal, f.face_normal) : uvec4(0u);
    vn_lobe_texel = vn_pack_lobe(VnLobe(ray, mirror, vn_asked_roughness, spread, vn_view_depth(f.position)));
    vn_alpha_test(f);
}
