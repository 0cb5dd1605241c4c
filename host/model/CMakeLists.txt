add_layer(layer_mesh layer_formats)
