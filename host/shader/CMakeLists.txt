add_layer(layer_asset layer_gpu)
set(shader_folder "${PROJECT_SOURCE_DIR}/shaders")
file(GLOB shaders CONFIGURE_DEPENDS "${shader_folder}/host/*" "${shader_folder}/veneer/*")
veneer_embed(layer_shader host_shaders "${shader_folder}" ${shaders})
