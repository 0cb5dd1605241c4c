#include <host/bounce_layout.glsl>

layout(std430, binding = VN_BLOCK_SKY) restrict buffer VnBounce { uint vn_bounce_words[]; };

// The outcome does not depend on the order of the fragments.
void vn_store_bounce(vec3 exposed) {
    int start = vn_bounce_start(ivec2(gl_FragCoord.xy));
    uint level = vn_bounce_level(gl_FragCoord.z), light = vn_pack_radiance(exposed);
    int lowest = start + 1 + 2 * int(level >> 6u);
    atomicOr(vn_bounce_words[start], 1u << (level >> 6u));
    atomicMax(vn_bounce_words[lowest], ~level << 26u | light);
    atomicMax(vn_bounce_words[lowest + 1], level << 26u | light);
}
