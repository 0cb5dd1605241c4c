#pragma once

#include "worker/codec/codec.h"

/* The `encode` of the TIFF worker. */
void tiff_encode(const image *picture, const codec_request *request);
