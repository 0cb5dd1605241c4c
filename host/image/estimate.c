/* The size of a picture from the start of its file, where that is easy to find. */
#include "base/file.h"
#include "image/image.h"
#include "image/span.h"

#include <fcntl.h>
#include <unistd.h>

enum { BYTES_PER_TEXEL = 8, USUAL_EXPANSION = 12, HEAD_BYTES = 1 << 16 };

/* Zero if it is not known. */
static size_t count_texels(span head) {
    if (span_says(head, 12, "IHDR") && span_has(head, 16, 8))
        return big_endian(head, 18, 2) * big_endian(head, 22, 2);
    for (size_t at = 2; span_says(head, 0, "\xff\xd8") && span_has(head, at, 9);
         at += 2 + big_endian(head, at + 2, 2))
        if (head.bytes[at + 1] >= 0xc0 && head.bytes[at + 1] <= 0xc2) /* a JPEG's frame */
            return big_endian(head, at + 5, 2) * big_endian(head, at + 7, 2);
    return 0;
}

size_t image_estimate_bytes(const char *path, const void *bytes, size_t size) {
    uint8_t start[HEAD_BYTES];
    span head = {bytes, size};
    int file = bytes ? -1 : open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file >= 0) {
        ssize_t got = pread(file, start, sizeof start, 0);
        close(file);
        head = (span){start, got > 0 ? (size_t)got : 0};
        size = file_stamp_of(path).size;
    }
    size_t texels = head.bytes ? count_texels(head) : 0;
    return texels ? texels * BYTES_PER_TEXEL : size * USUAL_EXPANSION;
}
