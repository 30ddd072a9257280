// Only libosmium's block decoder is used. Its `Reader` registers itself before `main` and links zlib, which every
// command would pay for at its start.
#include "transit_osm.h"

#include <dlfcn.h>
#include <zlib.h>

static decltype(uncompress) *loaded_uncompress;
static decltype(zError) *loaded_zError;
#define uncompress loaded_uncompress
#define zError loaded_zError

#include <osmium/io/detail/pbf_decoder.hpp>

namespace pbf = osmium::io::detail;

template <typename Body>
static char *failure_of(Body body) {
    try {
        body();
        return nullptr;
    } catch (const std::exception &error) {
        return strdup(error.what());
    }
}

static uint64_t bit_of(uint8_t first_letter, size_t key_size) {
    return uint64_t{1} << ((first_letter + 13 * key_size) % 64);
}

// Returns the value of the first key that `is_wanted` accepts, or NULL.
template <typename Test>
static const char *find_value(transit_osm_tags tags, Test is_wanted) {
    const char *name = static_cast<const char *>(tags.bytes);
    const char *const end = name + tags.size;
    while (name < end) {
        const size_t name_size = strlen(name);
        const char *const value = name + name_size + 1;
        // A NUL inside a damaged file's text leaves the last key with no value.
        if (value >= end) break;
        if (is_wanted(name, name_size)) return value;
        name = value + strlen(value) + 1;
    }
    return nullptr;
}

static transit_osm_tags tags_of(const osmium::OSMObject &object) {
    const osmium::TagList &list = object.tags();
    transit_osm_tags tags{list.data() + sizeof list, list.byte_size() - sizeof list, 0};
    find_value(tags, [&](const char *name, size_t size) {
        tags.key_bits |= bit_of(name[0], size);
        return false;
    });
    return tags;
}

static transit_osm_position position_of(osmium::Location location) {
    return {location.y(), location.x(), location.valid()};
}

static void visit(const osmium::memory::Buffer &buffer, const transit_osm_visitor &visitor) {
    for (const osmium::Node &node : buffer.select<osmium::Node>()) {
        visitor.node(visitor.context, node.id(), position_of(node.location()), tags_of(node));
    }
    std::vector<transit_osm_way_node> nodes;
    for (const osmium::Way &way : buffer.select<osmium::Way>()) {
        nodes.clear();
        for (const osmium::NodeRef &node : way.nodes()) nodes.push_back({node.ref(), position_of(node.location())});
        visitor.way(visitor.context, way.id(), nodes.data(), nodes.size(), tags_of(way));
    }
    std::vector<transit_osm_member> members;
    for (const osmium::Relation &relation : buffer.select<osmium::Relation>()) {
        members.clear();
        for (const osmium::RelationMember &member : relation.members()) {
            if (member.type() == osmium::item_type::relation) continue;
            members.push_back({member.ref(), member.type() == osmium::item_type::way});
        }
        visitor.relation(visitor.context, relation.id(), members.data(), members.size(), tags_of(relation));
    }
}

bool transit_osm_load(void *zlib) {
    loaded_uncompress = reinterpret_cast<decltype(loaded_uncompress)>(dlsym(zlib, "uncompress"));
    loaded_zError = reinterpret_cast<decltype(loaded_zError)>(dlsym(zlib, "zError"));
    return loaded_uncompress && loaded_zError;
}

const char *transit_osm_value(transit_osm_tags tags, const uint8_t *key, size_t key_size) {
    if (!(tags.key_bits & bit_of(key[0], key_size))) return nullptr;
    return find_value(tags, [&](const char *name, size_t size) {
        return size == key_size && memcmp(name, key, key_size) == 0;
    });
}

transit_osm_block_header transit_osm_read_block_header(const void *bytes, size_t size) {
    using Field = pbf::FileFormat::BlobHeader;
    using protozero::pbf_wire_type;
    transit_osm_block_header header{};
    try {
        protozero::pbf_message<Field> message{static_cast<const char *>(bytes), size};
        while (message.next()) {
            if (message.tag() == Field::required_string_type && message.has_wire_type(pbf_wire_type::length_delimited)) {
                const std::string type = message.get_string();
                header.is_file_header = type == "OSMHeader";
                header.is_data = type == "OSMData";
            } else if (message.tag() == Field::required_int32_datasize && message.has_wire_type(pbf_wire_type::varint)) {
                header.size = message.get_int32();
            } else {
                message.skip();
            }
        }
    } catch (const protozero::exception &) {
        return {};
    }
    return header;
}

char *transit_osm_read_file_header(const void *bytes, size_t size, transit_osm_box *box) {
    return failure_of([&] {
        const osmium::io::Header header = pbf::decode_header({static_cast<const char *>(bytes), size});
        if (header.has_multiple_object_versions()) {
            throw std::runtime_error{"it holds the map's history, not one state of it"};
        }
        *box = {position_of(header.box().bottom_left()), position_of(header.box().top_right())};
    });
}

char *transit_osm_read_data(const void *bytes, size_t size, transit_osm_visitor visitor) {
    return failure_of([&] {
        namespace kinds = osmium::osm_entity_bits;
        kinds::type wanted = kinds::nothing;
        if (visitor.node) wanted |= kinds::node;
        if (visitor.way) wanted |= kinds::way;
        if (visitor.relation) wanted |= kinds::relation;
        pbf::PBFDataBlobDecoder decoder{{static_cast<const char *>(bytes), size}, wanted, osmium::io::read_meta::no};
        osmium::memory::Buffer buffer = decoder();
        // A buffer that filled up was put inside its successor.
        while (buffer.has_nested_buffers()) visit(*buffer.get_last_nested(), visitor);
        visit(buffer, visitor);
    });
}
