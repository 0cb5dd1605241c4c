/* The layout of a DirectDraw surface, with Direct3D 9's header or with Direct3D 10's after it. */
#pragma once

/* Where each word of the header lies. */
enum {
    HEADER_SIZE = 4,
    FLAGS = 8,
    HEIGHT = 12,
    WIDTH = 16,
    PITCH = 20,
    LEVEL_COUNT = 28,
    RESERVED = 32,
    FORMAT_SIZE = 76,
    FORMAT_FLAGS = 80,
    FOUR_CC = 84,
    BIT_COUNT = 88,
    MASKS = 92,
    CAPABILITIES = 108,
    SHAPE = 112,
    OLD_HEADER_END = 128,
    DXGI_FORMAT = 128,
    DIMENSION = 132,
    NEW_SHAPE = 136,
    LAYER_COUNT = 140,
    ALPHA_MODE = 144,
    NEW_HEADER_END = 148
};

/* The bits of FORMAT_FLAGS. */
enum {
    HAS_ALPHA = 1,
    ONLY_ALPHA = 2,
    HAS_FOUR_CC = 4,
    IS_RGB = 0x40,
    LUMINANCE = 0x20000,
    SIGNED = 0x80000
};
