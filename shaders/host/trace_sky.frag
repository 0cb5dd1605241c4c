// Looks a visible point up in 16 views of the scene. render/occlusion.c has the layout of vn_values.
#include <host/frame.glsl>
#include <host/sky_seen.glsl>

layout(binding = 0) uniform sampler2D vn_receivers; // the normal in the camera's space, and depth
layout(binding = 1) uniform sampler2D vn_views;     // depth, and albedo in 5, 6 and 5 bits
uniform vec4 vn_values[2 + 5 * 16];
layout(location = 0) out uvec4 vn_result;

vec3 vn_point, vn_normal, vn_mirror;
vec4 vn_light_sum = vec4(0.0), vn_light_seen = vec4(0.0); // a: around the mirror direction
vec4 vn_hidden = vec4(0.0);                               // the occluders' albedo, and their share
float vn_sky_sum = 0.0;

void vn_trace(int i) {
    vec4 right = vn_values[2 + 5 * i], up = vn_values[3 + 5 * i], toward = vn_values[4 + 5 * i];
    vec4 size = vn_values[5 + 5 * i], light = vn_values[6 + 5 * i];
    float tile_size = vn_values[0].w, tile = vn_values[1].z + float(i), columns = vn_values[1].w;
    // Looking from a little above the surface finds a wall that is nearer than a texel.
    vec3 normal = vn_normal * mat3(right.xyz, up.xyz, toward.xyz);
    vec3 at = vec4(vn_point, 1.0) * mat3x4(right, up, toward) + normal * size.w;
    vec2 cell = floor(at.xy / size.xy), inside = clamp(cell, 0.0, tile_size - 1.0);
    float row = floor((tile + 0.5) / columns);
    vec2 found = texelFetch(vn_views, ivec2(vec2(tile - row * columns, row) * tile_size + inside), 0).rg;

    // What the texel holds hides the point only if it stands clear of the point's own surface.
    vec3 apart = vec3((cell + 0.5) * size.xy, found.r * size.z) - at;
    float hidden = float(found.r > 0.0 && cell == inside && min(dot(apart, normal), apart.z + size.w) > 0.0);

    float facing = max(normal.z, 0.0), lobe = max(dot(vn_mirror, toward.xyz), 0.0);
    lobe *= lobe;
    lobe *= lobe;
    lobe *= lobe * min(8.0 * facing, 1.0);
    vec4 weighed = vec4(light.rgb * facing, (light.r + light.g + light.b) * lobe);
    vn_light_sum += weighed;
    vn_light_seen += weighed * (1.0 - hidden);
    vec3 root = vec3(uvec3(found.g * 65535.0 + 0.5) & uvec3(0xf800u, 0x07e0u, 0x001fu)) /
                vec3(0xf800, 0x07e0, 0x001f);
    vn_sky_sum += light.a * facing;
    vn_hidden += vec4(root * root, 1.0) * (light.a * facing * hidden);
}

void main() {
    ivec2 size = textureSize(vn_receivers, 0);
    vec2 pixel = floor(gl_FragCoord.xy - vn_values[1].xy) * vn_values[0].z + vn_values[0].xy;
    vec4 receiver = texelFetch(vn_receivers, min(ivec2(pixel), size - 1), 0);
    vn_normal = receiver.xyz;
    vn_point = vn_view_point((pixel + 0.5) / vec2(size) * 2.0 - 1.0, receiver.w);
    vn_mirror = reflect(vn_frame_eye.w > 0.0 ? vn_unit(vn_point) : vec3(0.0, 0.0, -1.0), vn_normal);
    // A loop that runs once or never, since llvmpipe runs both sides of an `if`. It is written out,
    // since llvmpipe reads uniforms quickly only at constant indices.
    for (float left = receiver.w; left > 0.0; left = -vn_sky_sum) {
        vn_trace(0), vn_trace(1), vn_trace(2), vn_trace(3);
        vn_trace(4), vn_trace(5), vn_trace(6), vn_trace(7);
        vn_trace(8), vn_trace(9), vn_trace(10), vn_trace(11);
        vn_trace(12), vn_trace(13), vn_trace(14), vn_trace(15);
    }
    vec4 hidden = vn_hidden / (vn_sky_sum + 1e-12);
    vn_result = vn_pack_seen((vn_light_seen + 1e-12) / (vn_light_sum + 1e-12), vec4(hidden.rgb, 1.0 - hidden.a));
}
