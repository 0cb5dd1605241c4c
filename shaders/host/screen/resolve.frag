// From samples of linear light, multiplied by their coverage, to finished pixels. The backdrop is
// not tone mapped.
#include <host/screen/samples.glsl>
#include <host/tonemap.glsl>
#ifdef VN_COMPOSITE
#include <host/screen/callers.glsl>
#endif

uniform vec4 vn_backdrop; // what shows where nothing is drawn
layout(location = 0) out vec4 vn_result;

#ifndef VN_LINEAR_TARGET
vec4 vn_finish(vec4 finished, vec4 backdrop) { return finished; }
#elif defined(VN_BACKDROP_IN_TARGET)
// Light that is added or multiplied needs the backdrop under it from the start. What tone mapping
// then does to the backdrop is undone, as far as it is not covered.
vec4 vn_finish(vec4 light, vec4 backdrop) {
    float uncovered = 1.0 - min(light.a, 1.0);
#ifdef VN_EFFECTS
    // This form also keeps the ground's shadow, which only dims the backdrop, as it is without effects.
    vec3 color = vn_tonemap(light.rgb) + backdrop.rgb * uncovered - vn_tonemap(backdrop.rgb * uncovered);
#else
    vec3 color = vn_tonemap(light.rgb) + (backdrop.rgb - vn_tonemap(backdrop.rgb)) * uncovered;
#endif
    float alpha = 1.0 - (1.0 - backdrop.a) * uncovered;
#ifndef VN_UNCLAMPED
    color = clamp(color, 0.0, 1.0);
#endif
#ifndef VN_COMPOSITE
    alpha = clamp(max(color.r, max(color.g, color.b)), alpha, 1.0); // or added light would not show
#endif
    return vec4(color, alpha);
}
#else
vec4 vn_finish(vec4 light, vec4 backdrop) {
    light.rgb = vn_tonemap(light.rgb / max(light.a, 1e-6)) * light.a;
    light += backdrop * (1.0 - light.a);
#ifdef VN_UNCLAMPED
    return light;
#else
    return min(light, light.a);
#endif
}
#endif

void main() {
#ifdef VN_COMPOSITE
    vec4 backdrop = vn_callers_pixel();
#else
    vec4 backdrop = vn_backdrop;
#endif
    vn_result = vec4(0.0);
    for (int i = 0; i < VN_SAMPLES; i++)
        vn_result += vn_finish(vn_fetch_sample(i), backdrop) / float(VN_SAMPLES);
#ifndef VN_COMPOSITE
    vn_result.rgb /= max(vn_result.a, 1e-6);
#endif
}
