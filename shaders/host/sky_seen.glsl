// What a point sees of the environment, and its form in a texel.
struct VnSkySeen {
    vec3 light;      // the share of diffuse light that reaches it
    float reflected; // the same for the light around the mirror direction
    vec3 occluders;  // the albedo of what hides the rest, times the share of the sky that it hides
    float open;      // the share of the sky that is not hidden
};

const VnSkySeen vn_open_sky = VnSkySeen(vec3(1.0), 1.0, vec3(0.0), 1.0);

uvec4 vn_pack_seen(vec4 first, vec4 second) {
    return uvec4(clamp(first, 0.0, 1.0) * 65535.0 + 0.5) | uvec4(clamp(second, 0.0, 1.0) * 65535.0 + 0.5) << 16u;
}

// The struct's members in their order, so that they can be averaged.
mat2x4 vn_unpack_seen(uvec4 texel) {
    return mat2x4(vec4(texel & 0xffffu), vec4(texel >> 16u)) / 65535.0;
}
