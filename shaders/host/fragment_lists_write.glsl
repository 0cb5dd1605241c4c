// The lists of transparent fragments, for the programs that change them.
#include <host/fragment_lists.glsl>

layout(std430, binding = VN_STORAGE_LIST_WORDS) buffer VnListWords { uint vn_list_words[]; };
layout(std430, binding = VN_STORAGE_LIST_POOL) buffer VnListPool { uvec4 vn_list_pool[]; };
