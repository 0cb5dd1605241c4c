// The points that receive ambient occlusion, as outputs/receivers.glsl wrote them.
#include <host/frame.glsl>
#include <host/texels.glsl>

uniform sampler2D vn_receivers;

struct VnReceiver {
    vec3 point, normal; // in the camera's space
    float spacing;      // the distance to the next receiver, if it faced the camera
    bool exists;
};

VnReceiver vn_receiver_at(ivec2 pixel) {
    vec2 size = vec2(textureSize(vn_receivers, 0)), screen = (vec2(pixel) + 0.5) / size * 2.0 - 1.0;
    vec4 texel = vn_texel_at(vn_receivers, vec2(pixel) + 0.5);
    vec3 point = vn_view_point(screen, texel.w);
    float spacing = distance(vn_view_point(screen + 2.0 / size, texel.w), point) + 1e-30;
    return VnReceiver(point, texel.xyz, spacing, texel.w > 0.0);
}

// 1 if the other receiver lies in this one's plane, and falling to 0 as it leaves that.
float vn_plane_weight(VnReceiver own, VnReceiver other) {
    return clamp(2.0 - abs(dot(other.point - own.point, own.normal)) / own.spacing, 0.0, 1.0);
}

// Mirrored at the border, which keeps a pixel odd or even.
ivec2 vn_neighbour(ivec2 pixel, ivec2 offset) {
    ivec2 last = textureSize(vn_receivers, 0) - 1;
    return max(last - abs(last - abs(pixel + offset)), 0);
}
