// The light that one material sends back along the reflected or refracted rays that hit it. The target holds
// what lies behind those hits, and this lays them over it.
#include <host/rays/arrival.glsl>

layout(binding = VN_UNIT_HITS) uniform usampler2D vn_hits;
layout(binding = VN_UNIT_REFLECTIONS) uniform usampler2D vn_arrivals;
// The light of the next bounce. Only objects that have vn_mirror_flag have sent a further ray.
layout(binding = VN_UNIT_TRACED_LIGHT) uniform sampler2D vn_further_light;
uniform int vn_mirror_flag;
layout(location = 0, index = 0) out vec4 vn_result;
layout(location = 0, index = 1) out vec4 vn_factor;

vec3 vn_throughput;

void vn_find_hit() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    VnHit hit = vn_unpack_hit(texelFetch(vn_hits, pixel, 0));
    hit = hit.object < 0 ? VnHit(0, 0, vec2(0.0)) : hit;
    VnArrival arrival = vn_unpack_arrival(texelFetch(vn_arrivals, pixel, 0));
    vn_hits_size = vec2(textureSize(vn_hits, 0));
    vn_throughput = arrival.throughput;
    vn_load_hit(hit, arrival.direction, arrival.width);

    int record = vn_record_of(hit.object);
    vn_has_traced_reflection = (vn_shape_of(record).flags & vn_mirror_flag) != 0;
    vn_traced_reflection = VnReflection(texelFetch(vn_further_light, pixel, 0), reflect(arrival.direction, vn_unit(vn_normal)),
                                        vn_roughness_to_trace(vn_look_of(record).roughness, vn_hit_curvature * arrival.width), 0.0, 0.0);
}

void vn_write_output(VnFragment f) {
#ifdef VN_NO_FRAGMENT_STEPS
    f.color = vn_material_color * vn_ambient(f.surface.normal);
#endif
    float alpha = vn_blends ? clamp(f.alpha, 0.0, 1.0) : 1.0;
    vec3 light = vn_expose(f.color), passing = vn_transmittance(f);
    if (VN_BLEND_MODE == vn_blend_multiply) {
        light = vec3(0.0);
        passing = mix(vec3(1.0), max(f.color, 0.0), alpha);
    } else if (VN_BLEND_MODE == vn_blend_add) {
        passing = vec3(1.0);
    }
    // One pixel that is not a number would spread through the blur.
    light = mix(light, vec3(0.0), isnan(light));
    vn_result = vec4(light * vn_throughput * (VN_BLEND_MODE == vn_blend_premultiplied ? 1.0 : alpha), 0.0);
    vn_factor = vec4(passing, min(passing.r, min(passing.g, passing.b)));
}
