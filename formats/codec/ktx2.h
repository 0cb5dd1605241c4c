/* The layout of a Khronos texture, version 2. */
#pragma once

#define KTX2_SIGNATURE "\xabKTX 20\xbb\r\n\x1a\n"

/* Where each word of the header lies. */
enum {
    VULKAN_FORMAT = 12,
    TYPE_SIZE = 16,
    WIDTH = 20,
    HEIGHT = 24,
    DEPTH = 28,
    LAYER_COUNT = 32,
    FACE_COUNT = 36,
    LEVEL_COUNT = 40,
    PACKING = 44,
    DESCRIPTOR = 48,
    DESCRIPTOR_SIZE = 52,
    KEYS = 56,
    KEYS_SIZE = 60,
    LEVEL_INDEX = 80
};

/* An entry of the level index is three 64-bit numbers: an offset, a size and an unpacked size. */
enum { INDEX_ENTRY_BYTES = 24 };

/* Where each field of the data format descriptor lies. */
enum {
    DESCRIPTOR_VERSION = 8,
    DESCRIPTOR_BLOCK_SIZE = 10,
    DESCRIPTOR_MODEL = 12,
    DESCRIPTOR_PRIMARIES = 13,
    DESCRIPTOR_TRANSFER = 14,
    DESCRIPTOR_FLAGS = 15,
    DESCRIPTOR_DIMENSIONS = 16,
    DESCRIPTOR_PLANE_BYTES = 20,
    DESCRIPTOR_SAMPLES = 28
};
