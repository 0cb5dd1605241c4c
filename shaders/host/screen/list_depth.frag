// The depth of the nearest transparent fragment that writes depth.
#include <host/fragment_lists_read.glsl>

void main() {
    float depth = 0.0;
    for (uint slot = vn_list_head(ivec2(gl_FragCoord.xy)); slot != 0u && depth == 0.0;) {
        VnLink link = vn_read_link(slot);
        if (vn_covers_sample(link) && (link.flags & vn_link_writes_depth) != 0u)
            depth = link.depth;
        slot = link.next;
    }
    gl_FragDepth = depth;
}
