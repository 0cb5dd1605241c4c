#include <veneer/normal_map.glsl>
#include "core.glsl"

uniform float strength;

void surface(inout Surface s) {
    float specular_mask = vn_apply_tangent_map(s, normal, strength);
    core_surface(s, specular_mask);
}
