// Adds one set's refracted light to its running mean, whose alpha counts the sets. Tone mapping each set's own light
// would lose the lamps that only a few paths find.
#include <host/reflection_texel.glsl>
#include <host/screen/compute.glsl>

uniform usampler2D vn_refracted, vn_mean_so_far;
uniform int vn_color; // with dispersion, each set has a run for red, green and blue, in that order; otherwise -1

void main() {
    if (!vn_is_in_target())
        return;
    uvec4 fresh = texelFetch(vn_refracted, vn_pixel(), 0), so_far = texelFetch(vn_mean_so_far, vn_pixel(), 0);
    VnReflection mean = vn_unpack_reflection(fresh);
    vec4 before = vn_unpack_reflection(so_far).light;
    float count = max(before.a + float(vn_color <= 0), 1.0);
    vec3 is_traced = vn_color < 0 ? vec3(1.0) : vec3(equal(ivec3(0, 1, 2), ivec3(vn_color)));
    mean.light = vec4(mix(before.rgb, mean.light.rgb, is_traced / count), count);
    vn_store_first(fresh.z != 0u ? vn_pack_reflection(mean) : so_far);
}
