/* Which way green points in each of a mesh's charts (UV islands). */
#pragma once

#include "normalmap/curl.h"
#include "normalmap/faces.h"
#include "normalmap/seams.h"

/* If some charts clearly have OpenGL green and others clearly have DirectX green, returns whether
 * each chart has DirectX green; free that with free(). Otherwise returns NULL. */
bool *charts_mixed_green(const atlas *layout, const curl_votes *votes, const seam_probes *seams,
                         const face_probes *faces);
