add_layer(layer_plugin layer_scene layer_model)
