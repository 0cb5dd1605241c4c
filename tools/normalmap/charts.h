/* Which way green points in each of a mesh's UV charts. */
#pragma once

#include "normalmap/curl.h"
#include "normalmap/faces.h"
#include "normalmap/seams.h"

/* If some charts are clearly OpenGL's and others clearly DirectX's, returns for each whether it is
 * DirectX's, to be freed with free(); else NULL. */
bool *charts_mixed_green(const atlas *layout, const curl_votes *votes, const seam_probes *seams,
                         const face_probes *faces);
