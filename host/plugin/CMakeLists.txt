add_layer(layer_base ${CMAKE_DL_LIBS})
file(GLOB reader CONFIGURE_DEPENDS glsl/*.c)
target_sources(layer_plugin PRIVATE ${reader})
