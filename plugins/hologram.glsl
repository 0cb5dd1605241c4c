// Light alone, added to what is behind: a glowing rim, scan lines and a sweep

// The first pass writes only depth, so that the second shows only the nearest surface.
#pragma veneer pass(depth) shade(nothing) blend(add) depth_write(on) repeat(solid)
#pragma veneer pass(glow) blend(add)

#include <veneer/normal_map.glsl>

uniform vec3 color = vec3(0.1, 0.65, 1.0); // color Of the light
uniform float intensity = 1.0;             // range(0, inf) Multiplies the colour
uniform float fill = 0.12;                 // range(0, 1) The glow head-on, against 1 at the rim
uniform float lines = 30.0;                // range(0, inf) Scan lines in one of the world's units
uniform float speed = 0.4;                 // Sweeps a second; 0 holds still
uniform bool solid = true;                 // Whether it hides its own far parts
uniform Texture diffuse;                   // role(base_color_map) Its brightness shows in the fill
uniform Texture normal;                    // role(normal_map) Tangent-space normal map

void surface(inout Surface s) {
    vec4 texel = vn_sample(diffuse, s);
    s.albedo *= color * dot(texel.rgb, vec3(0.2126, 0.7152, 0.0722));
    s.alpha *= texel.a;
    vn_apply_tangent_map(s, normal, 1.0);
}

vec3 nothing(Surface s) { return vec3(0.0); }

vec3 shade(Surface s) {
    const float TAU = 6.2831853;
    float edge = 1.0 - min(abs(dot(s.normal, s.view)), 1.0), cycles = speed * vn_time();
    // Lines fade to their average before they are too fine for the pixels.
    float phase = s.position.y * lines + 4.0 * fract(cycles);
    float contrast = lines > 0.0 ? clamp(1.5 - 3.0 * fwidth(phase), 0.0, 1.0) : 0.0;
    float scan = 1.0 + 0.6 * contrast * sin(TAU * phase);
    float behind_sweep = fract(s.position.y * 0.3 - cycles);
    float sweep = speed != 0.0 ? 2.0 * pow(max(behind_sweep, 1e-3), 12.0) : 0.0;
    return intensity * scan * (s.albedo * fill * (1.0 + sweep) + color * edge * edge * 1.5);
}
