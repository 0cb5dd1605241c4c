// What follows a plugin's fragment source, in a program that runs an effect or draws a buffer.
void main() {
    vn_result = VN_SCREEN_FUNCTION(gl_FragCoord.xy / vn_target_size);
#ifdef VN_EFFECTS
    vn_result = vn_as_picture(vn_result);
#endif
}
