// Lays the sorted transparent fragments over the opaque picture, for one MSAA sample.
//
// It follows a ray from the eye through the pixel's list. Where a fragment refracts, the ray goes on
// in the list of the pixel that the fragment looked at. So glass shows all that is behind it,
// although it was shaded with a copy of the opaque scene alone.
#include <host/frame.glsl>
#include <host/fragment_lists_read.glsl>

layout(location = 0, index = 0) out vec4 vn_added;  // light, and the share of the sample covered
layout(location = 0, index = 1) out vec4 vn_factor; // for the opaque picture

const float vn_least_visible_share = 1.0 / 4096.0;
const uint vn_no_object = ~0u;

struct VnRay {
    ivec2 pixel;
    uint slot;            // of the next fragment in that pixel's list
    vec3 light;           // of the fragments so far
    float uncovered;      // the share of the sample that they leave clear
    vec3 straight_share;  // of the light behind them, what they let through by blending
    vec3 refracted_share; // and what they let through by refraction
    vec3 refracted_light; // that share of the opaque scene, as the refracting fragments saw it
    float blur_squared;   // of all the refraction so far, in pixels
    vec2 shift;           // and how far all of it has moved the view of the opaque scene
    int bends;
    uvec4 hidden_objects; // the latest four that have hidden their own farther fragments
};

// The first slot, from this one on, whose fragment covers the sample.
uint vn_first_covering(uint slot) {
    for (bool covers = false; slot != 0u && !covers;) {
        VnLink link = vn_read_link(slot);
        covers = vn_covers_sample(link);
        slot = covers ? slot : link.next;
    }
    return slot;
}

#ifdef VN_HAS_SCENE_COPY
uniform sampler2D vn_opaque_color, vn_opaque_depth;

const int vn_most_bends = 8;
const float vn_least_blur = 0.75; // in pixels
// A pixel of rough glass is the mean of 16 rays. A slight blur takes one for each sample.
const float vn_slight_blur = 6.0;
const int vn_rays_a_sample = VN_SAMPLES < 16 ? 16 / VN_SAMPLES : 1;

bool vn_is_same_pass(VnLink a, VnLink b) { return a.object == b.object && a.pass == b.pass; }

// How many layers of a fragment's object there are in a pixel, up to and including that fragment.
int vn_count_layers(ivec2 pixel, VnLink own) {
    int layers = 0;
    for (uint slot = vn_list_head(pixel); slot != own.next;) {
        VnLink link = vn_read_link(slot);
        layers += int(vn_covers_sample(link) && vn_is_same_pass(link, own));
        slot = link.next;
    }
    return layers;
}

// The first slot behind a fragment's surface in another pixel. The surface has another depth there,
// so it is found by counting its object's layers. Depth decides only outside the object's outline.
uint vn_find_behind(ivec2 pixel, VnLink own, int layers) {
    uint found = 0u;
    for (uint slot = vn_list_head(pixel); slot != 0u && (found == 0u || layers > 0);) {
        VnLink link = vn_read_link(slot);
        bool is_own = layers > 0 && vn_is_same_pass(link, own);
        bool is_behind = found == 0u && (link.depth < own.depth || layers == 0);
        if (vn_covers_sample(link) && (is_own || is_behind)) {
            found = is_own ? 0u : slot;
            layers -= int(is_own);
        }
        slot = link.next;
    }
    return found;
}

ivec2 vn_nearest_listed_pixel(ivec2 pixel) {
    return clamp(pixel, vn_lists.origin, vn_lists.origin + vn_lists.size - 1);
}

// Where one of a pixel's rays goes within a blur of radius 1. The rays lie on a spiral with the long
// tail of GGX, which each pixel turns differently.
vec2 vn_scatter(int ray_index, int bends) {
    const float golden_angle = 2.39996, full_turn = 6.28319;
    float noise = fract(dot(floor(gl_FragCoord.xy), vec2(0.75487767, 0.56984029)) +
                        vn_frame.noise_offset);
    float index = float(vn_sample_index * vn_rays_a_sample + ray_index);
    float share = (index + 0.5) / float(vn_rays_a_sample * VN_SAMPLES);
    float angle = golden_angle * index * float(bends + 1) + full_turn * noise;
    return 0.55 * sqrt(share / (1.0 - 0.9 * share)) * vec2(cos(angle), sin(angle));
}

ivec2 vn_shifted_pixel(ivec2 pixel, vec2 shift) {
    shift += vn_lists.sample_offsets[vn_sample_index].xy;
    return vn_nearest_listed_pixel(pixel + ivec2(floor(shift + 0.5)));
}

