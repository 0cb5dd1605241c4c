add_layer(layer_environment layer_model layer_plugin layer_scene)
set(shader_folder "${PROJECT_SOURCE_DIR}/shaders")
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS "${shader_folder}/host/*" "${shader_folder}/veneer/*")
veneer_embed(layer_asset host_shaders "${shader_folder}" ${shaders})
