// Random numbers, for passes that trace paths.
#include <host/frame.glsl>

uint vn_random_state;

// Jarzynski and Olano's PCG hash. From 0 up to 1.
float vn_random() {
    vn_random_state = vn_random_state * 747796405u + 2891336453u;
    uint word = ((vn_random_state >> ((vn_random_state >> 28) + 4u)) ^ vn_random_state) * 277803737u;
    return float((word >> 22 ^ word) >> 8) * (1.0 / 16777216.0);
}

// Each pixel has its own numbers in each set.
void vn_begin_random(ivec2 pixel) {
    vn_random_state = uint(pixel.x) * 0x9e3779b1u ^ uint(pixel.y) * 0x85ebca6bu ^ uint(vn_frame.set_number) * 0xc2b2ae35u;
}
