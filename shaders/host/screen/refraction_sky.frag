// What lies behind all the surfaces that a refracted ray meets. Through glass that is the picture's backdrop, but a ray
// that was reflected on its way finds the sky, as every reflection does.
#include <host/frame.glsl>
#include <host/lights.glsl>
#include <host/rays/arrival.glsl>

uniform usampler2D vn_hits, vn_arrivals;
uniform sampler2D vn_opaque_color, vn_opaque_depth;
uniform vec3 vn_backdrop;
uniform bool vn_shows_sky; // whether the backdrop is the environment
layout(location = 0) out vec4 vn_result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    VnArrival arrival = vn_unpack_arrival(texelFetch(vn_arrivals, pixel, 0));
    // The rays of rough glass are spread already. This much more blur hides the noise of a sun.
    float roughness = sqrt(0.25 * arrival.alpha);
    vec3 light = vn_expose(vn_unoccluded_reflection(arrival.direction, roughness));
    if (!arrival.is_reflected) {
        light = vn_expose(vn_unoccluded_reflection(arrival.direction, max(roughness, 0.75 * vn_frame.background_blur)) - vn_frame.ambient);
        light = vn_shows_sky ? light : vn_backdrop;
        // Where the picture shows the backdrop, it also has the ground's shadow and the whole panorama's detail.
        uint packed_place = texelFetch(vn_hits, pixel, 0).y;
        vec2 place = unpackUnorm2x16(packed_place);
        bool is_in_picture = packed_place != 0u && textureGather(vn_opaque_depth, place) == vec4(0.0);
        if (is_in_picture && (!vn_shows_sky || roughness < 0.1))
            light = textureLod(vn_opaque_color, place, 0.0).rgb;
    }
    vn_result = vec4(light * arrival.throughput, 1.0);
}
