/* What a bump map holds, for the model formats that do not say. */
#pragma once

#include "image/image.h"

typedef enum bump_kind { BUMP_NORMALS, BUMP_HEIGHTS, BUMP_NEITHER } bump_kind;

/* Judges by a small sample, so it is cheap enough for every load. */
bump_kind image_classify_bump(const image *picture);
