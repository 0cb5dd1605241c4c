// As texelFetch, but it takes a float position and clamps it to the edge. The sampler must be
// samplers_exact. On llvmpipe this takes half the work of texelFetch, which looks its level
// up for each pixel.
#define vn_texel_at(texels, place) textureLod(texels, (place) * (1.0 / vec2(textureSize(texels, 0))), 0.0)

// As half floats. They are rounded first, since a driver may truncate instead, and a running mean would then sink.
uvec2 vn_pack_halves(vec4 values) {
    values = uintBitsToFloat(floatBitsToUint(values) + 0x1000u & ~0x1fffu);
    return uvec2(packHalf2x16(values.rg), packHalf2x16(values.ba));
}
