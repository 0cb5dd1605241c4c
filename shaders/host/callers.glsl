// The copy of the caller's picture, which holds encoded values.
layout(binding = VN_UNIT_CALLERS_COLOR) uniform sampler2D vn_callers_color;

vec4 vn_callers_pixel() {
    vec4 c = texelFetch(vn_callers_color, ivec2(gl_FragCoord.xy), 0);
    vec3 curved = pow((c.rgb + 0.055) / 1.055, vec3(2.4));
    return vec4(mix(curved, c.rgb / 12.92, lessThanEqual(c.rgb, vec3(0.04045))), c.a);
}

// Between our depth, which runs from 1 to 0, and the caller's. It is its own inverse.
float vn_swap_depth(float depth, float reversed) { return reversed > 0.0 ? depth : 1.0 - depth; }
