// Applying normal maps. Each function returns the map's alpha, the specular mask.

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
