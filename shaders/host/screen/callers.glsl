// The copy of the caller's picture, which holds sRGB-encoded values.
uniform sampler2D vn_callers_color;

vec4 vn_callers_pixel() {
    vec4 c = texelFetch(vn_callers_color, ivec2(gl_FragCoord.xy), 0);
    vec3 curved = pow((c.rgb + 0.055) / 1.055, vec3(2.4));
    return vec4(mix(curved, c.rgb / 12.92, lessThanEqual(c.rgb, vec3(0.04045))), c.a);
}

uniform sampler2D vn_callers_depth;
uniform bool vn_callers_depth_is_reversed;

// Converts between Veneer's reversed Z, which runs from 1 to 0, and the caller's depth, either way.
float vn_convert_depth(float depth) { return vn_callers_depth_is_reversed ? depth : 1.0 - depth; }

// As reversed Z.
float vn_callers_pixel_depth() { return vn_convert_depth(texelFetch(vn_callers_depth, ivec2(gl_FragCoord.xy), 0).r); }
