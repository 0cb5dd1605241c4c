// Functions that set a surface's normal from a texture. Those for whole normal maps return the
// map's alpha, which the core materials use as a specular mask.

// The frame is used as interpolated, not made orthonormal again: that is how bakers encode.
float vn_apply_tangent_map(inout Surface s, Texture t, float strength) {
    if (!vn_has(t))
        return 1.0;
    vec4 texel = vn_sample_normal(t, s);
    s.normal = s.world_from_tangent * vec3(texel.xy * strength, texel.z);
    s.normal_variance = vn_sample_variance(t, s) * strength * strength;
    return texel.a;
}

// Lays a detail normal over a base normal by reoriented normal mapping (Barre-Brisebois and Hill,
// "Blending in Detail", 2012): the detail is turned by the rotation that takes +Z to the base.
// Both are unit vectors in tangent space, and so is the result.
vec3 vn_blend_normals(vec3 base, vec3 detail) {
    vec3 halfway = vec3(base.xy, max(base.z + 1.0, 1e-4));
    vec3 opposite = vec3(-detail.xy, detail.z);
    return halfway * dot(halfway, opposite) / halfway.z - opposite;
}

// Blends a tangent-space detail map over the normal that the surface already has. `tiling`
// multiplies the detail map's UVs, and `strength` scales its X and Y.
void vn_apply_detail_map(inout Surface s, Texture t, float tiling, float strength) {
    if (!vn_has(t))
        return;
    Surface tiled = s;
    tiled.uv *= tiling;
    tiled.uv2 *= tiling;
    vec3 detail = vn_sample_normal(t, tiled).xyz * vec3(strength, strength, 1.0);

    // The frame is not orthonormal, so it takes its inverse to get back to tangent space. These
    // cross products are the rows of that inverse, times the determinant.
    mat3 frame = s.world_from_tangent;
    mat3 rows = mat3(cross(frame[1], frame[2]), cross(frame[2], frame[0]), cross(frame[0], frame[1]));
    vec3 base = (s.normal * rows) * (dot(rows[0], frame[0]) < 0.0 ? -1.0 : 1.0);

    s.normal = frame * vn_blend_normals(vn_unit(base), vn_unit(detail));
    s.normal_variance += vn_sample_variance(t, tiled) * strength * strength;
}

float vn_apply_object_map(inout Surface s, Texture t, mat3 local_from_texel) {
    if (!vn_has(t))
        return 1.0;
    vec4 texel = vn_sample_normal(t, s);
    s.normal = vn_normal_to_world(local_from_texel * texel.xyz) * (s.front ? 1.0 : -1.0);
    s.normal_variance = vn_sample_variance(t, s);
    return texel.a;
}

// The slope of the heights in red. `depth` is from white to black, as a share of the image's width,
// so repeating the image keeps the slopes.
void vn_apply_height_map(inout Surface s, Texture t, float depth) {
    if (!vn_has(t))
        return;
    vec2 at = vn_uv(t, s), size = vn_texture_size(t), origin = vn_transform_uv(t, vec2(0.0));
    float texels = max(1.0, 0.5 * min(length(dFdx(at) * size), length(dFdy(at) * size)));
    vec2 fall;
    for (int axis = 0; axis < 2; axis++) {
        vec2 way = vn_transform_uv(t, vec2(1 - axis, axis)) - origin;
        way *= texels / max(length(way * size), 1e-12);
        fall[axis] = vn_sample_at(t, at - way).r - vn_sample_at(t, at + way).r;
    }
    s.normal = s.world_from_tangent * vec3(depth * fall * size.x / (2.0 * texels), 1.0);
}

// How far `position` travels along the surface for one unit of U, and for one unit of V.
vec2 vn_distance_per_uv(vec3 position, vec2 uv) {
    vec3 across = dFdx(position), up = dFdy(position);
    vec2 uv_across = dFdx(uv), uv_up = dFdy(uv);
    float area = max(abs(uv_across.x * uv_up.y - uv_across.y * uv_up.x), 1e-30);
    return vec2(length(across * uv_up.y - up * uv_across.y), length(up * uv_across.x - across * uv_up.x)) / area;
}
