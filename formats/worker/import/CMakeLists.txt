pkg_check_modules(importers REQUIRED IMPORTED_TARGET "assimp>=5.2" draco libdeflate libxml-2.0)
file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
add_worker(import ${sources})
target_link_libraries(veneer-import PRIVATE layer_model PkgConfig::importers)
