/* veneer-draco decodes the Draco meshes of one glTF file. Draco has only a C++ interface. */
#include "reader/wire.h"
#include "worker/reader/worker.h"

extern "C" {
#include "base/parallel.h"
}

#include <draco/compression/decode.h>

#include <cstring>
#include <string>
#include <vector>

namespace {

struct task {
    const char *bytes;
    uint32_t size;
    std::string reply;
};

template <typename Value> void append(std::string &reply, const Value &value) {
    reply.append(reinterpret_cast<const char *>(&value), sizeof value);
}

bool append_attribute(std::string &reply, draco::PointAttribute &attribute, uint32_t point_count) {
    /* glTF's accessor says whether integers are normalised. */
    attribute.set_normalized(false);
    uint8_t width = attribute.num_components();
    append(reply, wire_draco_attribute{attribute.unique_id(), width});
    std::vector<float> values(width);
    for (uint32_t point = 0; point < point_count; point++) {
        draco::AttributeValueIndex index = attribute.mapped_index(draco::PointIndex(point));
        if (index.value() >= attribute.size() || !attribute.ConvertValue(index, values.data()))
            return false;
        reply.append(reinterpret_cast<const char *>(values.data()), width * sizeof(float));
    }
    return true;
}

/* Empty if the mesh is damaged. */
std::string decode(const task &work) {
    draco::DecoderBuffer buffer;
    buffer.Init(work.bytes, work.size);
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok())
        return {};
    draco::Mesh &mesh = *decoded.value();
    std::string reply;
    append(reply, wire_draco_mesh{mesh.num_points(), mesh.num_faces() * 3,
                                  static_cast<uint32_t>(mesh.num_attributes())});
    for (uint32_t face = 0; face < mesh.num_faces(); face++)
        for (draco::PointIndex point : mesh.face(draco::FaceIndex(face)))
            append(reply, point.value());
    for (int32_t i = 0; i < mesh.num_attributes(); i++)
        if (!append_attribute(reply, *mesh.attribute(i), mesh.num_points()))
            return {};
    return reply;
}

void run_task(void *tasks, size_t index) {
    task &work = static_cast<task *>(tasks)[index];
    try {
        work.reply = decode(work);
    } catch (const std::bad_alloc &) {
        refuse_for_memory();
    } catch (const std::exception &) {
        refuse("the Draco data is damaged");
    }
}

void send_meshes(char *bytes, size_t total) {
    std::vector<task> tasks;
    for (size_t at = 0; at + sizeof(uint32_t) <= total;) {
        uint32_t size;
        std::memcpy(&size, bytes + at, sizeof size);
        at += sizeof size;
        tasks.push_back({bytes + at, size, {}});
        at += size;
    }
    parallel_for(tasks.size(), run_task, tasks.data());
    for (const task &work : tasks)
        send_block(work.reply.data(), work.reply.size());
}

} // namespace

int main(int count, char **arguments) {
    return worker_main(count, arguments, send_meshes);
}
