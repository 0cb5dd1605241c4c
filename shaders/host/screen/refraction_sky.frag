// What lies behind all the surfaces that a refracted ray meets. Through glass that is the picture's backdrop, but a ray
// that was reflected on its way finds the sky, as every reflection does. See also rays/in_picture.glsl.
#include <host/frame.glsl>
#include <host/lights.glsl>
#include <host/rays/arrival.glsl>

uniform usampler2D vn_hits, vn_arrivals;
uniform sampler2D vn_opaque_color;
uniform vec3 vn_backdrop;
uniform bool vn_shows_sky; // whether the backdrop is the environment
layout(location = 0) out vec4 vn_result;

// In multiples of white. Few rays of rough glass are reflected toward a lamp, and they would show as fireflies.
const float vn_max_stray_light = 2.0;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    VnArrival arrival = vn_unpack_arrival(texelFetch(vn_arrivals, pixel, 0));
    // The rays of rough glass are spread already. This much more blur hides the noise of a sun.
    float roughness = sqrt(0.5 * arrival.alpha);
    bool is_backdrop = !arrival.is_reflected;
    vec3 light = vn_unoccluded_reflection(arrival.direction, is_backdrop ? max(roughness, 0.75 * vn_frame.background_blur) : roughness);
    light = !is_backdrop ? vn_expose(light) : vn_shows_sky ? vn_expose(light - vn_frame.ambient) : vn_backdrop;
    light = arrival.is_reflected && roughness > 0.1 ? min(light, vn_max_stray_light) : light;
    uvec4 hit = texelFetch(vn_hits, pixel, 0);
    bool is_blurred_sky = vn_shows_sky && roughness > 0.1 && uintBitsToFloat(hit.z) > 1e29;
    if (hit.x == 0u && hit.y != 0u && !is_blurred_sky)
        light = textureLod(vn_opaque_color, unpackUnorm2x16(hit.y), 0.0).rgb;
    vn_result = vec4(light * arrival.throughput, 1.0);
}
