/* OpenEXR's C interfaces lack 32-bit floats or DWA compression. */
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>
#include <cstring>
#include <string>
#include <vector>

/* Last, as the macro `fail` would break the standard streams. */
extern "C" {
#include "base/parallel.h"
#include "worker/codec/codec.h"
}

namespace {

using names = std::vector<std::string>;

class memory_stream : public Imf::IStream {
  public:
    memory_stream(const uint8_t *first, size_t count) : IStream(""), bytes(first), size(count) {
    }

    bool read(char *to, int count) override {
        if (count < 0 || at > size || size_t(count) > size - at)
            codec_cut_off();
        memcpy(to, bytes + at, size_t(count));
        at += size_t(count);
        return at < size;
    }
    uint64_t tellg() override {
        return at;
    }
    void seekg(uint64_t place) override {
        at = place;
    }

  private:
    const uint8_t *bytes;
    uint64_t size, at = 0;
};

/* The colours of the unnamed layer, else of a renderer's final one, else of the first that has
 * some; else any one channel as grey. */
names choose_channels(const Imf::ChannelList &all) {
    std::set<std::string> layers;
    all.layers(layers);
    names prefixes = {""};
    for (const std::string &layer : layers)
        prefixes.insert(layer.find("Combined") == std::string::npos ? prefixes.end()
                                                                    : prefixes.begin() + 1,
                        layer + ".");
    for (const std::string &prefix : prefixes) {
        for (const char *letters : {"RGB", "rgb", "XYZ", "xyz", "RG", "Y"}) {
            names found;
            for (const char *letter = letters; *letter && all.findChannel(prefix + *letter);
                 letter++)
                found.push_back(prefix + *letter);
            if (found.size() < strlen(letters))
                continue;
            if (found.size() == 2) /* a channel that the file lacks is read as zero */
                found.push_back(prefix + "B");
            if (all.findChannel(prefix + "A"))
                found.push_back(prefix + "A");
            return found;
        }
    }
    return {all.begin() == all.end() ? "Y" : all.begin().name()};
}

Imf::FrameBuffer interleave(const names &channels, const image &picture, const Imath::Box2i &box) {
    Imf::FrameBuffer buffer;
    size_t texel = channels.size() * sizeof(float);
    for (size_t c = 0; c < channels.size(); c++)
        buffer.insert(channels[c],
                      Imf::Slice::Make(Imf::FLOAT, static_cast<float *>(picture.pixels) + c, box,
                                       texel, texel * size_t(picture.width)));
    return buffer;
}

/* Luminance and subsampled chroma, which only the RGBA interface puts together. */
void read_chroma(memory_stream &stream, const image &picture) {
    stream.seekg(0);
    Imf::RgbaInputFile file(stream);
    const Imath::Box2i &box = file.dataWindow();
    std::vector<Imf::Rgba> row(size_t(picture.width));
    file.setFrameBuffer(row.data() - box.min.x, 1, 0);
    auto *out = static_cast<float *>(picture.pixels);
    for (int y = box.min.y; y <= box.max.y; y++) {
        file.readPixels(y);
        for (const Imf::Rgba &texel : row)
            for (float value : {texel.r, texel.g, texel.b, texel.a})
                *out++ = value;
    }
}

/* The library begins its messages with the name of the stream, in quotes. */
[[noreturn]] void refuse(const std::exception &fault) {
    const char *rest = strstr(fault.what(), "\". ");
    codec_refuse(rest ? rest + 3 : fault.what());
}

} // namespace

static bool decode(const uint8_t *bytes, size_t size, image *picture) try {
    Imf::setGlobalThreadCount(size > 1 << 18 ? int(parallel_width()) : 0);
    memory_stream stream(bytes, size);
    Imf::InputFile file(stream);
    const Imath::Box2i &box = file.header().dataWindow();
    bool has_chroma = file.header().channels().findChannel("RY");
    names channels = choose_channels(file.header().channels());
    *picture = codec_allocate(1LL + box.max.x - box.min.x, 1LL + box.max.y - box.min.y,
                              has_chroma ? 4 : int(channels.size()), IMAGE_F32);
    if (has_chroma) {
        read_chroma(stream, *picture);
    } else {
        file.setFrameBuffer(interleave(channels, *picture, box));
        file.readPixels(box.min.y, box.max.y);
    }
    return true;
} catch (const std::exception &fault) {
    refuse(fault);
}

static void encode(const image *picture) try {
    Imf::setGlobalThreadCount(int(parallel_width()));
    names channels = picture->channels >= 3 ? names{"R", "G", "B"} : names{"Y"};
    if (picture->channels % 2 == 0)
        channels.emplace_back("A");
    Imf::Header header(picture->width, picture->height);
    for (const std::string &name : channels)
        header.channels().insert(name, Imf::Channel(Imf::FLOAT));
    Imf::StdOSStream stream;
    {
        Imf::OutputFile file(stream, header);
        file.setFrameBuffer(interleave(channels, *picture, header.dataWindow()));
        file.writePixels(picture->height);
    }
    std::string bytes = stream.str();
    codec_send(bytes.data(), bytes.size());
} catch (const std::exception &fault) {
    refuse(fault);
}

int main(int count, char **arguments) {
    const codec format = {"EXR", decode, encode};
    return codec_run(&format, count, arguments);
}
