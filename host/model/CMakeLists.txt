add_layer(layer_mesh)
file(GLOB readers CONFIGURE_DEPENDS */*.c)
target_sources(layer_model PRIVATE ${readers})
