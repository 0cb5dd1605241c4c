// The receivers that ambient occlusion is found for. They lie on a grid, which may be coarser than their
// texture.
#include <host/frame.glsl>
#include <host/rays/receiver.glsl>
#include <host/texels.glsl>

uniform usampler2D vn_receivers;
uniform vec2 vn_grid_size;

// In a texture that covers the picture.
vec2 vn_grid_place(ivec2 pixel) { return (vec2(pixel) + 0.501) / vn_grid_size; }

VnRayReceiver vn_receiver_at(ivec2 pixel) { return vn_unpack_receiver(textureLod(vn_receivers, vn_grid_place(pixel), 0.0)); }

// The inverse of the distance to the next receiver, if this one faced the camera.
float vn_receivers_per_unit(VnRayReceiver own) {
    float away = vn_view.perspective > 0.0 ? distance(own.position, vn_view.eye) : 1.0;
    return vn_grid_size.y / (2.0 * away * abs(vn_view.half_extent.y) + 1e-30);
}

// Mirrored at the border, which keeps a pixel odd or even.
ivec2 vn_neighbour(ivec2 pixel, ivec2 offset) {
    ivec2 last = ivec2(vn_grid_size) - 1;
    return max(last - abs(last - abs(pixel + offset)), 0);
}

// Sampling is interleaved: a square pattern of receivers repeats, in which each has other directions. While
// rays are traced, the receivers are sorted into a small picture for each place in the pattern. So
// neighbouring pixels trace parallel rays, which take much the same way through the BVH. The pattern's side
// is 2 to the power of `bits`.
ivec2 vn_sorted_size(int bits) { return (ivec2(vn_grid_size) + (1 << bits) - 1) >> bits; }
ivec2 vn_sorted_place(ivec2 pixel, int bits) { return (pixel >> bits) + (pixel & (1 << bits) - 1) * vn_sorted_size(bits); }
