// An effect: what is nearer or farther than the focus is blurred, as by a lens

uniform float focus = 0.0; // range(0, inf) The depth that is sharp; 0 focuses near the picture's centre
uniform float blur = 0.02; // range(0, 0.1) The radius of the blur at infinity, in picture heights

#pragma veneer buffer(autofocus) size(picture / 256) fill(find_focus)

const int tap_count = 96;
const float golden_angle = 2.39996323, far_away = 1e29;

vec2 spiral(int i) {
    float angle = float(i) * golden_angle;
    return sqrt(float(i) / float(tap_count)) * vec2(cos(angle), sin(angle));
}

// The depth of the surface that is nearest to the picture's centre.
vec4 find_focus(vec2 uv) {
    float depth = focus > 0.0 ? focus : 1e30;
    for (int i = 0; i < tap_count && depth > far_away; i++)
        depth = vn_scene_depth(0.5 + 0.5 * spiral(i));
    return vec4(min(depth, far_away));
}

// The radius of the circle of confusion in pixels, from the thin lens equation. It is limited to its
// value at infinity.
float confusion(float depth) {
    float focused = texelFetch(autofocus, ivec2(0), 0).r;
    return blur * vn_viewport().y * min(abs(1.0 - focused / min(depth, far_away)), 1.0);
}

// Each tap adds its light if its own circle reaches this pixel, spread over that circle's area. That
// lets a blurred foreground spread over what is sharp, while a blurred background stays behind it.
vec4 effect(vec2 uv) {
    float depth = vn_scene_depth(uv), own_radius = confusion(depth), reach = blur * vn_viewport().y;
    float tap_area = max(reach * reach / float(tap_count), 1e-6);
    float total_weight = 1.0 / max(own_radius * own_radius, tap_area);
    vec4 sum = total_weight * vn_picture(uv);
    for (int i = 1; i < tap_count; i++) {
        // A tap reads one whole pixel, since filtering would mix sharp surfaces into blurred ones.
        vec2 offset = reach * spiral(i), there = uv + round(offset) / vn_viewport();
        float its_depth = vn_scene_depth(there), radius = confusion(its_depth);
        radius = its_depth > depth ? min(radius, own_radius) : radius;
        float covers = clamp(radius - length(offset) + 0.5, 0.0, 1.0) * clamp(radius - 0.5, 0.0, 1.0);
        float weight = covers / max(radius * radius, tap_area);
        sum += weight * vn_picture(there);
        total_weight += weight;
    }
    return sum / total_weight;
}
