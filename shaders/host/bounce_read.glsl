#include <host/bounce_layout.glsl>

layout(binding = VN_UNIT_BOUNCE) uniform usamplerBuffer vn_bounce_texels;

// The light of the first surface above a point in a view, with an alpha of 0 if there is none.
// `size` is the view's whole width, height and depth.
vec4 vn_find_bounce(int view, vec3 size, vec3 at, vec3 normal) {
    vec2 texel_size = size.xy / float(vn_bounce_side());
    // Noise turns the coarse texels' edges into grain, which is smoothed away.
    vec2 noise = fract(gl_FragCoord.xy * mat2(0.7548777, 0.5698403, 0.618034, 0.4142136) + vn_frame_sampling.w * vec2(1.0, 3.0) + float(view) * 0.382);
    vec2 cell = clamp(floor(at.xy / texel_size + 2.0 * noise - 1.0), 0.0, float(vn_bounce_side() - 1));
    // The texel's ray starts where it leaves the point's own plane.
    float rise = -dot((cell + 0.5) * texel_size - at.xy, normal.xy) / max(normal.z, 0.1);
    uint level = vn_bounce_level((at.z + rise) / size.z);
    int start = vn_bounce_start(ivec2(cell) + ivec2(view % 4, view / 4) * vn_bounce_side()), layer = int(level >> 6u);
    uint above = texelFetch(vn_bounce_texels, start).r >> layer >> 1u;
    uint lowest = texelFetch(vn_bounce_texels, start + 1 + 2 * layer).r;
    uint highest = texelFetch(vn_bounce_texels, start + 2 + 2 * layer).r;
    uint next = texelFetch(vn_bounce_texels, start + 3 + 2 * (layer + findLSB(above))).r;
    uint word = highest >> 26u > (level & 63u) ? (~lowest >> 26u > (level & 63u) ? lowest : highest)
                : above != 0u                  ? next
                                               : 0u;
    return vec4(vn_unpack_radiance(word), float(word != 0u));
}
