// Adds one set's refracted light to its running mean, whose alpha counts the sets. Tone mapping each set's own light
// would lose the lamps that only a few paths find.
#include <host/reflection_texel.glsl>
#include <host/screen/compute.glsl>

uniform usampler2D vn_refracted, vn_mean_so_far;
uniform vec3 vn_shares; // of each colour: 1 for all, or with dispersion 3 for this set's colour alone

void main() {
    if (!vn_is_in_target())
        return;
    uvec4 fresh = texelFetch(vn_refracted, vn_pixel(), 0), so_far = texelFetch(vn_mean_so_far, vn_pixel(), 0);
    VnReflection mean = vn_unpack_reflection(fresh);
    vec4 before = vn_unpack_reflection(so_far).light;
    float count = before.a + 1.0;
    mean.light = vec4(mix(before.rgb, mean.light.rgb, count > 1.0 ? min(vn_shares / count, 1.0) : vec3(1.0)), count);
    vn_store_first(fresh.z != 0u ? vn_pack_reflection(mean) : so_far);
}
