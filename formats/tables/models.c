#include "collada/collada.h"
#include "fbx/fbx.h"
#include "gltf/gltf.h"
#include "model/formats.h"
#include "obj/obj.h"
#include "ply/ply.h"
#include "stl/stl.h"

const char model_formats_supported[] = "glTF, GLB, OBJ, FBX, STL, PLY or Collada";

const model_format model_formats[] = {
    {".gltf", "glTF", gltf_read},
    {".glb", "GLB", gltf_read},
    {".obj", "OBJ", obj_read},
    {".stl", "STL", stl_read},
    {".ply", "PLY", ply_read},
    {".fbx", "FBX", fbx_read},
    {".dae", "Collada", collada_read},
    {".3ds", "3DS", NULL},
    {".3mf", "3MF", NULL},
    {".abc", "Alembic", NULL},
    {".blend", "Blender", NULL},
    {".usd", "USD", NULL},
    {".usda", "USD", NULL},
    {".usdc", "USD", NULL},
    {".usdz", "USD", NULL},
    {".zae", "Zipped Collada", NULL},
    {0},
};
