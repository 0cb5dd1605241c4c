// An effect: lines along silhouettes and creases, found from depth and normals

uniform vec3 ink = vec3(0.0);      // color The colour of the lines
uniform int width = 2;             // range(1, 32) Of the lines, in pixels
uniform float crease_angle = 40.0; // range(0, 180) Normals that differ by more degrees get a line
uniform float depth_jump = 0.02;   // range(0.0001, 1) So does a step in depth of this share of it

// Inverse depth is linear across a plane, so its second difference ignores slopes. It is positive on
// the nearer side of a step, which is the side that gets the line.
bool is_silhouette(vec2 uv, vec2 offset) {
    float depth = vn_scene_depth(uv);
    return 2.0 - depth / vn_scene_depth(uv - offset) - depth / vn_scene_depth(uv + offset) > depth_jump;
}

// A crease has a surface on both sides, which share the line's width.
bool is_crease(vec2 uv, vec2 direction) {
    vec3 a = vn_scene_normal(uv - direction * float(width / 2));
    vec3 b = vn_scene_normal(uv + direction * float(width - width / 2));
    bool is_joined = !is_silhouette(uv - direction * float(width / 2), direction * float(width)) &&
                     !is_silhouette(uv + direction * float(width - width / 2), direction * float(width));
    return is_joined && a != vec3(0.0) && b != vec3(0.0) && dot(a, b) < cos(radians(crease_angle));
}

vec4 effect(vec2 uv) {
    const vec2 directions[4] = vec2[](vec2(1, 0), vec2(0, 1), vec2(0.7071, 0.7071), vec2(0.7071, -0.7071));
    bool on_line = false;
    for (int i = 0; i < 4; i++) {
        vec2 direction = directions[i] / vn_viewport();
        on_line = on_line || is_silhouette(uv, direction * float(width)) || (i < 2 && is_crease(uv, direction));
    }
    return on_line ? vec4(ink, 1.0) : vn_picture(uv);
}
