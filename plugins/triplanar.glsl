// Textures projected along three axes, for meshes with poor UVs or none

#include <veneer/pbr.glsl>

uniform vec3 color = vec3(1.0); // role(base_color) Base colour
uniform Texture diffuse;        // role(base_color_map) no_uvs Multiplies the colour
uniform Texture normal;         // role(normal_map) no_uvs Tangent-space normal map
uniform float strength = 1.0;   // role(normal_strength) Scales the normal map's X and Y
uniform Texture baked_normal;   // role(normal_map) The mesh's own normal map, read by its UVs
uniform float roughness = 0.7;  // role(roughness) range(0, 1) From a mirror to chalk
uniform Texture roughness_map;  // role(roughness_map) no_uvs Its green takes the place of that
uniform float metallic = 0.0;   // range(0, 1) 1 for bare metal
uniform float size = 1.0;       // range(0.000001, inf) Of one tile of the textures
uniform float sharpness = 6.0;  // range(1, 32) How narrow the blend between projections is
uniform int space = 0;          // choices(world, object) What the textures stay fixed to

// For the side that a normal faces along an axis: right, up and out, so that no image is mirrored.
mat3 side_frame(int axis, vec3 n) {
    vec3 out_of = vec3(0.0);
    out_of[axis] = n[axis] < 0.0 ? -1.0 : 1.0;
    vec3 up = axis == 1 ? vec3(0.0, 0.0, -out_of.y) : vec3(0.0, 1.0, 0.0);
    return mat3(cross(up, out_of), up, out_of);
}

vec4 projected(Texture t, vec2 uv, vec2 dx, vec2 dy) {
    vec2 at = vn_transform_uv(t, uv);
    return vn_sample_grad(t, at, vn_transform_uv(t, uv + dx) - at,
                          vn_transform_uv(t, uv + dy) - at);
}

void surface(inout Surface s) {
    bool local = space == 1;
    vn_apply_tangent_map(s, baked_normal, 1.0);
    vec3 p = (local ? (vn_local_from_world() * vec4(s.position, 1.0)).xyz : s.position) / size;
    vec3 n = local ? vn_unit(s.normal * mat3(vn_world_from_local())) : s.normal;
    vec3 weights = pow(max(abs(n), 1e-3), vec3(sharpness)) + 1e-20;
    weights /= weights.x + weights.y + weights.z;

    // Derivatives come from the position, since a side's UVs jump where it turns into its opposite.
    vec3 dx = dFdx(p), dy = dFdy(p), bent = vec3(0.0);
    vec4 texel = vec4(0.0);
    float rough = 0.0;
    for (int axis = 0; axis < 3; axis++) {
        mat3 frame = side_frame(axis, n);
        vec2 uv = (p * frame).xy, uv_dx = (dx * frame).xy, uv_dy = (dy * frame).xy;
        texel += weights[axis] * projected(diffuse, uv, uv_dx, uv_dy);
        rough += weights[axis] * projected(roughness_map, uv, uv_dx, uv_dy).g;
        // The map's slopes are added to the mesh's own.
        vec3 mapped = projected(normal, uv, uv_dx, uv_dy).xyz * 2.0 - 1.0, own = n * frame;
        bent += weights[axis] * (frame * (own * mapped.z + vec3(mapped.xy * strength, 0.0)));
    }
    s.albedo *= color * texel.rgb;
    s.alpha *= texel.a;
    s.roughness = vn_has(roughness_map) ? rough : roughness;
    s.metallic = metallic;
    if (vn_has(normal))
        s.normal = local ? vn_normal_to_world(bent) : bent;
}

vec3 shade(Surface s) { return vn_shade_pbr(s); }
