// The sorted lists of transparent fragments, for programs that run once for each MSAA sample. They
// are read as textures, which llvmpipe does faster than it reads storage buffers.
#include <host/fragment_lists.glsl>

uniform usamplerBuffer vn_word_texels, vn_pool_texels;

#if VN_SAMPLES > 1
#define vn_sample_index gl_SampleID
#else
#define vn_sample_index 0
#endif

uint vn_list_head(ivec2 pixel) { return texelFetch(vn_word_texels, vn_head_word(pixel)).r; }
uvec4 vn_read_slot(uint slot) { return texelFetch(vn_pool_texels, int(slot)); }
VnLink vn_read_link(uint slot) { return vn_unpack_link(vn_read_slot(slot)); }
bool vn_covers_sample(VnLink link) { return (link.samples >> vn_sample_index & 1u) != 0u; }
