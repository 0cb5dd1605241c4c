// The volumes that a path is in. They may nest, overlap or touch, as a glass, its drink and an ice cube do. Where two
// overlap, the one that was entered last counts.
#include <host/rays/scene.glsl>

struct VnMedium {
    int material; // negative for air
    float ior;
    vec3 extinction;
};

const VnMedium vn_air = VnMedium(-1, 1.0, vec3(0.0));

struct VnMedia {
    VnMedium inner, outer;
};

// `hue` runs from -1 for red light to 1 for blue.
VnMedium vn_medium_of(int object, float hue) {
    int record = vn_record_of(object);
    VnLook look = vn_look_of(record);
    vec4 interior = vn_interior_of(record);
    // Dispersion is 20 over the Abbe number, which is ior - 1 over the spread from red to blue.
    return VnMedium(look.material, max(interior.a + (interior.a - 1.0) * look.dispersion * hue / 40.0, 1.0), interior.rgb);
}

VnMedia vn_entered(VnMedia media, VnMedium medium) { return VnMedia(medium, media.inner); }

VnMedia vn_left(VnMedia media, VnMedium medium) {
    bool leaves_outer = medium.material == media.outer.material && medium.material != media.inner.material;
    return VnMedia(leaves_outer ? media.inner : media.outer, vn_air);
}
