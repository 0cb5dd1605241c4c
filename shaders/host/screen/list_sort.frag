// Sorts each pixel's list of transparent fragments from near to far. It is a bottom-up merge sort,
// which changes only the links and so needs no array of a fixed size.
#include <host/fragment_lists_write.glsl>

// llvmpipe ends a shader's loops after 65,535 rounds in all. A list that would need more stays in
// the order that it was drawn in.
const int vn_most_sorted_pairs = 1024;

// Among fragments in one plane, the later object is in front, and then the later pass.
bool vn_is_in_front(VnLink a, VnLink b) {
    if (abs(a.depth - b.depth) > min(a.depth_error, b.depth_error))
        return a.depth > b.depth;
    return a.object != b.object ? a.object > b.object : a.pass > b.pass;
}

uint vn_head, vn_tail; // of the list that is being built

void vn_append(uint slot) {
    if (vn_tail == 0u)
        vn_head = slot;
    else
        vn_list_pool[vn_tail].w = slot;
    vn_tail = slot;
}

// Merges the two runs that begin at `left`, and returns the slot that follows them.
uint vn_merge_runs(uint left, int run_length) {
    uint right = left;
    int left_count = 0, right_count = run_length;
    for (; left_count < run_length && right != 0u; left_count++)
        right = vn_list_pool[right].w;
    while (left_count > 0 || (right_count > 0 && right != 0u)) {
        VnLink a = vn_unpack_link(vn_list_pool[left]), b = vn_unpack_link(vn_list_pool[right]);
        bool takes_right =
            right_count > 0 && right != 0u && (left_count == 0 || vn_is_in_front(b, a));
        vn_append(takes_right ? right : left);
        left = takes_right ? left : a.next;
        right = takes_right ? b.next : right;
        left_count -= int(!takes_right);
        right_count -= int(takes_right);
    }
    return right;
}

void main() {
    // With MSAA, both of a tile's triangles run for the pixels on its diagonal.
    if (gl_HelperInvocation || (VN_SAMPLES > 1 && (gl_SampleMaskIn[0] & 1) == 0))
        return;
    int word = vn_head_word(ivec2(gl_FragCoord.xy));
    vn_head = vn_list_words[word];
    for (int run_length = 1; vn_head != 0u; run_length *= 2) {
        int pairs = 0;
        vn_tail = 0u;
        for (uint rest = vn_head; rest != 0u; pairs++)
            rest = vn_merge_runs(rest, run_length);
        vn_append(0u);
        if (pairs == 1 || pairs > vn_most_sorted_pairs)
            break;
    }
    vn_list_words[word] = vn_head;
}
