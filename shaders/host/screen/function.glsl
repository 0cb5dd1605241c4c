// What an effect, or the function of a buffer, has beyond a material's prelude.
uniform vec2 vn_target_size;
layout(location = 0) out vec4 vn_result;

// For an effect, the picture so far takes the place of the scene's copy.
#ifdef VN_HAS_SCENE_COPY
vec4 vn_picture(vec2 uv) { return textureLod(vn_opaque_color, uv, 0.0); }
#else
vec4 vn_picture(vec2 uv) { return vec4(0.0); }
#endif

#ifdef VN_UNCLAMPED
vec4 vn_as_picture(vec4 light) { return vec4(light.rgb, clamp(light.a, 0.0, 1.0)); }
#else
vec4 vn_as_picture(vec4 light) { return clamp(light, vec4(0.0), vec4(vec3(vn_largest_half_float), 1.0)); }
#endif
