add_layer(layer_asset layer_gpu)
