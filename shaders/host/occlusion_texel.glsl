// The finished ambient occlusion of one receiver, packed into one texel for materials to read. It holds
// the terms of occlusion_terms.glsl, and the receiver's depth.
//   x     the top 20 bits of the depth, and 12 for the share of the sky
//   y, z  16 bits for each share of light
//   w     the bounced light: an exponent of 5 bits, and 9 for each colour

uvec4 vn_pack_occlusion(mat2x4 terms, float depth) {
    uvec4 shares = uvec4(clamp(terms[0], 0.0, 1.0) * 65535.0 + 0.5);
    vec3 light = clamp(terms[1].rgb, 0.0, 6e4);
    int exponent = max((floatBitsToInt(max(light.r, max(light.g, light.b))) >> 23) - 111, 0);
    uvec3 bits = uvec3(min(light * intBitsToFloat(151 - exponent << 23) + 0.5, 511.0));
    return uvec4(floatBitsToUint(depth) + 0x800u & ~0xfffu | uint(clamp(terms[1].a, 0.0, 1.0) * 4095.0 + 0.5),
                 shares.r << 16u | shares.g, shares.b << 16u | shares.a,
                 uint(exponent) << 27u | bits.r << 18u | bits.g << 9u | bits.b);
}

// Of four texels at once: words[0] holds the x of each, and so on.
vec4 vn_occlusion_depths(ivec4 words[4]) { return intBitsToFloat(words[0] & ~0xfff); }

mat2x4 vn_blend_occlusion(ivec4 words[4], vec4 weights) {
    vec4 scaled = weights * intBitsToFloat((words[3] >> 27 & 31) + 103 << 23);
    return mat2x4(vec4(dot(vec4(words[1] >> 16 & 0xffff), weights), dot(vec4(words[1] & 0xffff), weights),
                       dot(vec4(words[2] >> 16 & 0xffff), weights), dot(vec4(words[2] & 0xffff), weights)) / 65535.0,
                  dot(vec4(words[3] >> 18 & 511), scaled), dot(vec4(words[3] >> 9 & 511), scaled),
                  dot(vec4(words[3] & 511), scaled), dot(vec4(words[0] & 0xfff), weights) / 4095.0);
}
