// Applying normal maps, which return their alpha, the specular mask, and height maps.

// The frame is used as interpolated, not made orthonormal again: that is how bakers encode.
float vn_apply_tangent_map(inout Surface s, Texture t, float strength) {
    if (!vn_has(t))
        return 1.0;
    vec4 texel = vn_sample_normal(t, s);
    s.normal = s.world_from_tangent * vec3(texel.xy * strength, texel.z);
    s.normal_variance = vn_sample_variance(t, s) * strength * strength;
    return texel.a;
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
