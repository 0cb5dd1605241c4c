// The surfaces that a ray toward the sky can meet, with the light that they send back down the ray.
// Each texel of each view has a word with a bit for each layer of depth that holds a surface. Two
// words follow for each layer, for its lowest surface and its highest: the place within the layer in
// 6 bits, inverted for the lowest, and then the light. render/bounce.c makes the buffers.

const int vn_bounce_side = 128, vn_bounce_layers = 16;

// `texel` counts across the atlas of four by four views.
int vn_bounce_start(ivec2 texel) { return (texel.y * 4 * vn_bounce_side + texel.x) * (2 * vn_bounce_layers + 1); }

// A depth as a whole number. Its lowest 6 bits are the place within a layer, and the rest the layer.
uint vn_bounce_level(float depth) { return uint(clamp(depth, 0.0, 0.9999) * float(64 * vn_bounce_layers)); }

// In the low 26 bits of a word, which is never zero: an exponent of 5 bits, and 7 for each colour.
uint vn_pack_radiance(vec3 light) {
    float exponent = clamp(ceil(log2(max(max(light.r, light.g), max(light.b, 1e-9)))), -20.0, 10.0);
    uvec3 bits = uvec3(clamp(light * exp2(-exponent), 0.0, 1.0) * 127.0 + 0.5);
    return uint(exponent + 21.0) << 21u | bits.r << 14u | bits.g << 7u | bits.b;
}

vec3 vn_unpack_radiance(uint word) {
    return vec3(uvec3(word >> 14u, word >> 7u, word) & 127u) * (exp2(float(word >> 21u & 31u) - 21.0) / 127.0);
}
