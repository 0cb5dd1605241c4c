#include <veneer/normal_map.glsl>
#include "core.glsl"

uniform float strength, detail_repeat, detail_strength;

void surface(inout Surface s) {
    float specular_mask = vn_apply_tangent_map(s, normal, strength);
    vn_apply_detail_map(s, detail_normal, detail_repeat, detail_strength);
    core_surface(s, specular_mask);
}