// Moves the ray toward the pixel that a fragment looked at. The shift and the blur are those of the
// opaque scene. Something closer to the glass gets less, in proportion to the gap in reversed Z.
void vn_bend(inout VnRay ray, VnLink link, vec2 shift, int ray_index) {
    int layers = vn_count_layers(ray.pixel, link);
    float opaque_depth = texelFetch(vn_opaque_depth, vn_shifted_pixel(ray.pixel, shift), 0).r;
    shift += link.blur > vn_least_blur ? link.blur * vn_scatter(ray_index, ray.bends) : vec2(0.0);
    uint behind = ray.slot;
    if (behind == 0u)
        behind = vn_find_behind(vn_shifted_pixel(ray.pixel, shift), link, layers);
    ray.slot = behind;
    ray.bends++;
    if (behind == 0u)
        return;
    float gap = link.depth - vn_read_link(behind).depth;
    shift *= clamp(gap / max(link.depth - opaque_depth, 1e-30), 0.0, 1.0);
    ray.pixel = vn_shifted_pixel(ray.pixel, shift);
    ray.slot = vn_find_behind(ray.pixel, link, layers);
}

// The opaque scene through several pieces of glass, whose shifts add up.
vec3 vn_opaque_light_through_all(VnRay ray, VnLink link, VnRefraction last) {
    vec2 uv = 1.0 - abs(1.0 - mod((floor(gl_FragCoord.xy) + 0.5 + ray.shift) / vn_lists.picture_size, 2.0));
    ivec2 pixel = min(ivec2(uv * vn_lists.picture_size), ivec2(vn_lists.picture_size) - 1);
    bool is_hidden = texelFetch(vn_opaque_depth, pixel, 0).r > link.depth;
    return is_hidden || link.blur > vn_least_blur ? last.opaque_light : textureLod(vn_opaque_color, uv, 0.0).rgb;
}

// Adds what a fragment refracts, given the ray as it was in front of the fragment.
void vn_refract(inout VnRay ray, VnRay arriving, VnLink link, float alpha, int ray_index) {
    VnRefraction r = vn_unpack_refraction(vn_read_slot(arriving.slot + 2u));
    ray.shift += r.shift;
    ray.blur_squared += link.blur * link.blur;
    // What rougher glass in front has blurred must not be sharpened again.
    float trust = (link.blur * link.blur + 1.0) / (ray.blur_squared + 1.0);
    vec3 seen = mix(arriving.refracted_light,
                    arriving.refracted_share * vn_opaque_light_through_all(ray, link, r), trust);
    ray.refracted_light += r.weight * (arriving.straight_share * r.opaque_light + seen);
    ray.refracted_share += r.weight * (arriving.straight_share + arriving.refracted_share);
    // Glass that is blended too splits the ray. It takes the way that most of the light takes.
    bool moves = r.shift != vec2(0.0) || link.blur > vn_least_blur;
    if (moves && alpha >= 0.5 && ray.bends < vn_most_bends)
        vn_bend(ray, link, r.shift, ray_index);
}
#endif

void vn_cross_fragment(inout VnRay ray, int ray_index) {
    VnRay arriving = ray;
    VnLink link = vn_read_link(ray.slot);
    vec4 color = uintBitsToFloat(vn_read_slot(ray.slot + 1u));
    ray.slot = vn_first_covering(link.next);
    if (any(equal(ray.hidden_objects, uvec4(link.object))))
        return;
    if ((link.flags & vn_link_hides_object) != 0u)
        ray.hidden_objects = uvec4(link.object, ray.hidden_objects.xyz);

    bool multiplies = (link.flags & vn_link_multiplies) != 0u;
    vec3 passing = multiplies ? color.rgb : vec3(1.0 - color.a);
    ray.light += multiplies ? vec3(0.0) : (ray.straight_share + ray.refracted_share) * color.rgb;
    ray.uncovered *= 1.0 - color.a;
    ray.straight_share *= passing;
    ray.refracted_share *= passing;
    ray.refracted_light *= passing;
#ifdef VN_HAS_SCENE_COPY
    if ((link.flags & vn_link_refracts) != 0u)
        vn_refract(ray, arriving, link, color.a, ray_index);
#endif
}

bool vn_sees_further(VnRay ray) {
    vec3 share = ray.straight_share + abs(ray.refracted_share);
    return ray.slot != 0u && max(max(share.r, share.g), max(share.b, ray.uncovered)) >
                                 vn_least_visible_share;
}

VnRay vn_follow_ray(int ray_index) {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    VnRay ray = VnRay(pixel, vn_first_covering(vn_list_head(pixel)), vec3(0.0), 1.0, vec3(1.0), vec3(0.0), vec3(0.0),
                      0.0, vec2(0.0), 0, uvec4(vn_no_object));
    while (vn_sees_further(ray))
        vn_cross_fragment(ray, ray_index);
    return ray;
}

void main() {
    vec4 added = vec4(0.0), factor = vec4(0.0);
    int ray_count = 1;
    for (int i = 0; i < ray_count; i++) {
        VnRay ray = vn_follow_ray(i);
        added += vec4(ray.light + ray.refracted_light, 1.0 - ray.uncovered);
        factor += vec4(ray.straight_share, ray.uncovered);
#ifdef VN_HAS_SCENE_COPY
        if (ray.blur_squared > vn_slight_blur * vn_slight_blur)
            ray_count = vn_rays_a_sample;
#endif
    }
    vn_added = added / float(ray_count);
    vn_factor = factor / float(ray_count);
#ifndef VN_UNCLAMPED
    vn_added.rgb = clamp(vn_added.rgb, 0.0, vn_largest_half_float);
#endif
}
