add_layer(layer_image layer_mesh)
