// The light that each surface sends away from the sky, in layers of depth.
#include <host/bounce_layout.glsl>
#include <host/outputs/blocking.glsl>

layout(std430, binding = VN_BLOCK_SKY) restrict buffer VnBounce { uint vn_bounce_words[]; };

// In multiples of white. Anything brighter would show as fireflies.
const float vn_max_reflected = 8.0, vn_max_emitted = 64.0;

// The outcome does not depend on the order of the fragments.
void vn_write_output(VnFragment f) {
    vn_discard_unless_blocking(f, vn_grey_part(vn_transmittance(f)));
    vec3 limit = min(vn_expose(f.surface.emissive) + vn_max_reflected, vn_max_emitted);
    uint light = vn_pack_radiance(min(vn_expose(f.color), limit));
    uint level = vn_bounce_level(vn_fragment_depth());
    int start = vn_bounce_start(ivec2(gl_FragCoord.xy)), lowest = start + 1 + 2 * int(level >> 6u);
    atomicOr(vn_bounce_words[start], 1u << (level >> 6u));
    atomicMax(vn_bounce_words[lowest], ~level << 26u | light);
    atomicMax(vn_bounce_words[lowest + 1], level << 26u | light);
}
