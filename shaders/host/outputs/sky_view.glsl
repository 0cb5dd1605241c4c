// A view from the sky, for ambient occlusion. sky_views.glsl describes the bits of a texel.
// vn_material_color is an estimate of the material's albedo.
#include <host/outputs/blocking.glsl>

layout(location = 0) out uint vn_result;

void vn_write_output(VnFragment f) {
    vec3 transmittance = vn_transmittance(f);
    float grey = vn_grey_part(transmittance);
    vn_discard_unless_blocking(f, grey);

    vec3 tint = (transmittance - grey) / max(1.0 - grey, 0.1);
    bool is_tinted = tint.r + tint.g + tint.b > 0.1;
    vec3 color = is_tinted ? tint : vn_material_color * f.surface.vertex_color.rgb;
    uvec3 color_bits = uvec3(sqrt(clamp(color, 0.0, 1.0)) * 31.0 + 0.5);
    uint depth_bits = uint(clamp(vn_fragment_depth(), 0.0, 1.0) * 65535.0 + 0.5);
    vn_result = depth_bits << 16u | uint(is_tinted) << 15u | color_bits.r << 10u | color_bits.g << 5u | color_bits.b;
}
