// What hides the sky from each visible point, in 16 directions.
#include <host/sky_views.glsl>

layout(binding = 0) uniform sampler2D vn_receivers; // the normal in the camera's space, and depth
// The first receiver to take, and the viewport's corner. Then the step between receivers, this run's
// share of the running mean, and how far the picture has shifted since the receivers were drawn.
uniform vec4 vn_values[2];
layout(location = 0) out uvec4 vn_result;

#ifdef VN_REFINING
layout(binding = 1) uniform usampler2D vn_so_far;
#endif

void main() {
    ivec2 size = textureSize(vn_receivers, 0);
    vec2 pixel = floor(gl_FragCoord.xy - vn_values[0].zw) * vn_values[1].x + vn_values[0].xy;
    vec4 receiver = texelFetch(vn_receivers, min(ivec2(pixel), size - 1), 0);
    vn_result = uvec4(0u);
    if (receiver.w <= 0.0)
        return;
    vec3 point = vn_view_point((pixel + 0.5) / vec2(size) * 2.0 - 1.0 + vn_values[1].zw, receiver.w);
    vec3 mirror = reflect(vn_frame_eye.w > 0.0 ? vn_unit(point) : vec3(0.0, 0.0, -1.0), receiver.xyz);
    mat2x4 hidden = vn_trace_sky(point, receiver.xyz, mirror);
#ifdef VN_REFINING
    float share = vn_values[1].y;
    mat2x4 before = vn_unpack_hidden(share < 1.0 ? texelFetch(vn_so_far, ivec2(pixel), 0) : uvec4(0u));
    hidden = before + (hidden - before) * share;
#endif
    vn_result = vn_pack_hidden(hidden);
}
