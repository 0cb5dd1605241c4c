add_layer(layer_base ${CMAKE_DL_LIBS})
