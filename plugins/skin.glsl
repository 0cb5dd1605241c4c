// Skin, wax or marble: light scatters under the surface, and shines through thin parts

#pragma veneer needs(1.2)
#include <veneer/pbr.glsl>

uniform vec3 color = vec3(0.8, 0.5, 0.38);   // role(base_color) Base colour
uniform Texture diffuse;                     // role(base_color_map) Multiplies the colour
uniform Texture normal;                      // role(normal_map) Tangent-space normal map
uniform float strength = 1.0;                // role(normal_strength) Scales the normal map's X and Y
uniform float roughness = 0.45;              // range(0, 1) Of the oily surface
uniform vec3 scatter = vec3(1.0, 0.35, 0.2); // color range(0, 1) How far each colour travels, as a share of radius
uniform float radius = 0.05;                 // range(0, inf) How far light travels inside, in the world's units
uniform float softness = 0.5;                // range(0, 1) How far light wraps around, and blurs bumps
uniform float translucency = 0.6;            // range(0, 1) How much light shines through thin parts

const float IOR = 1.4, ENTERING = 0.97; // the share of light that the surface does not reflect
const int PROBES = 12;

void surface(inout Surface s) {
    vec4 texel = vn_sample(diffuse, s);
    s.albedo *= color * texel.rgb;
    s.alpha *= texel.a;
    s.roughness = roughness;
    vn_apply_tangent_map(s, normal, strength);
}

// The light that reaches a point through the body. Probes go from the point toward the light. Those
// that come out of the shadow have passed through, and count for less the further they went.
vec3 light_through(vec3 position, int number, vec3 direction) {
    vec3 sum = vec3(0.0), total = vec3(0.0);
    // Each pixel shifts its probes differently, or the steps between them would show as bands.
    float shift = 0.01 + 0.98 * fract(dot(gl_FragCoord.xy, vec2(0.75487767, 0.56984029)));
    for (int i = 0; i < PROBES; i++) {
        // In radii. The probes thin out as light that travels the whole radius does.
        float depth = -log(1.0 - (float(i) + shift) / float(PROBES));
        vec3 weight = exp(depth - depth / max(scatter, 0.05));
        sum += weight * vn_scene_light(position + direction * (depth * radius), number).color;
        total += weight;
    }
    return sum / total;
}

vec3 shade(Surface s) {
    // Each colour has a normal of its own: the further it travels, the less it sees of the bumps.
    vec3 wrap = softness * scatter;
    mat3 normals;
    for (int c = 0; c < 3; c++)
        normals[c] = vn_unit(mix(s.normal, s.geometric_normal, wrap[c]));

    vec3 arriving = vn_ambient(normals[1]);
    for (int i = 0; i < vn_scene_light_count(); i++) {
        Light light = vn_scene_light(s.position, i);
        vec3 facing = light.direction * normals;
        // Wrapped lighting, divided so that a ball reflects as much as it would without wrapping.
        vec3 wrapped = max(facing + wrap, 0.0) / ((1.0 + wrap) * (1.0 + wrap));
        vec3 direct = min(wrapped, max(facing, 0.0)), scattered = wrapped - direct;
#ifdef VN_SHADOWS
        // Without shadows, nothing tells a thin part from a thick one.
        scattered += translucency * scatter * max(-facing, 0.0);
#endif
        arriving += light.color * direct + light_through(s.position, i, light.direction) * scattered;
    }

    Surface oil = s;
    oil.albedo = vec3(0.0);
    VnLayers layers = vn_layers(oil);
    layers.ior = IOR;
    return ENTERING * s.albedo * arriving + vn_shade_pbr(oil, layers);
}
