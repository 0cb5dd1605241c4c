// For the screen passes that do most arithmetic. On a GPU they are compute shaders, since some GPUs run
// fragment shaders on only a few of their cores. On llvmpipe they are fragment shaders, which it runs faster.
#ifdef VN_COMPUTE
layout(local_size_x = 4, local_size_y = 16) in; // as in gpu/compute.c

// The target's colour attachments. Writes beyond their edges do nothing.
layout(binding = 0, rgba32ui) writeonly restrict uniform uimage2D vn_first_image;
layout(binding = 1, rgba32ui) writeonly restrict uniform uimage2D vn_second_image;
layout(binding = 2, rgba32ui) writeonly restrict uniform uimage2D vn_third_image;

ivec2 vn_pixel() { return ivec2(gl_GlobalInvocationID.xy); }
bool vn_is_in_target() { return all(lessThan(vn_pixel(), imageSize(vn_first_image))); }
void vn_store_first(uvec4 texel) { imageStore(vn_first_image, vn_pixel(), texel); }
void vn_store_second(uvec4 texel) { imageStore(vn_second_image, vn_pixel(), texel); }
void vn_store_third(uvec4 texel) { imageStore(vn_third_image, vn_pixel(), texel); }
#define VN_SKIP_PIXEL return
#else
layout(location = 0) out uvec4 vn_first_result;
layout(location = 1) out uvec4 vn_second_result;
layout(location = 2) out uvec4 vn_third_result;

ivec2 vn_pixel() { return ivec2(gl_FragCoord.xy); }
bool vn_is_in_target() { return true; }
void vn_store_first(uvec4 texel) { vn_first_result = texel; }
void vn_store_second(uvec4 texel) { vn_second_result = texel; }
void vn_store_third(uvec4 texel) { vn_third_result = texel; }
#define VN_SKIP_PIXEL discard
#endif
