find_library(meshoptimizer_library meshoptimizer REQUIRED)
add_layer(layer_base ${meshoptimizer_library})
