// The opaque scene over its backdrop, for passes that read it.
#include <host/screen/samples.glsl>
#include <host/screen/background.glsl>

uniform vec4 vn_backdrop; // what shows where nothing is drawn
in vec2 vn_screen;
layout(location = 0) out vec4 vn_result;

void main() {
    vec4 mean = vec4(0.0);
    for (int i = 0; i < VN_SAMPLES; i++)
        mean += vn_fetch_sample(i) / float(VN_SAMPLES);
#ifndef VN_BACKDROP_IN_TARGET
    mean.rgb += vn_backdrop.rgb * (1.0 - mean.a);
#endif
#if defined(VN_ENVIRONMENT) && !defined(VN_COMPOSITE)
    // Glass has something to refract even where the picture is clear.
    mean.rgb += vn_background(vn_screen) * (1.0 - mean.a) * (1.0 - vn_backdrop.a);
#endif
    vn_result = vec4(clamp(mean.rgb, 0.0, vn_largest_half_float), 1.0);
}
