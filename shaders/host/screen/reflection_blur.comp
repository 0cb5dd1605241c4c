// One direction of one level of the blur that joins the rays of rough reflections. Its five taps weigh
// four steps alike, so with a step of one pixel it takes in the whole pattern of rays/lobe.glsl.
#include <host/frame.glsl>
#include <host/reflection_texel.glsl>
#include <host/screen/compute.glsl>
#include <host/texels.glsl>

uniform usampler2D vn_unblurred;
uniform vec2 vn_stride;        // in pixels
uniform float vn_softening;    // the least weight of the nearest taps
uniform bool vn_is_refracted;  // the alpha is then the share that came from the antialiased picture or the sky
uniform float vn_least_radius; // a reflection that is sharper than this is left as it is

// Seen at a slant, a lobe is long toward the eye, and narrower across that by the cosine of the slant.
float vn_narrowing(vec2 place, vec3 mirror) {
    vec3 point = vn_view_point(place / vec2(textureSize(vn_unblurred, 0)) * 2.0 - 1.0, 1.0);
    vec3 view = vn_view.perspective > 0.0 ? -normalize(point) : vec3(0.0, 0.0, 1.0);
    vec3 normal = vn_unit(mat3(vn_view.view_from_world) * mirror + view);
    float along = dot(vn_unit(normal - view * dot(normal, view)).xy, normalize(vn_stride));
    return mix(dot(normal, view), 1.0, along * along);
}

VnReflection vn_blur(vec2 place, VnReflection own) {
    float alpha = own.roughness * own.roughness, pixel_angle = 2.0 * abs(vn_view.half_extent.y) * vn_view.perspective / vn_view.size.y;
    float stride = length(vn_stride), max_angle = (alpha + 4.0 * stride * pixel_angle + 0.02) * (vn_is_refracted ? 4.0 : 1.0);
    float least_radius = vn_least_radius / (stride > 1.0 && !vn_is_refracted ? max(vn_narrowing(place, own.mirror), 0.1) : 1.0);
    float softening = vn_softening * (vn_is_refracted ? 1.0 - own.light.a : 1.0);
    vec4 sum = own.light;
    float total = 1.0, radius = own.radius;
    for (int i = 0; i < 4; i++) {
        float steps = float(i < 2 ? i - 2 : i - 1);
        uvec4 texel = vn_texel_at(vn_unblurred, place + vn_stride * steps);
        VnReflection other = vn_unpack_reflection(texel);
        bool is_same_surface = texel.z != 0u && abs(other.depth - own.depth) < (0.02 + 0.01 * stride) * abs(own.depth);
        float alike = is_same_surface ? clamp(2.0 - distance(other.mirror, own.mirror) / max_angle, 0.0, 1.0) : 0.0;
        float weight = alike * max(smoothstep(0.5, 1.0, min(own.radius, other.radius) / least_radius) / abs(steps),
                                   abs(steps) == 1.0 ? softening : 0.0);
        sum += other.light * weight;
        total += weight;
        // A ray that has missed knows nothing of how near its neighbours' hits are.
        radius = alike > 0.0 ? min(radius, other.radius + stride * abs(steps)) : radius;
    }
    own.light = sum / total;
    own.radius = radius;
    return own;
}

void main() {
    vec2 place = vec2(vn_pixel()) + 0.5;
    uvec4 texel = vn_texel_at(vn_unblurred, place);
    if (texel.z != 0u)
        texel = vn_pack_reflection(vn_blur(place, vn_unpack_reflection(texel)));
    vn_store_first(texel);
}
