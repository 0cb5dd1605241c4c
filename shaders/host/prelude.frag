// What precedes a plugin's fragment source.
#ifdef VN_EVALUATION
// A triangle may be laid on the image either way round. Derivatives are made to look as they do from
// its front, so that the cross product of the two still points out of the surface.
#define dFdx(value) (dFdx(value) * (gl_FrontFacing ? 1.0 : -1.0))
#define dFdxFine(value) (dFdxFine(value) * (gl_FrontFacing ? 1.0 : -1.0))
#define dFdxCoarse(value) (dFdxCoarse(value) * (gl_FrontFacing ? 1.0 : -1.0))
#endif

#include <host/frame.glsl>
#define VN_VARYING in
#ifdef VN_HITS
#include <host/rays/plain_varyings.glsl>
#endif
#include <host/varyings.glsl>
#define vn_row0 vn_node_row0
#define vn_row1 vn_node_row1
#define vn_row2 vn_node_row2
#include <host/node.glsl>
#ifdef VN_HITS
#include <host/rays/hit.glsl>
#endif
#include <host/lights.glsl>
#include <host/textures.glsl>
#include <host/tonemap.glsl>
#include <host/scene_copy.glsl>
#include <host/repeats.glsl>

#ifdef VN_REPEATS
int vn_repeat_index() { return vn_repeat; }
#else
int vn_repeat_index() { return 0; }
#endif

#ifdef VN_BARYCENTRICS
vec3 vn_barycentric() { return vn_corner; }
#endif

struct Surface {
    vec3 position;
    vec3 view;
    vec3 geometric_normal;
    mat3 world_from_tangent;
    float handedness;
    bool mirrored_uv;
    bool front;
    vec2 uv;
    vec2 uv2;
    vec4 vertex_color;
    vec4 data;
    vec3 normal;
    float normal_variance;
    vec3 albedo;
    float alpha;
    float roughness, metallic, occlusion;
    vec3 emissive;
};

vec2 vn_uv(Texture t, Surface s) { return vn_transform_uv(t, t.vn_second_uv ? s.uv2 : s.uv); }

#ifdef VN_MASK
#include <host/cutout.glsl>
#endif

vec4 vn_sample(Texture t, Surface s) {
#ifdef VN_MASK
    if (vn_probing)
        return vn_probe_texel(t, vn_uv(t, s));
#endif
#if defined(VN_HITS)
    // Neighbouring pixels may have hit anywhere, so the ray's cone gives the mip level.
    vec2 step_size = vec2(t.vn_second_uv ? vn_hit_uv_sizes.y : vn_hit_uv_sizes.x, 0.0), zero = vn_transform_uv(t, vec2(0.0));
    return vn_sample_grad(t, vn_uv(t, s), vn_transform_uv(t, step_size) - zero, vn_transform_uv(t, step_size.yx) - zero);
#elif defined(VN_STEADY_MIPS)
#ifdef VN_EXTRAS
    vec2 unmoved = vn_transform_uv(t, t.vn_second_uv ? vn_uv1 : vn_uv0);
#else
    vec2 unmoved = vn_transform_uv(t, vn_uv0);
#endif
    return vn_sample_grad(t, vn_uv(t, s), dFdx(unmoved), dFdy(unmoved));
#else
    return vn_sample_at(t, vn_uv(t, s));
#endif
}

vec4 vn_sample_normal(Texture t, Surface s) {
    vec4 texel = vn_sample(t, s);
    vec3 n = texel.rgb * 2.0 - 1.0;
    if (t.vn_tangent_space && t.vn_transform >= 0)
        n.xy = mat2(vn_map_rows[max(t.vn_transform, 0) + 2]) * n.xy;
#ifdef VN_NO_NORMAL_MAPS
    n = vec3(0.0, 0.0, 1.0);
#endif
    return vec4(n, texel.a);
}

float vn_sample_variance(Texture t, Surface s) {
    Texture spreads = Texture(t.vn_spread_unit, -1, t.vn_transform, t.vn_second_uv, false,
                              true, vec4(0.0), t.vn_tiles);
    float spread = vn_sample(spreads, s).r;
    return spread * spread;
}

// With MSAA, the centre of a pixel may lie outside the triangle that is shaded there. On a narrow
// bevel the normal is then extrapolated to a direction that the bevel never has, and sparkles. So a
// covered point's normal replaces it where the two differ much. Elsewhere the centre's is kept, since
// its derivatives are smooth.
float vn_covered_share() {
    const float least_radians = 0.02, most_radians = 0.06;
    vec3 difference = vn_normal - vn_covered_normal;
    return smoothstep(least_radians * least_radians, most_radians * most_radians,
                      dot(difference, difference));
}

Surface vn_begin_surface() {
    Surface s;
#if defined(VN_HITS)
    s.front = vn_hit_is_front;
#elif defined(VN_DOUBLE_SIDED) && !defined(VN_EVALUATION)
    s.front = gl_FrontFacing;
#else
    s.front = true;
#endif
    float side = s.front ? 1.0 : -1.0;
    s.position = vn_position;
    s.view = vn_toward_eye(vn_position);
    vec3 normal = mix(vn_normal, vn_covered_normal, vn_covered_share());
    vec3 tangent = mix(vn_tangent, vn_covered_tangent, vn_covered_share());
    s.geometric_normal = side * vn_unit(normal);
    s.world_from_tangent = side * mat3(tangent, vn_handedness * cross(normal, tangent), normal);
    s.handedness = vn_handedness;
    s.mirrored_uv = vn_uv_sign < 0.0;
    s.uv = vn_uv0;
#ifdef VN_EXTRAS
    s.uv2 = vn_uv1;
    s.vertex_color = max(vn_color, 0.0); // an edge pixel's centre may lie outside its triangle
#else
    s.uv2 = vn_uv0;
    s.vertex_color = vec4(1.0);
#endif
    s.data = vn_data;
    s.normal = s.geometric_normal;
    s.normal_variance = 0.0;
    s.albedo = s.vertex_color.rgb;
    s.alpha = s.vertex_color.a;
    s.roughness = 0.5;
    s.metallic = 0.0;
    s.occlusion = 1.0;
    s.emissive = vec3(0.0);
    return s;
}

#include <host/fragment.glsl>
