add_layer(layer_mesh)
