// What one pixel reflects or refracts of the scene, packed into one texel. A texel of zeros is none.
#include <host/frame.glsl>
#include <host/texels.glsl>

struct VnReflection {
    vec4 light;   // from other surfaces, exposed; alpha is the share of the lobe that reaches the sky
    vec3 mirror;  // the lobe's middle
    float roughness;
    float depth;  // of the reflecting surface
    float radius; // of the blur that the roughness gives, in pixels
};

const float vn_max_blur_radius = 127.0;

// z holds the direction and the roughness, in a byte each. w holds the top 22 bits of the
// depth, and 10 for the radius.
uvec4 vn_pack_reflection(VnReflection each) {
    vec4 light = clamp(each.light, 0.0, vn_largest_half_float);
    return uvec4(vn_pack_halves(light), packSnorm4x8(vec4(each.mirror, each.roughness)),
                 (floatBitsToUint(each.depth) + 0x200u) & ~0x3ffu | uint(min(each.radius, vn_max_blur_radius) * 8.0));
}

float vn_reflection_depth(uvec4 texel) { return uintBitsToFloat(texel.w & ~0x3ffu); }

VnReflection vn_unpack_reflection(uvec4 texel) {
    vec4 lobe = unpackSnorm4x8(texel.z);
    return VnReflection(vec4(unpackHalf2x16(texel.x), unpackHalf2x16(texel.y)), lobe.xyz, lobe.w, vn_reflection_depth(texel),
                        float(int(texel.w & 0x3ffu)) / 8.0);
}
