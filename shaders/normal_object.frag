#include <veneer/normal_map.glsl>
#include "core.glsl"

uniform mat3 local_from_texel;
uniform mat3 mirrored_from_texel;

void surface(inout Surface s) {
    mat3 axes = MIRROR != 0 && s.mirrored_uv ? mirrored_from_texel : local_from_texel;
    float specular_mask = vn_apply_object_map(s, normal, axes);
    core_surface(s, specular_mask);
}
