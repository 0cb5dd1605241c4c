// Each pixel takes the colour of the point on a ball that faces the same way.
#include <veneer/normal_map.glsl>

uniform vec3 color;
uniform float opacity, strength;

void surface(inout Surface s) {
    vec4 texel = vn_sample(diffuse, s);
    s.albedo *= color * texel.rgb;
    s.alpha *= opacity * texel.a * vn_sample(opacity_map, s).r;
    vn_apply_tangent_map(s, normal, strength);
}

// The built-in ball: pale clay with a warm key, a cool rim and a soft sheen.
vec3 clay(vec3 n) {
    float key = dot(n, vec3(-0.48, 0.6, 0.64));
    vec3 body = mix(vec3(0.05, 0.042, 0.048), vec3(0.26, 0.17, 0.14), smoothstep(-0.6, 0.5, key));
    body += vec3(0.46, 0.44, 0.40) * pow(max(key, 0.0), 2.2);
    float sheen = pow(max(dot(n, vec3(-0.265, 0.331, 0.9056)), 0.0), 60.0);
    float rim = smoothstep(0.35, 1.0, dot(n, vec3(0.86, -0.1, -0.5)));
    return body + 0.2 * sheen + vec3(0.24, 0.33, 0.46) * rim;
}

vec3 shade(Surface s) {
    // The ball is seen along this pixel's ray, so it looks alike all over a wide-angle picture.
    vec3 camera_up = transpose(mat3(vn_view_from_world()))[1];
    vec3 right = normalize(cross(camera_up, s.view));
    vec3 n = s.normal * mat3(right, cross(s.view, right), s.view);

    if (!vn_has(matcap))
        return s.albedo * clay(n);
    // Just inside the ball's edge, where the picture's background does not bleed in.
    return s.albedo * vn_sample_at(matcap, vn_transform_uv(matcap, 0.5 + 0.495 * n.xy)).rgb;
}
