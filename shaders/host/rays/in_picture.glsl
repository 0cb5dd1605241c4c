// Finds where the copy of the opaque scene shows what a refracted ray ends at. That light is then taken from the
// copy, which has antialiasing, the ground's shadow and the whole panorama's detail. A place is packed, and zero
// means that the copy does not show it.
#include <host/rays/arrival.glsl>

uniform sampler2D vn_opaque_depth;
uniform float vn_ground_height; // far below, if there is no ground

// A surface looks about the same from the eye as along a ray that is bent no more than this, as by a pane.
const float vn_least_straightness = 0.99;

// `point` has a w of zero for a direction. `depths` gets those of the four nearest pixels, in reversed Z.
uint vn_place_in_picture(vec4 point, out vec4 depths) {
    vec4 clip = vn_view.clip_from_world * point;
    vec2 place = clip.xy / max(clip.w, 1e-30) * 0.5 + 0.5;
    depths = textureGather(vn_opaque_depth, place);
    return clip.w > max(abs(clip.x), abs(clip.y)) ? packUnorm2x16(place) : 0u;
}

bool vn_is_straight(vec3 position, VnArrival arrival) {
    return -dot(vn_toward_eye(position), arrival.direction) > vn_least_straightness;
}

uint vn_place_of_surface(vec3 position, vec3 face_normal, VnArrival arrival) {
    vec4 depths;
    uint place = vn_place_in_picture(vec4(position, 1.0), depths);
    mat4 m = vn_view.view_from_clip;
    vec4 ahead = -(m[2].z * depths + m[3].z) / max(m[2].w * depths + m[3].w, 1e-30);
    float own = vn_view_depth(position), facing = dot(face_normal, vn_toward_eye(position));
    float tolerance = vn_pixel_size(position) / max(facing, 0.1) + 1e-4 * abs(own);
    bool is_shown = facing > 0.0 && any(lessThan(abs(ahead - own), vec4(tolerance)));
    return is_shown && vn_is_straight(position, arrival) ? place : 0u;
}

// For a ray that leaves the scene from a position. A bent ray must not pick up the outline of something else.
uint vn_place_of_backdrop(vec3 position, VnArrival arrival) {
    vec3 direction = arrival.direction;
    float to_ground = (vn_ground_height - position.y) / min(direction.y, -1e-20);
    vec4 depths, end = to_ground < 1e18           ? vec4(position + direction * max(to_ground, 0.0), 1.0)
                       : vn_view.perspective > 0.0 ? vec4(direction, 0.0)
                                                   : vec4(position, 1.0);
    uint place = vn_place_in_picture(end, depths);
    bvec4 is_clear = equal(depths, vec4(0.0));
    return !arrival.is_reflected && (vn_is_straight(position, arrival) ? any(is_clear) : all(is_clear)) ? place : 0u;
}
