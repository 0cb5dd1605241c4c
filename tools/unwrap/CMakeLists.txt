add_tool_layer(unwrap layer_mesh)
