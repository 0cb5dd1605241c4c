// What the scene hides of the sky from a point, as a mat2x4 so that it can be averaged. Zero is an
// open sky.
//   [0].rgb  the share of diffuse light that is hidden
//   [0].a    the same for the light around the mirror direction
//   [1].rgb  the diffuse light that comes from what hides it, exposed
//   [1].a    the share of the sky that is hidden

// Rounded first, since a driver may cut the bits off instead, and a running mean would then sink.
uvec4 vn_pack_hidden(mat2x4 hidden) {
    vec4 first = uintBitsToFloat(floatBitsToUint(hidden[0]) + 0x1000u & ~0x1fffu);
    vec4 second = uintBitsToFloat(floatBitsToUint(min(hidden[1], 6e4)) + 0x1000u & ~0x1fffu);
    return uvec4(packHalf2x16(first.rg), packHalf2x16(first.ba), packHalf2x16(second.rg), packHalf2x16(second.ba));
}

mat2x4 vn_unpack_hidden(uvec4 texel) {
    return mat2x4(unpackHalf2x16(texel.x), unpackHalf2x16(texel.y), unpackHalf2x16(texel.z), unpackHalf2x16(texel.w));
}
