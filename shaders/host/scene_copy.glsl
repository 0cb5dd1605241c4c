// The copy of the opaque scene, for passes that read it. Only the colour channel has one.
vec2 vn_screen_uv(vec3 position) {
    vec4 clip = vn_view.clip_from_world * vec4(position, 1.0);
    return clip.xy / max(clip.w, 1e-30) * 0.5 + 0.5;
}

// The share of light that such a pass lets through, for its shadow. `shade` may lower it.
float vn_see_through = 1.0;
// The colour of that light, with a luminance of 1.
vec3 vn_see_through_tint = vec3(1.0);
// Of a volume: the share of each colour that its surface lets in, before any is absorbed.
vec3 vn_admitted = vec3(1.0);

// Sums over a fragment's calls of vn_scene_color. They tell the lists of transparent fragments where
// it looked, so that what is transparent there can be shown too.
struct VnSceneLooks {
    float count;
    vec3 light;   // exposed
    vec2 shift;   // in pixels, from the fragment
    float spread; // the squares of those shifts, and of the radii of the mip levels' blur
};
VnSceneLooks vn_scene_looks = VnSceneLooks(0.0, vec3(0.0), vec2(0.0), 0.0);
// Exposed light that is added to the scene's, to find how a fragment's colour depends on it.
float vn_scene_test_light = 0.0;
// A material that defines VN_SETS_SCENE_WEIGHT gives that share here, and is shaded only once.
vec3 vn_scene_weight = vec3(0.0);

#ifdef VN_HAS_SCENE_COPY
layout(binding = VN_UNIT_SCENE_COLOR) uniform sampler2D vn_opaque_color;
layout(binding = VN_UNIT_SCENE_DEPTH) uniform sampler2D vn_opaque_depth;
layout(binding = VN_UNIT_SCENE_NORMALS) uniform sampler2D vn_opaque_normals;

vec3 vn_scene_color(vec2 uv, float level) {
    vec3 light = textureLod(vn_opaque_color, uv, level).rgb;
    vec2 shift = clamp(uv, 0.0, 1.0) * vn_view.size - gl_FragCoord.xy;
    vn_scene_looks.count += 1.0;
    vn_scene_looks.light += light;
    vn_scene_looks.shift += shift;
    vn_scene_looks.spread += dot(shift, shift) + (exp2(2.0 * clamp(level, 0.0, 14.0)) - 1.0) / 3.0;
    return (light + vn_scene_test_light) / vn_frame.exposure;
}

float vn_scene_depth(vec2 uv) {
    ivec2 texel = ivec2(clamp(uv * vn_view.size, vec2(0.0), vn_view.size - 1.0));
    float depth = texelFetch(vn_opaque_depth, texel, 0).r;
    vec4 point = vn_view.view_from_clip * vec4(uv * 2.0 - 1.0, depth, 1.0);
    return depth > 0.0 ? -point.z / point.w : 1e30;
}

vec3 vn_scene_normal(vec2 uv) {
    vec4 stored = texelFetch(vn_opaque_normals, ivec2(clamp(uv * vn_view.size, vec2(0.0), vn_view.size - 1.0)), 0);
    return vn_unit(stored.rgb * 2.0 - 1.0) * stored.a;
}
#else
vec3 vn_scene_normal(vec2 uv) { return vec3(0.0); }
vec3 vn_scene_color(vec2 uv, float level) { return vec3(0.0); }
float vn_scene_depth(vec2 uv) { return 1e30; }
#endif

vec3 vn_scene_position(vec2 uv) {
    return vn_world_point(uv * 2.0 - 1.0, min(vn_scene_depth(uv), 1e18));
}
