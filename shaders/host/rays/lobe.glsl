// The lobe of directions that a pixel reflects, with the one ray that is traced for it.
#include <host/rays/receiver.glsl>

struct VnLobe {
    vec3 ray;        // a direction within the lobe
    vec3 mirror;     // the lobe's middle
    float roughness;
    float spread;    // the angle between the mirror directions of neighbouring pixels
    float depth;     // of the reflecting surface, along the camera's axis
};

uvec4 vn_pack_lobe(VnLobe lobe) {
    return uvec4(packSnorm2x16(vn_fold(lobe.ray)), packSnorm2x16(vn_fold(lobe.mirror)),
                 packHalf2x16(vec2(lobe.roughness, lobe.spread)), floatBitsToUint(lobe.depth));
}

VnLobe vn_unpack_lobe(uvec4 texel) {
    vec2 angles = unpackHalf2x16(texel.z);
    return VnLobe(vn_unfold(unpackSnorm2x16(texel.x)), vn_unfold(unpackSnorm2x16(texel.y)), angles.x, angles.y,
                  uintBitsToFloat(texel.w));
}
