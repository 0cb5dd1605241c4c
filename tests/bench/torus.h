/* A bumpy torus of 500,000 triangles, as exporters write it. */
#pragma once

/* OBJ with UVs and normals, "scan.obj" with positions alone, and STL as binary and "text.stl". */
#define TORUS_FILES "torus.obj", "scan.obj", "torus.stl", "text.stl"

/* Into the current folder. Exits on failure. */
void torus_write_files(void);
