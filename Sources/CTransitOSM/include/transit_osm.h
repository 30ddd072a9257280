// Decodes the blocks of an OpenStreetMap PBF file with libosmium. Any thread may call these functions.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Finds its functions in an open zlib. It comes before any block is read. False if one is missing.
bool transit_osm_load(void *zlib);

typedef struct {
    bool is_file_header;
    bool is_data;
    /// Of the block that follows. It is 0 where the bytes are no block's header.
    int32_t size;
} transit_osm_block_header;

transit_osm_block_header transit_osm_read_block_header(const void *bytes, size_t size);

/// Keys and values in turn, each with a NUL after it.
typedef struct {
    const void *bytes;
    size_t size;
    /// Each key sets one of these bits, so that most keys which are absent need no search.
    uint64_t key_bits;
} transit_osm_tags;

/// NULL where the tags lack the key.
const char *transit_osm_value(transit_osm_tags tags, const uint8_t *key, size_t key_size);

/// In ten-millionths of a degree.
typedef struct {
    int32_t latitude;
    int32_t longitude;
    bool is_known;
} transit_osm_position;

/// Most extracts give a position only with the node itself, and some only here.
typedef struct {
    int64_t id;
    transit_osm_position position;
} transit_osm_way_node;

/// A node or a way of a relation.
typedef struct {
    int64_t id;
    bool is_way;
} transit_osm_member;

/// A function that is NULL passes over its kind of object.
typedef struct {
    void *context;
    void (*node)(void *context, int64_t id, transit_osm_position position, transit_osm_tags tags);
    void (*way)(void *context, int64_t id, const transit_osm_way_node *nodes, size_t count, transit_osm_tags tags);
    /// It does not get the members that are relations themselves.
    void (*relation)(void *context, int64_t id, const transit_osm_member *members, size_t count, transit_osm_tags tags);
} transit_osm_visitor;

/// The box that a file says it was cut to. Its corners are unknown where it names none.
typedef struct {
    transit_osm_position south_west;
    transit_osm_position north_east;
} transit_osm_box;

// Each of these gives NULL, or else what is wrong with the block, to be released with free().
char *transit_osm_read_file_header(const void *bytes, size_t size, transit_osm_box *box);
char *transit_osm_read_data(const void *bytes, size_t size, transit_osm_visitor visitor);

#ifdef __cplusplus
}
#endif
