/* OpenEXR's C interfaces lack 32-bit floats or DWA compression. */
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>
#include <algorithm>
#include <climits>
#include <cstring>
#include <map>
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

std::string lower_case(std::string name) {
    for (char &letter : name)
        letter = letter >= 'A' && letter <= 'Z' ? char(letter - 'A' + 'a') : letter;
    return name;
}

/* A layer's channels, by their last word in lower case. */
using layer = std::map<std::string, std::string>;

/* The channels of a layer that make a picture, or none. */
names colors_of(const layer &channels) {
    static const std::vector<names> spellings = {{"r", "g", "b"},
                                                 {"red", "green", "blue"},
                                                 {"x", "y", "z"},
                                                 {"r", "g"},
                                                 {"red", "green"},
                                                 {"x", "y"},
                                                 {"y"}};
    for (const names &words : spellings) {
        names found;
        for (const std::string &word : words)
            if (channels.count(word))
                found.push_back(channels.at(word));
        if (found.size() < words.size())
            continue;
        if (found.size() == 2) /* a channel that the file lacks is read as zero */
            found.emplace_back("no such channel");
        if (channels.count("a") || channels.count("alpha"))
            found.push_back(channels.at(channels.count("a") ? "a" : "alpha"));
        return found;
    }
    return {};
}

/* Whether renderers give this name to the finished picture. */
bool is_final_layer(const std::string &name) {
    std::string last = lower_case(name.substr(name.rfind('.') + 1));
    for (const char *word : {"combined", "beauty", "rgba", "rgb", "c", "ci"})
        if (last == word)
            return true;
    return false;
}

struct choice {
    int part = 0;
    names channels;
};

/* In order of preference: the unnamed layer, the finished picture, the first layer that has
 * colours, and any one channel as grey. In a file of several parts, a part's name names its unnamed
 * layer. */
choice choose_channels(const Imf::MultiPartInputFile &file) {
    enum { UNNAMED, FINAL, COLORS, GREY, ONE_CHANNEL };
    choice best = {0, {"Y"}};
    int best_rank = INT_MAX;
    for (int part = 0; part < file.parts(); part++) {
        const Imf::Header &header = file.header(part);
        if (header.hasType() && Imf::isDeepData(header.type()))
            continue;
        std::map<std::string, layer> layers;
        for (auto each = header.channels().begin(); each != header.channels().end(); ++each) {
            std::string name = each.name();
            size_t word = name.rfind('.') + 1;
            layers[name.substr(0, word ? word - 1 : 0)].emplace(lower_case(name.substr(word)),
                                                                name);
        }
        for (const auto &each : layers) {
            names colors = colors_of(each.second);
            std::string name = each.first.empty() && file.parts() > 1 ? header.name() : each.first;
            int rank = colors.empty()         ? ONE_CHANNEL
                       : name.empty()         ? UNNAMED
                       : is_final_layer(name) ? FINAL
                       : colors.size() >= 3   ? COLORS
                                              : GREY;
            if (rank < best_rank)
                best = {part, colors.empty() ? names{each.second.begin()->second} : colors};
            best_rank = std::min(rank, best_rank);
        }
    }
    if (best_rank == INT_MAX)
        codec_refuse("it holds only deep data");
    return best;
}

long long width_of(const Imath::Box2i &box) {
    return 1LL + box.max.x - box.min.x;
}

Imf::FrameBuffer interleave(const names &channels, const image &picture, const Imath::Box2i &box,
                            Imf::PixelType type = Imf::FLOAT) {
    Imf::FrameBuffer buffer;
    size_t value = type == Imf::HALF ? sizeof(half) : sizeof(float),
           texel = channels.size() * value;
    for (size_t c = 0; c < channels.size(); c++)
        buffer.insert(channels[c],
                      Imf::Slice::Make(type, static_cast<char *>(picture.pixels) + c * value, box,
                                       texel, texel * size_t(picture.width)));
    return buffer;
}

/* The display window is the picture. This copies in the part of a row of data that lies inside it.
 */
void place_row(const float *row, int y, const Imf::Header &header, const image &picture) {
    const Imath::Box2i &data = header.dataWindow(), &shown = header.displayWindow();
    long long left = std::max(data.min.x, shown.min.x), right = std::min(data.max.x, shown.max.x);
    long long first = (1LL * y - shown.min.y) * picture.width + left - shown.min.x;
    if (left <= right)
        std::copy_n(row + (left - data.min.x) * picture.channels,
                    (right - left + 1) * picture.channels,
                    static_cast<float *>(picture.pixels) + first * picture.channels);
}

void read_channels(Imf::InputPart &part, const names &channels, const image &picture) {
    enum { BAND_ROWS = 256 }; /* the tallest block of any compression */
    const Imath::Box2i &data = part.header().dataWindow(), &shown = part.header().displayWindow();
    if (data == shown) {
        part.setFrameBuffer(interleave(channels, picture, data));
        part.readPixels(data.min.y, data.max.y);
        return;
    }
    size_t stride = size_t(width_of(data)) * channels.size();
    std::vector<float> rows(stride * BAND_ROWS);
    image band = {int(width_of(data)), BAND_ROWS, picture.channels, IMAGE_F32, rows.data()};
    int last = std::min(data.max.y, shown.max.y);
    for (int top = std::max(data.min.y, shown.min.y); top <= last; top += BAND_ROWS) {
        int bottom = std::min(top + BAND_ROWS - 1, last);
        part.setFrameBuffer(interleave(channels, band, {{data.min.x, top}, {data.max.x, bottom}}));
        part.readPixels(top, bottom);
        for (int y = top; y <= bottom; y++)
            place_row(&rows[size_t(y - top) * stride], y, part.header(), picture);
    }
}

