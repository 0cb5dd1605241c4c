// Ambient occlusion at a point. Its terms form a mat2x4, so that they can be averaged as one value.
// All zeros mean an open sky.
//   [0].rgb  the share of diffuse light that is occluded
//   [0].a    the same for the light around the mirror direction
//   [1].rgb  the diffuse light that the occluders bounce to the point, exposed
//   [1].a    the share of the sky that is occluded
#include <host/frame.glsl>

// As half floats. They are rounded first, since a driver may truncate instead, and a running mean
// would then sink.
uvec4 vn_pack_terms(mat2x4 terms) {
    vec4 first = uintBitsToFloat(floatBitsToUint(terms[0]) + 0x1000u & ~0x1fffu);
    vec4 second = uintBitsToFloat(floatBitsToUint(min(terms[1], vn_largest_half_float)) + 0x1000u & ~0x1fffu);
    return uvec4(packHalf2x16(first.rg), packHalf2x16(first.ba), packHalf2x16(second.rg), packHalf2x16(second.ba));
}

mat2x4 vn_unpack_terms(uvec4 texel) {
    return mat2x4(unpackHalf2x16(texel.x), unpackHalf2x16(texel.y), unpackHalf2x16(texel.z), unpackHalf2x16(texel.w));
}

// An estimate of bounced light is scaled by this, once the share of the sky that is occluded is known well.
// Where no sky is seen, none of its light bounces either.
float vn_estimate_fade(float occluded) { return clamp(6.0 * (0.999 - occluded), 0.0, 1.0); }
