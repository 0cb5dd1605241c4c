// The layout of the per-pixel lists of transparent fragments. See render/transparency.c.

// It matches `lists_block` there.
layout(std140, binding = VN_BLOCK_FRAGMENT_LISTS) uniform VnFragmentLists {
    ivec2 origin, size; // of the part of the picture that has lists, in pixels
    int tile_side, tiles_across;
    int first_head;         // an index among the words
    uint capacity;          // of the pool, in slots
    vec4 sample_offsets[8]; // in xy: from the centre of the pixel
    vec2 picture_size;
} vn_lists;

// One buffer holds words: the number of slots taken, then a flag for each tile that has fragments,
// and then the first slot of each pixel's list. Slot 0 is never taken, and so it ends a list.
const int vn_slot_count_word = 0, vn_first_tile_word = 1;

int vn_tile_word(ivec2 pixel) {
    ivec2 tile = (pixel - vn_lists.origin) / vn_lists.tile_side;
    return vn_first_tile_word + tile.y * vn_lists.tiles_across + tile.x;
}

int vn_head_word(ivec2 pixel) {
    pixel -= vn_lists.origin;
    return vn_lists.first_head + pixel.y * vn_lists.size.x + pixel.x;
}

// The other buffer is the pool, whose slots are uvec4s. A fragment takes two or three in a row: its
// link, its colour and alpha as floats, and its refraction if it has one.
struct VnLink {
    float depth;       // at the centre of the pixel, in reversed Z
    float depth_error; // fragments that are closer than this lie in one plane
    uint object, pass;
    uint flags;
    uint samples; // a bit for each MSAA sample that it covers
    float blur;   // the radius of its refraction, in pixels
    uint next;
};

const uint vn_link_multiplies = 1u;   // its colour is a factor for what is behind it
const uint vn_link_refracts = 2u;     // it has a third slot
const uint vn_link_writes_depth = 4u; // it goes into the depth buffer afterwards
const uint vn_link_hides_object = 8u; // it hides the farther fragments of its own object

// Only the exponent of the depth's error is kept. `next` has the last word to itself.
uvec4 vn_pack_link(VnLink link) {
    return uvec4(floatBitsToUint(link.depth), link.object << 8 | link.pass << 4 | link.flags,
                 link.samples | (floatBitsToUint(link.depth_error) >> 23 & 255u) << 8 |
                     packHalf2x16(vec2(0.0, link.blur)),
                 link.next);
}

VnLink vn_unpack_link(uvec4 slot) {
    return VnLink(uintBitsToFloat(slot.x), uintBitsToFloat((slot.z >> 8 & 255u) << 23), slot.y >> 8,
                  slot.y >> 4 & 15u, slot.y & 15u, slot.z & 255u, unpackHalf2x16(slot.z).y, slot.w);
}

// What a fragment shows of the scene behind it.
struct VnRefraction {
    vec3 weight;       // the share of that light that it adds to its own
    vec3 opaque_light; // that light if nothing transparent is in the way
    vec2 shift;        // in pixels, from itself to where it looked; kept to a quarter
};

uvec4 vn_pack_refraction(VnRefraction r) {
    uvec2 shift = uvec2(clamp(round(r.shift * 4.0) + 32768.0, 0.0, 65535.0));
    return uvec4(packHalf2x16(vec2(r.weight.r, r.opaque_light.r)),
                 packHalf2x16(vec2(r.weight.g, r.opaque_light.g)),
                 packHalf2x16(vec2(r.weight.b, r.opaque_light.b)), shift.x | shift.y << 16);
}

VnRefraction vn_unpack_refraction(uvec4 slot) {
    vec2 r = unpackHalf2x16(slot.x), g = unpackHalf2x16(slot.y), b = unpackHalf2x16(slot.z);
    return VnRefraction(vec3(r.x, g.x, b.x), vec3(r.y, g.y, b.y),
                        (vec2(slot.w & 65535u, slot.w >> 16) - 32768.0) / 4.0);
}
