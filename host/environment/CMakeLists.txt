add_layer(layer_image)

# The built-in studio is filtered at build time, and environment.c embeds the result.
add_executable(make_studio studio/main.c atlas.c filter.c irradiance.c panorama.c)
target_link_libraries(make_studio PRIVATE layer_base)
set_target_properties(make_studio PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

set(studio_atlas "${CMAKE_CURRENT_BINARY_DIR}/studio.rgb9e5")
add_custom_command(OUTPUT "${studio_atlas}" COMMAND make_studio "${studio_atlas}"
    DEPENDS make_studio COMMENT "Filtering the studio environment" VERBATIM)
set_source_files_properties(environment.c PROPERTIES OBJECT_DEPENDS "${studio_atlas}"
    COMPILE_DEFINITIONS "STUDIO_ATLAS_FILE=\"${studio_atlas}\"")
