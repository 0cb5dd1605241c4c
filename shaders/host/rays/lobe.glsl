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

// The width of one texel of the lobes, at the surface where its ray starts.
float vn_start_width(usampler2D lobes, VnRayReceiver start) {
    return vn_pixel_size(start.position) * vn_view.size.y / float(textureSize(lobes, 0).y);
}

// Each square of 4 by 4 pixels takes one point from each of 16 parts of the unit square. In the sets that
// refine, the parts are dealt out anew, and the points vary within them. Otherwise the outermost points,
// which would each show as an image of their own, are drawn in a little.
vec2 vn_point_of_pixel(ivec2 pixel) {
    ivec2 low = pixel & 1, high = pixel >> 1 & 1;
    float part = float((8 * (low.x ^ low.y) + 4 * low.y + 2 * (high.x ^ high.y) + high.y + 7 * int(vn_frame.set_number)) & 15);
    if (vn_frame.is_refining == 0.0)
        return vec2((part + 0.5) / 17.5, part * 0.618034);
    vec2 within = fract(vec2(pixel >> 2) * mat2(0.7548777, 0.5698403, 0.4142136, 0.7320508) +
                        (part + 16.0 * vn_frame.set_number) * vec2(0.618034, 0.3247180));
    return vec2((part + within.x) / 16.0, part * 0.618034 + within.y);
}

// GGX's alpha at the surface of a volume. One set cannot average random facets on both sides. So it gives the
// roughness of both to the side where a ray enters, and the ray follows the pattern above.
float vn_alpha_of_volume(float roughness, bool enters) {
    return roughness * roughness * (vn_frame.is_refining > 0.0 ? 1.0 : enters ? sqrt(2.0) : 0.0);
}
