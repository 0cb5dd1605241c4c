# --reproducible keeps glad off the network, and naming the extensions keeps it quick.
find_program(glad_program glad REQUIRED)
set(glad_folder "${CMAKE_CURRENT_BINARY_DIR}/glad")
add_custom_command(OUTPUT "${glad_folder}/src/gl.c" "${glad_folder}/include/glad/gl.h"
    COMMAND "${glad_program}" --quiet --reproducible --api gl:core=4.5
        --extensions GL_ARB_shader_draw_parameters,GL_EXT_texture_filter_anisotropic
        --out-path "${glad_folder}" c
    COMMENT "Generating the OpenGL loader" VERBATIM)
add_library(glad STATIC "${glad_folder}/src/gl.c")
target_include_directories(glad SYSTEM PUBLIC "${glad_folder}/include")

add_layer(layer_base glad)
