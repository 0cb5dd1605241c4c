// Packs what each ray has found. The sky is taken out of a reflection again, since each material looks that up
// for itself. Only the tint that coloured glass has given it stays.
#include <host/rays/arrival.glsl>
#include <host/reflection_texel.glsl>
#include <host/screen/compute.glsl>
#include <host/screen/lobe_sky.glsl>

uniform usampler2D vn_receivers, vn_hits, vn_hit_receivers, vn_arrivals;
uniform sampler2D vn_reflected;
uniform float vn_holds_sky; // 1 or 0
uniform bool vn_is_refracted; // such light keeps its sky

// In multiples of white. Where rays stray, anything brighter would show as fireflies.
const float vn_max_scattered = 16.0;

// Few rays stray far from a lobe's middle, so those may be no brighter than white.
float vn_light_limit(VnLobe lobe) {
    float stray = distance(lobe.ray, lobe.mirror) / max(2.0 * lobe.roughness * lobe.roughness, 0.01);
    return max(vn_max_scattered / (1.0 + stray * stray * stray), 1.0);
}

#ifdef VN_SAMPLES_SKY
#include <host/rays/bright_sky.glsl>
#else
float vn_sky_visibility(ivec2 pixel, VnRayReceiver start, VnLobe lobe, float along_ray) { return along_ray; }
#endif

void main() {
    if (!vn_is_in_target())
        return;
    ivec2 pixel = vn_pixel();
    VnRayReceiver start = vn_unpack_receiver(texelFetch(vn_receivers, pixel, 0));
    VnRayReceiver end = vn_unpack_receiver(texelFetch(vn_hit_receivers, pixel, 0));
    VnLobe lobe = vn_lobe_at(pixel);
    vec4 light = texelFetch(vn_reflected, pixel, 0);
    light.rgb -= vn_holds_sky * light.a * vn_sky_of_lobe(lobe);
    light.a = vn_is_refracted ? light.a : vn_sky_visibility(pixel, start, lobe, light.a);

    // The lobe's width where the ray ends, over the distance between neighbouring pixels' rays there.
    float reach = end.exists ? distance(start.position, end.position) : uintBitsToFloat(texelFetch(vn_hits, pixel, 0).z);
    float pixel_angle = lobe.spread + vn_start_width(vn_lobes, start) / max(reach, 1e-30);
    float alpha = vn_unpack_arrival(texelFetch(vn_arrivals, pixel, 0)).alpha;
    float radius = 2.0 * alpha / max(pixel_angle, 1e-9);
    light.rgb = radius > 1.0 ? min(light.rgb, vn_is_refracted ? vn_max_scattered : vn_light_limit(lobe)) : light.rgb;
    vn_store_first(start.exists ? vn_pack_reflection(VnReflection(light, lobe.mirror, sqrt(alpha), lobe.depth, radius)) : uvec4(0u));
}