/* Luminance and subsampled chroma, which only the RGBA interface puts together. */
void read_chroma(memory_stream &stream, const image &picture) {
    stream.seekg(0);
    Imf::RgbaInputFile file(stream);
    const Imath::Box2i &data = file.dataWindow(), &shown = file.displayWindow();
    std::vector<Imf::Rgba> row(size_t(width_of(data)));
    std::vector<float> values;
    file.setFrameBuffer(row.data() - data.min.x, 1, 0);
    for (int y = std::max(data.min.y, shown.min.y); y <= std::min(data.max.y, shown.max.y); y++) {
        file.readPixels(y);
        values.clear();
        for (const Imf::Rgba &texel : row)
            values.insert(values.end(), {texel.r, texel.g, texel.b, texel.a});
        place_row(values.data(), y, file.header(), picture);
    }
}

/* The original's header, with every attribute, for the new pixels. Takes its channels' names. */
Imf::Header header_of_original(const codec_request &request, const image &picture,
                               names &channels) {
    if (request.original_size < 4 || memcmp(request.original, "v/1\1", 4) != 0)
        codec_would_lose("its format, which is not EXR");
    memory_stream stream(request.original, request.original_size);
    Imf::MultiPartInputFile file(stream);
    if (file.parts() > 1)
        codec_would_lose("its other parts");
    Imf::Header header = file.header(0);
    names chosen = choose_channels(file).channels;
    std::string others;
    for (auto each = header.channels().begin(); each != header.channels().end(); ++each)
        if (std::find(chosen.begin(), chosen.end(), each.name()) == chosen.end())
            others += (others.empty() ? "its channels " : ", ") + std::string(each.name());
    if (!others.empty())
        codec_would_lose(others.substr(0, 200).c_str());
    if (header.hasTileDescription())
        codec_would_lose("its tiles and mip levels");
    if (header.dataWindow() != header.displayWindow())
        codec_would_lose("its data window");
    for (size_t c = 0; c < std::min(channels.size(), chosen.size()); c++)
        if (header.channels().findChannel(chosen[c]))
            channels[c] = chosen[c];
    Imath::Box2i &window = header.dataWindow();
    window.max = window.min + Imath::V2i(picture.width - 1, picture.height - 1);
    header.displayWindow() = window;
    if (header.compression() > Imf::PIZ_COMPRESSION) /* the later ones lose detail */
        header.compression() = Imf::ZIP_COMPRESSION;
    header.channels() = Imf::ChannelList();
    return header;
}

/* The library begins its messages with the name of the stream, in quotes. */
[[noreturn]] void refuse(const std::exception &fault) {
    const char *rest = strstr(fault.what(), "\". ");
    codec_refuse(rest ? rest + 3 : fault.what());
}

} // namespace

static codec_notes decode(const uint8_t *bytes, size_t size, image *picture) try {
    enum { WIDEST_DATA = 1 << 16 };
    Imf::setGlobalThreadCount(size > 1 << 18 ? int(parallel_width()) : 0);
    memory_stream stream(bytes, size);
    Imf::MultiPartInputFile file(stream);
    choice chosen = choose_channels(file);
    const Imf::Header &header = file.header(chosen.part);
    const Imath::Box2i &shown = header.displayWindow();
    bool has_chroma = chosen.part == 0 && header.channels().findChannel("RY");
    *picture = codec_allocate(width_of(shown), 1LL + shown.max.y - shown.min.y,
                              has_chroma ? 4 : int(chosen.channels.size()), IMAGE_F32);
    if (width_of(header.dataWindow()) > WIDEST_DATA)
        codec_refuse("its data window is far wider than its picture");
    if (has_chroma) {
        read_chroma(stream, *picture);
    } else {
        Imf::InputPart part(file, chosen.part);
        read_channels(part, chosen.channels, *picture);
    }
    return {true, 0};
} catch (const std::exception &fault) {
    refuse(fault);
}

static void encode(const image *picture, const codec_request *request) try {
    Imf::setGlobalThreadCount(int(parallel_width()));
    names channels = picture->channels >= 3 ? names{"R", "G", "B"} : names{"Y"};
    if (picture->channels % 2 == 0)
        channels.emplace_back("A");
    Imf::Header header = request->original_size ? header_of_original(*request, *picture, channels)
                                                : Imf::Header(picture->width, picture->height);
    /* The library converts types only when it reads. */
    const float *values = static_cast<const float *>(picture->pixels);
    std::vector<half> halves(
        values, values + (request->bits == 16 ? image_bytes(picture) / sizeof(float) : 0));
    Imf::PixelType type = halves.empty() ? Imf::FLOAT : Imf::HALF;
    image stored = *picture;
    stored.pixels = halves.empty() ? picture->pixels : halves.data();
    for (const std::string &name : channels)
        header.channels().insert(name, Imf::Channel(type));
    Imf::StdOSStream stream;
    {
        Imf::OutputFile file(stream, header);
        file.setFrameBuffer(interleave(channels, stored, header.dataWindow(), type));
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
