// For a draw whose triangles are captured, and not rasterised.
void vn_write_output(VnFragment f) {}
