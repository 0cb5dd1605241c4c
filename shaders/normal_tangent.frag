#include <veneer/normal_map.glsl>
#include "core.glsl"

uniform float strength;

void surface(inout Surface s) { core_surface(s, vn_apply_tangent_map(s, normal, strength)); }
