// Two triangles for each tile of the picture that has transparent fragments.
#include <host/fragment_lists.glsl>

uniform usamplerBuffer vn_word_texels;

void main() {
    const ivec2 corners[6] =
        ivec2[](ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(0, 1), ivec2(1, 0), ivec2(1, 1));
    int index = gl_VertexID / 6;
    ivec2 tile = ivec2(index % vn_lists.tiles_across, index / vn_lists.tiles_across);
    bool has_fragments = texelFetch(vn_word_texels, vn_first_tile_word + index).r != 0u;
    ivec2 corner = has_fragments ? tile + corners[gl_VertexID % 6] : ivec2(0);
    ivec2 pixel = vn_lists.origin + min(corner * vn_lists.tile_side, vn_lists.size);
    gl_Position = vec4(vec2(pixel) / vn_lists.picture_size * 2.0 - 1.0, 0.0, 1.0);
}
