# `cmake --build build --target scene_textures` writes scenes/textures again.
add_executable(make_textures main.c noise.c surfaces.c)
target_link_libraries(make_textures PRIVATE layer_image)
add_custom_target(scene_textures COMMAND make_textures "${PROJECT_SOURCE_DIR}/scenes/textures"
    VERBATIM)
