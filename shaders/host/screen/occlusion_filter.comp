// One level of the edge-avoiding a-trous filter (Dammertz and others, 2010) that removes the noise of
// ambient occlusion and of indirect light. It averages 3 by 3 receivers of one surface, but leaves out any
// that differs from this one by more than noise would explain.
#include <host/occlusion_terms.glsl>
#include <host/occlusion_texel.glsl>
#include <host/screen/compute.glsl>
#include <host/screen/receivers.glsl>

uniform usampler2D vn_unfiltered;
uniform int vn_pattern_bits; // of that input: see vn_sorted_place
uniform int vn_stride;       // in receivers
uniform float vn_sample_count; // about how many rays each input is the mean of
// The last level packs its result for materials. Where there is no receiver, it gives that of vn_behind.
uniform bool vn_is_last;
uniform usampler2D vn_behind;
uniform bool vn_is_estimate; // whether the bounced light is estimated, and not path traced
uniform bool vn_is_reflected; // whether the receivers are seen in a mirror
uniform float vn_borrowing;  // how much a narrow face may take from other faces

mat2x4 vn_terms_at(ivec2 pixel) {
    return vn_unpack_terms(vn_texel_at(vn_unfiltered, vec2(vn_sorted_place(pixel, vn_pattern_bits)) + 0.5));
}

// How alike two shares of occluded light are, in x, and the radiances of the occluders, in y. A share has the
// noise of a coin's tosses. The light of a path varies by several times its mean.
vec2 vn_likeness(mat2x4 a, mat2x4 b) {
    const vec3 third = vec3(1.0 / 3.0);
    vec2 first = vec2(dot(a[0].rgb, third), dot(a[1].rgb, third) * b[1].a), second = vec2(dot(b[0].rgb, third), dot(b[1].rgb, third) * a[1].a);
    vec2 mean = 0.5 * (first + second);
    vec2 deviation = vec2(sqrt(max(mean.x * (1.0 - mean.x), 0.0) + 1.0 / vn_sample_count), 20.0 * mean.y + 1e-9);
    vec2 alike = clamp(2.0 - abs(first - second) * sqrt(vn_sample_count) / (1.5 * deviation), 0.0, 1.0);
    return vn_is_estimate ? alike.xx : alike;
}

mat2x4 vn_filter(ivec2 pixel, VnRayReceiver own) {
    mat2x4 terms = vn_terms_at(pixel);
    // Bounced light is filtered as the occluders' radiance, so that it keeps the detail of their share.
    vec4 occluded = terms[0], bounced = terms[1];
    float share = terms[1].a;
    vec2 total = vec2(1.0);
    mat2x4 nearby = mat2x4(0.0); // of all that is near, whichever way it faces
    float nearby_total = 0.0;
    float per_unit = vn_receivers_per_unit(own);
    for (int i = 0; i < 8; i++) {
        int cell = i + i / 4; // which skips the middle
        ivec2 offset = ivec2(cell % 3, cell / 3) - 1, at = vn_neighbour(pixel, offset * vn_stride);
        VnRayReceiver other = vn_receiver_at(at);
        if (!other.exists)
            continue;
        mat2x4 theirs = vn_terms_at(at);
        vec3 apart = (other.position - own.position) * per_unit;
        // The first level must take in its neighbours' directions, even on a small round thing.
        float facing = dot(other.normal, own.normal), tent = 0.5 / float(abs(offset.x) + abs(offset.y));
        float same_surface = clamp(2.0 - abs(dot(apart, own.normal)), 0.0, 1.0) *
                             clamp(vn_stride > 1 ? 5.0 * facing - 3.7 : 2.0 * facing - 0.2, 0.0, 1.0);
        vec2 weights = (vn_stride > 1 ? vn_likeness(terms, theirs) : vec2(1.0)) * (same_surface * tent);
        occluded += theirs[0] * weights.x;
        share += theirs[1].a * weights.x;
        bounced += theirs[1] * weights.y;
        total += weights;
        float near = vn_is_reflected || length(apart) < 8.0 * float(vn_stride) ? tent : 0.0;
        nearby += theirs * near;
        nearby_total += near;
    }
    // A narrow face has too few paths of its own, so it borrows from its surroundings. A curved mirror
    // shrinks all that it shows so much that even the sky's light must be borrowed.
    float borrowed = vn_borrowing * clamp(2.6 - total.y, 0.0, 1.0);
    bounced += nearby[1] * borrowed;
    if (vn_is_reflected) {
        occluded += nearby[0] * borrowed;
        share += nearby[1].a * borrowed;
        total.x += nearby_total * borrowed;
    }
    return mat2x4(occluded, vec4(bounced.rgb / max(bounced.a, 1e-9), 1.0) * share) / total.x;
}

void main() {
    ivec2 pixel = vn_pixel();
    VnRayReceiver own = vn_receiver_at(pixel);
    uvec4 result = textureLod(vn_behind, vn_grid_place(pixel), 0.0);
    if (own.exists) {
        mat2x4 terms = vn_filter(pixel, own);
        terms[1].rgb *= vn_is_last && vn_is_estimate ? vn_estimate_fade(terms[1].a) : 1.0;
        result = vn_is_last ? vn_pack_occlusion(terms, vn_view_depth(own.position), own.normal) : vn_pack_terms(terms);
    }
    vn_store_first(result);
}
