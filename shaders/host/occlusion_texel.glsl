// The finished ambient occlusion of one receiver, packed into one texel for materials to read. It holds
// the terms of occlusion_terms.glsl, and the receiver's depth and normal.
//   x  the top 20 bits of the depth, and 12 for the share of the sky
//   y  10 bits for each colour of the diffuse light that is left, as a square root
//   z  7 bits for each part of the normal, and 11 for the glossy light that is left, likewise
//   w  the bounced light: an exponent of 5 bits, and 9 for each colour

uvec4 vn_pack_occlusion(mat2x4 terms, float depth, vec3 normal) {
    uvec4 left = uvec4(sqrt(clamp(1.0 - terms[0], 0.0, 1.0)) * vec4(vec3(1023.0), 2047.0) + 0.5);
    uvec3 parts = uvec3(ivec3(round(normal * 63.0)) & 127);
    vec3 light = clamp(terms[1].rgb, 0.0, 6e4);
    int exponent = max((floatBitsToInt(max(light.r, max(light.g, light.b))) >> 23) - 111, 0);
    uvec3 bits = uvec3(min(light * intBitsToFloat(151 - exponent << 23) + 0.5, 511.0));
    return uvec4(floatBitsToUint(depth) + 0x800u & ~0xfffu | uint(clamp(terms[1].a, 0.0, 1.0) * 4095.0 + 0.5),
                 left.r << 20u | left.g << 10u | left.b, parts.x << 25u | parts.y << 18u | parts.z << 11u | left.a,
                 uint(exponent) << 27u | bits.r << 18u | bits.g << 9u | bits.b);
}

// These take four texels at once: words[0] holds the x of each, and so on.
vec4 vn_occlusion_depths(ivec4 words[4]) { return intBitsToFloat(words[0] & ~0xfff); }

// The cosine between a normal and each texel's.
vec4 vn_occlusion_cosines(ivec4 words[4], vec3 normal) {
    normal *= 1.0 / 63.0;
    return vec4(words[2] >> 25) * normal.x + vec4(words[2] << 7 >> 25) * normal.y + vec4(words[2] << 14 >> 25) * normal.z;
}

float vn_blend_squares(ivec4 roots, vec4 weights) { return dot(vec4(roots * roots), weights); }

mat2x4 vn_blend_occlusion(ivec4 words[4], vec4 weights) {
    vec4 left = vec4(vn_blend_squares(words[1] >> 20, weights), vn_blend_squares(words[1] >> 10 & 1023, weights),
                     vn_blend_squares(words[1] & 1023, weights), vn_blend_squares(words[2] & 2047, weights));
    vec4 scaled = weights * intBitsToFloat((words[3] >> 27 & 31) + 103 << 23);
    return mat2x4(1.0 - left * (1.0 / vec4(vec3(1023.0 * 1023.0), 2047.0 * 2047.0)),
                  dot(vec4(words[3] >> 18 & 511), scaled), dot(vec4(words[3] >> 9 & 511), scaled),
                  dot(vec4(words[3] & 511), scaled), dot(vec4(words[0] & 0xfff), weights) / 4095.0);
}
