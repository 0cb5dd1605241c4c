#include <host/bounce_layout.glsl>

layout(binding = VN_UNIT_BOUNCE) uniform usamplerBuffer vn_bounce_words;

// The light of the first surface above a point in a view, with an alpha of 0 if there is none.
vec4 vn_find_bounce(int view, vec3 at, vec3 normal) {
    vec4 size = vn_sky_views[view].size;
    vec2 texel_size = size.xy * float(vn_bounce_shrink);
    // Noise turns the coarse texels' edges into grain, which is smoothed away.
    vec2 noise = fract(gl_FragCoord.xy * mat2(0.7548777, 0.5698403, 0.618034, 0.4142136) + vn_sky_views[view].from_camera[2].xy * 37.0);
    vec2 cell = clamp(floor(at.xy / texel_size + 2.0 * noise - 1.0), 0.0, float(vn_bounce_side() - 1));
    // The texel's ray starts where it leaves the point's own plane.
    float rise = -dot((cell + 0.5) * texel_size - at.xy, normal.xy) / max(normal.z, 0.1);
    uint level = vn_bounce_level((at.z + rise) / size.z);
    int start = vn_bounce_start(ivec2(cell) + ivec2(view % 4, view / 4) * vn_bounce_side()), layer = int(level >> 6u);
    uint above = texelFetch(vn_bounce_words, start).r >> layer >> 1u;
    uint own = texelFetch(vn_bounce_words, start + 1 + layer).r;
    uint next = texelFetch(vn_bounce_words, start + 2 + layer + findLSB(above)).r;
    uint word = own >> 26u > (level & 63u) ? own : above != 0u ? next : 0u;
    return vec4(vn_unpack_radiance(word), float(word != 0u));
}
