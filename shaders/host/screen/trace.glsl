// Looks a receiver up in the views from the sky.
#include <host/sky_views.glsl>

uniform sampler2D vn_receivers;

// Its normal in the camera's space, and its depth, which is zero where nothing was drawn.
vec4 vn_read_receiver(vec2 pixel) {
    return texelFetch(vn_receivers, min(ivec2(pixel), textureSize(vn_receivers, 0) - 1), 0);
}

mat2x4 vn_trace_receiver(vec2 pixel, vec4 receiver, vec2 shift, int first_tile) {
    vec2 screen = (pixel + 0.5) / vec2(textureSize(vn_receivers, 0)) * 2.0 - 1.0;
    vec3 point = vn_view_point(screen + shift, receiver.w);
    vec3 mirror = reflect(vn_view.perspective > 0.0 ? vn_unit(point) : vec3(0.0, 0.0, -1.0), receiver.xyz);
    return vn_trace_sky(point, receiver.xyz, mirror, first_tile);
}
