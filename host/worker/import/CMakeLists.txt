pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)
add_executable(veneer-import main.c scene.c material.c draco.cpp)
target_link_libraries(veneer-import PRIVATE layer_base PkgConfig::assimp PkgConfig::draco)
