// What the three core materials share: all but where the normal comes from.
#include <veneer/lighting.glsl>

uniform vec4 base;      // colour and opacity
uniform vec4 highlight; // colour, and how much the texture tints it
uniform vec2 lobe;      // shininess and spread

vec3 highlight_color;

void core_surface(inout Surface s, float specular_mask) {
    vec4 texel = vn_sample(diffuse, s);
    s.albedo *= base.rgb * texel.rgb;
    s.alpha *= base.a * texel.a * vn_sample(opacity_map, s).r;
    highlight_color = highlight.rgb * specular_mask * mix(vec3(1.0), texel.rgb, highlight.a);
}

vec3 shade(Surface s) {
    return vn_shade_classic(s, HAS_HIGHLIGHT != 0 ? highlight_color : vec3(0.0), lobe.x, lobe.y);
}
