// Finds where the copy of the opaque scene shows what a refracted ray ends at. That light is then taken from the
// copy, which has antialiasing, the ground's shadow, the whole panorama's detail, and passes that rays do not see. A
// place is packed, and zero means that the copy does not show it.
#include <host/rays/arrival.glsl>

uniform sampler2D vn_opaque_depth;
uniform float vn_ground_height; // far below, if there is no ground

// A surface looks about the same from the eye as along a ray that is bent no more than this.
const float vn_least_straightness = 0.99;
// In pixels. A ray that is moved less, as by a window, shows whatever the copy has there.
const float vn_max_unmoved = 2.0;

// The glass that the ray has started at.
struct VnGlassSeen {
    vec2 place;
    float depth;
};

struct VnPlace {
    uint packed_place;
    vec4 depths; // of the four nearest pixels, along the camera's axis
    bool is_unmoved;
};

// `point` has a w of zero for a direction.
VnPlace vn_place_in_picture(vec4 point, VnGlassSeen glass) {
    vec4 clip = vn_view.clip_from_world * point;
    vec2 place = clip.xy / max(clip.w, 1e-30) * 0.5 + 0.5;
    vec4 stored = textureGather(vn_opaque_depth, place);
    mat4 m = vn_view.view_from_clip;
    vec4 depths = mix(-(m[2].z * stored + m[3].z) / max(m[2].w * stored + m[3].w, 1e-30), vec4(1e30), equal(stored, vec4(0.0)));
    bool is_unmoved = length((place - glass.place) * vn_view.size) < vn_max_unmoved && all(greaterThan(depths, vec4(glass.depth)));
    return VnPlace(clip.w > max(abs(clip.x), abs(clip.y)) ? packUnorm2x16(place) : 0u, depths, is_unmoved);
}

bool vn_is_straight(vec3 position, VnArrival arrival) {
    return -dot(vn_toward_eye(position), arrival.direction) > vn_least_straightness;
}

// For a hit on an opaque object.
uint vn_place_of_surface(vec3 position, vec3 face_normal, VnArrival arrival, VnGlassSeen glass) {
    VnPlace found = vn_place_in_picture(vec4(position, 1.0), glass);
    float own = vn_view_depth(position), facing = dot(face_normal, vn_toward_eye(position));
    float tolerance = vn_pixel_size(position) / max(facing, 0.1) + 1e-4 * abs(own);
    bool is_shown = found.is_unmoved || (facing > 0.0 && any(lessThan(abs(found.depths - own), vec4(tolerance))));
    return is_shown && vn_is_straight(position, arrival) ? found.packed_place : 0u;
}

// For a ray that leaves the scene from a position. A bent ray must not pick up the outline of something else.
uint vn_place_of_backdrop(vec3 position, VnArrival arrival, VnGlassSeen glass) {
    vec3 direction = arrival.direction;
    float to_ground = (vn_ground_height - position.y) / min(direction.y, -1e-20);
    VnPlace found = vn_place_in_picture(to_ground < 1e18            ? vec4(position + direction * max(to_ground, 0.0), 1.0)
                                        : vn_view.perspective > 0.0 ? vec4(direction, 0.0)
                                                                    : vec4(position, 1.0), glass);
    bvec4 is_clear = equal(found.depths, vec4(1e30));
    bool is_shown = vn_is_straight(position, arrival) ? found.is_unmoved || any(is_clear) : all(is_clear);
    return is_shown && !arrival.is_reflected ? found.packed_place : 0u;
}
