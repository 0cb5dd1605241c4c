pkg_check_modules(cjson REQUIRED IMPORTED_TARGET GLOBAL libcjson)
add_layer(PkgConfig::cjson Threads::Threads m)
