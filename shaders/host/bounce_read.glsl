#include <host/bounce_layout.glsl>

layout(binding = VN_UNIT_BOUNCE) uniform usamplerBuffer vn_bounce_texels;

// Finds the first surface above a point's plane, in a view whose width, height and depth are `size`.
// The ray starts `offset.xy` to the side of the point, and at least `offset.z` above it. Returns the
// surface's word, or 0 if there is none. `height` gets about how far above the point it lies.
uint vn_bounce_ray(int view, vec3 size, vec3 at, vec3 normal, vec3 offset, out float height) {
    vec2 texel_size = size.xy / float(vn_bounce_side);
    vec2 cell = clamp(floor((at.xy + offset.xy) / texel_size), 0.0, float(vn_bounce_side - 1));
    float rise = -dot((cell + 0.5) * texel_size - at.xy, normal.xy) / max(normal.z, 0.1);
    uint level = vn_bounce_level((at.z + max(rise, offset.z)) / size.z);
    int start = vn_bounce_start(ivec2(cell) + ivec2(view % 4, view / 4) * vn_bounce_side), layer = int(level >> 6u);
    uint above = texelFetch(vn_bounce_texels, start).r >> layer >> 1u;
    uint lowest = texelFetch(vn_bounce_texels, start + 1 + 2 * layer).r;
    uint highest = texelFetch(vn_bounce_texels, start + 2 + 2 * layer).r;
    uint next = texelFetch(vn_bounce_texels, start + 3 + 2 * (layer + findLSB(above))).r;
    bool is_near = highest >> 26u > (level & 63u);
    height = is_near ? 0.0 : (above != 0u ? float(findLSB(above)) + 0.5 : 0.5 * float(vn_bounce_layers - layer));
    height *= size.z / float(vn_bounce_layers);
    return is_near ? (~lowest >> 26u > (level & 63u) ? lowest : highest) : above != 0u ? next : 0u;
}

// The light of the first surface above a point in a view, with an alpha of 0 if there is none.
vec4 vn_find_bounce(int view, vec3 size, vec3 at, vec3 normal) {
    vec2 noise = fract(gl_FragCoord.xy * mat2(0.7548777, 0.5698403, 0.618034, 0.4142136) +
                       vn_frame.noise_offset * vec2(1.0, 3.0) + float(view) * 0.382) - 0.5;
    vec2 jitter = noise * size.xy / float(vn_bounce_side);
    float height;
    uint word = vn_bounce_ray(view, size, at, normal, vec3(jitter, -1e30), height);
#ifdef VN_REFINING
    // Each pixel's ray leans in another direction, by up to the angle between neighbouring views. Without
    // that, a small and bright object would throw a separate spot of light for each view.
    word = vn_bounce_ray(view, size, at, normal, vec3(jitter + 0.16 * height * noise, height > 0.0 ? 0.3 * height : -1e30), height);
#endif
    return vec4(vn_unpack_radiance(word), float(word != 0u));
}
