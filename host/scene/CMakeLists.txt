add_layer(layer_base)
