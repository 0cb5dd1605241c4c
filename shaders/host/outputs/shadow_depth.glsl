// A light's shadow map, which holds only depth.
#include <host/outputs/blocking.glsl>

void vn_write_output(VnFragment f) { vn_discard_unless_blocking(f, vn_luminance(vn_transmittance(f))); }
