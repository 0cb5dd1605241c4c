// Ambient occlusion at a point. Its terms form a mat2x4, so that they can be averaged as one value.
// All zeros mean an open sky.
//   [0].rgb  the share of diffuse light that is occluded
//   [0].a    the same for the light around the mirror direction
//   [1].rgb  the diffuse light that the occluders bounce to the point, exposed
//   [1].a    the share of the sky that is occluded
#include <host/frame.glsl>
#include <host/texels.glsl>

uvec4 vn_pack_terms(mat2x4 terms) { return uvec4(vn_pack_halves(terms[0]), vn_pack_halves(min(terms[1], vn_largest_half_float))); }

mat2x4 vn_unpack_terms(uvec4 texel) {
    return mat2x4(unpackHalf2x16(texel.x), unpackHalf2x16(texel.y), unpackHalf2x16(texel.z), unpackHalf2x16(texel.w));
}

// An estimate of bounced light is scaled by this, once the share of the sky that is occluded is known well.
// Where no sky is seen, none of its light bounces either.
float vn_estimate_fade(float occluded) { return clamp(6.0 * (0.999 - occluded), 0.0, 1.0); }
