// Tatarchuk, "Dynamic Parallax Occlusion Mapping with Approximate Soft Shadows" (2006): follow the
// eye's ray down through the height map, and shade the place where it lands.
#include <veneer/lighting.glsl>
#include <veneer/normal_map.glsl>

#if RELIEF
#pragma veneer moves_position
#endif

uniform vec3 color, specular;
uniform float opacity, strength, shininess, depth;
uniform int steps;

// The pixel's size in the height map. Inside a loop the GPU cannot work it out for itself.
vec2 at_dx, at_dy;
float specular_mask;

float height_at(vec2 at) {
    return vn_sample_grad(height, at, at_dx, at_dy).r;
}

// How far down, from 0 to 1, a ray that enters at `at` and leaves at `at + run` meets the relief.
// From behind, hills are hollows.
float march(vec2 at, vec2 run, bool front) {
    float layers = clamp(ceil(length(run * vn_texture_size(height))), 1.0, float(steps));
    float last_gap = 0.0;
    for (float layer = 0.0; layer <= layers; layer++) {
        float sunk = layer / layers, ground = height_at(at + sunk * run);
        float gap = (front ? 1.0 - ground : ground) - sunk;
        if (gap <= 0.0) // It crossed between this layer and the last.
            return sunk + gap / max(last_gap - gap, 1e-6) / layers;
        last_gap = gap;
    }
    return 1.0;
}

void apply_height(inout Surface s) {
    vec2 at = vn_uv(height, s);
    at_dx = dFdx(at);
    at_dy = dFdy(at);

    // The texture's transform may turn, mirror and repeat it. These are the moves in the image, and
    // in UV, that go one image's width along the tangent and along the bitangent.
    vec2 origin = vn_transform_uv(height, vec2(0.0)), size = vn_texture_size(height);
    vec2 u = vn_transform_uv(height, vec2(1.0, 0.0)) - origin;
    vec2 v = vn_transform_uv(height, vec2(0.0, 1.0)) - origin;
    vec2 uv_per_width = size.x / max(vec2(length(u * size), length(v * size)), 1e-6);
    mat2 image_from_tangent = mat2(u * uv_per_width.x, v * uv_per_width.y);

    // The frame follows mirrored UVs and nodes. On a back face the host has negated it.
    vec3 eye = s.view * s.world_from_tangent;
    vec2 run = (s.front ? -depth : depth) * eye.xy / max(eye.z, 0.1);
#if RELIEF
    // The camera and the lights must find the same surface, even where the map is stretched.
    vec2 widths = vn_distance_per_uv(s.position, height.vn_second_uv ? s.uv2 : s.uv) * uv_per_width;
    widths = clamp(widths, 1e-12, 1e12);
    float mean_width = sqrt(widths.x * widths.y);
    run *= clamp(mean_width / widths, 0.25, 4.0);
#endif
    float sunk = march(at, image_from_tangent * run, s.front);
    run *= sunk;
#if RELIEF
    s.position -= s.view * (sunk * depth * mean_width / max(eye.z, 0.1));
#endif
    s.uv += run * uv_per_width;
    s.uv2 += run * uv_per_width;

    if (!vn_has(normal) || RELIEF == 1) { // The slope of the heights is the relief's own normal.
        at += image_from_tangent * run;
        float reach = max(1.0 / size.x, 0.5 * length(at_dx));
        mat2 aside = image_from_tangent * reach;
        vec2 fall = vec2(height_at(at - aside[0]) - height_at(at + aside[0]),
                         height_at(at - aside[1]) - height_at(at + aside[1]));
        s.normal = s.world_from_tangent * vec3(strength * depth * fall, 2.0 * reach);
#if RELIEF
        s.geometric_normal = s.world_from_tangent * vec3(depth * fall, 2.0 * reach);
#endif
    }
}

void surface(inout Surface s) {
    if (vn_has(height))
        apply_height(s);
    vec4 texel = vn_sample(diffuse, s);
    s.albedo *= color * texel.rgb;
    s.alpha *= opacity * texel.a * vn_sample(opacity_map, s).r;
    specular_mask = vn_has(normal) ? vn_apply_tangent_map(s, normal, strength) : 1.0;
}

vec3 shade(Surface s) {
    return vn_shade_classic(s, specular * specular_mask, shininess, 0.0);
}
