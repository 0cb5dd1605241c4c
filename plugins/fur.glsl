// Fur, as shells that each keep a slice of every hair

// The skin, and then the shells from the inside out. Pixels between hairs are cut out.
#pragma veneer pass(skin) vertex(root)
#pragma veneer pass(shells) vertex(lift) surface(slice) cull(none) repeat(shells)
#pragma veneer displacement(height)

#include <veneer/noise.glsl>

uniform vec3 color = vec3(0.55, 0.3, 0.12); // role(base_color) Colour of the hair
uniform Texture diffuse;                    // role(base_color_map) Multiplies the colour
uniform vec3 tip = vec3(1.0);               // color What the colour is multiplied by at the tips
uniform float height = 0.12;                // range(0, inf) Of a hair, in the mesh's units
uniform float density = 60.0;               // range(0.001, inf) Hairs along one of those units
uniform float thickness = 0.8;              // range(0, 1) Of a hair's root, as a share of its room
uniform float droop = 0.35;                 // range(0, 1) How far gravity bends the hair
uniform int shells = 24;                    // range(0, 128) More are smoother and slower

varying vec3 rooted;      // where the hair grows, in cells
varying vec3 skin_normal; // in the mesh's space
flat varying float along; // from 0 at the skin to 1 at the tips

void root(inout Vertex v) {
    rooted = v.position * density;
    skin_normal = v.normal;
    along = 0.0;
}

void lift(inout Vertex v) {
    root(v);
    along = float(vn_repeat_index() + 1) / float(vn_repeat_count());
    vec3 up = vn_unit(v.normal);
    vec3 down = vn_unit(mat3(vn_local_from_world()) * vec3(0.0, -1.0, 0.0));
    vec3 sideways = down - up * dot(down, up);
    v.position += vn_unit(up + sideways * (2.0 * droop * along)) * (height * along);
}

void surface(inout Surface s) {
    s.albedo *= color * vn_sample(diffuse, s).rgb * mix(vec3(1.0), tip, along * along);
}

// Cells fill space, so the mesh needs no UVs. Each holds one hair, which tapers to its own length.
void slice(inout Surface s) {
    surface(s);
    s.normal = s.front ? s.normal : -s.normal;
    vec3 cell = floor(rooted), random = vn_hash(ivec3(cell));
    vec3 n = vn_unit(skin_normal), apart = rooted - cell - mix(vec3(0.35), vec3(0.65), random);
    float radius = 0.65 * thickness * (1.0 - along / mix(0.55, 1.0, fract(random.x * 97.0)));
    s.albedo *= mix(0.8, 1.15, fract(random.y * 97.0));
    if (length(apart - n * dot(apart, n)) >= radius)
        discard;
}

vec3 shade(Surface s) {
    float open = mix(0.25, 1.0, along); // the hair above hides the light
    float rim = 1.0 - abs(dot(s.normal, s.view));
    vec3 sum = vn_ambient(s.normal);
    int count = vn_light_count(s.position);
    for (int i = 0; i < count; i++) {
        Light light = vn_light(s.position, i);
        // Light reaches the tips from beyond the terminator.
        float wrap = 0.5 * along;
        sum += light.color * max(dot(s.normal, light.direction) + wrap, 0.0) / (1.0 + wrap);
    }
    return sum * s.albedo * open * (1.0 + along * rim * rim);
}
