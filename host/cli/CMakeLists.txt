file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(veneer_cli ${sources})
# CMake's own path for the build folder ends in an empty entry, which means the current folder.
set_target_properties(veneer_cli PROPERTIES OUTPUT_NAME veneer INSTALL_RPATH "$ORIGIN/../lib"
    BUILD_WITH_INSTALL_RPATH ON)
target_link_libraries(veneer_cli PRIVATE veneer layer_context layer_normalmap layer_model
    layer_plugin layer_scene)

set(template "${CMAKE_CURRENT_SOURCE_DIR}/plugin/template")
file(GLOB files CONFIGURE_DEPENDS "${template}/*")
veneer_embed(veneer_cli plugin_template "${template}" ${files})
