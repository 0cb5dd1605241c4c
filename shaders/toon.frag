// Cel shading. Every edge is one pixel soft, as multisampling does not smooth a shader's edges.
#include <veneer/normal_map.glsl>

uniform vec3 color, specular, ink;
uniform float opacity, strength, shininess, outline;
uniform int bands;

in float hull_share;
in vec3 grown_along;

#if VN_PASS == 1

// Only what bulges has an outline. The back of a flat or hollow mesh would hide what is behind it.
bool bulges(vec3 position) {
    mat2x3 moved = mat2x3(dFdx(position), dFdy(position));
    mat2x3 turned = mat2x3(dFdx(grown_along), dFdy(grown_along));
    bool found = false;
    for (int i = 0; i < 4; i++) {
        vec2 way = i < 3 ? vec2(1, i - 1) : vec2(0, 1);
        found = found || dot(moved * way, turned * way) > 1e-6 * length(moved * way);
    }
    return found;
}

vec4 shade(Surface s) {
    float alpha = opacity * vn_sample(diffuse, s).a * vn_sample(opacity_map, s).r;
    bool shown = bulges(s.position) && hull_share > 0.0;
#ifdef VN_BLEND
    shown = shown && alpha > 0.99; // it would show through the surface
#endif
    if (!shown)
        discard;
    return vec4(ink, alpha);
}

#else

// Derivatives are taken in `surface`: they are undefined after a cut-out or in the loop of lights.
mat2x3 normal_per_pixel;
float ink_coverage;

// How much of the pixel has dot(n, direction) above `edge`.
float above(float edge, vec3 n, vec3 direction) {
    float per_pixel = max(length(direction * normal_per_pixel), 1e-5);
    return clamp((dot(n, direction) - edge) / per_pixel + 0.5, 0.0, 1.0);
}

void surface(inout Surface s) {
    vec4 texel = vn_sample(diffuse, s);
    s.albedo *= color * texel.rgb;
    s.alpha *= opacity * texel.a * vn_sample(opacity_map, s).r;
    vn_apply_tangent_map(s, normal, strength);
    normal_per_pixel = mat2x3(dFdx(s.normal), dFdy(s.normal));

    // Near a silhouette N.V falls as the root of the distance to it. A flat face is never near one.
    float facing = max(dot(s.geometric_normal, s.view), 0.0);
    float per_pixel = length(vec2(dFdx(facing * facing), dFdy(facing * facing)));
    float pixels_to_edge = facing * facing / max(per_pixel, 1e-9);
    float width = outline * clamp(1.0 - hull_share, 0.0, 1.0);
    ink_coverage = clamp(width + 0.5 - pixels_to_edge, 0.0, min(width, 1.0));
}

vec3 shade(Surface s) {
    // The same for every normal, or the environment would paint a gradient over the bands.
    const vec3 up = vec3(0.0, 1.0, 0.0);
    vec3 sum = s.albedo * mix(vn_ambient(-up), vn_ambient(up), 0.3);
    float steps = float(bands - 1);
    float highlight_edge = pow(0.5, 1.0 / max(shininess, 1.0)); // where Blinn's lobe is half

    int count = vn_light_count(s.position);
    for (int i = 0; i < count; i++) {
        Light light = vn_light(s.position, i);
        // N.L rounded up to a whole step.
        float nearest = clamp(round(dot(s.normal, light.direction) * steps), 0.0, steps - 1.0);
        float tone = (nearest + above(nearest / steps, s.normal, light.direction)) / steps;

        vec3 h = (light.direction + s.view) / max(length(light.direction + s.view), 1e-6);
        float highlight = above(highlight_edge, s.normal, h) * min(tone * steps, 1.0);
        sum += light.color * (s.albedo * tone + specular * highlight);
    }
    return mix(sum, ink, ink_coverage);
}

#endif
